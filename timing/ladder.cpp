#include "timing/ladder.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "timing/growth.h"

namespace gauntlet::timing {
namespace {

class Climb {
public:
    Climb(const LadderPlan& plan, const std::function<Step(std::uint64_t)>& measure)
        : plan_(plan), measure_(measure) {
        if (plan.at_full) best_[plan.full] = *plan.at_full;
        if (plan.at_full && *plan.at_full > plan.longest_run) ceiling_ = plan.full;
    }

    std::vector<Rung> run() {
        constexpr int most_fillings = 12;
        constexpr int most_passes = 5;
        // The first run is cold, and everything else is measured against this rung.
        for (int repeat = 0; repeat < 3 && ceiling_ > plan_.least; ++repeat) visit(plan_.least);
        ascend();
        for (int filling = 0; filling < most_fillings && spent_ < 0.7 * plan_.budget; ++filling) {
            const std::optional<std::uint64_t> size = widest_gap();
            if (!size) break;
            visit(*size);
        }
        for (int pass = 1; pass < most_passes; ++pass) {
            for (const auto& [size, cost] : std::map(costs_)) {
                if (size < ceiling_ && spent_ + cost <= plan_.budget) visit(size);
            }
        }
        return rungs(UINT64_MAX);
    }

private:
    std::vector<Rung> rungs(std::uint64_t below) const {
        std::vector<Rung> ladder;
        for (const auto& [size, cpu] : best_) {
            if (size < below) ladder.push_back({size, cpu});
        }
        return ladder;
    }

    void visit(std::uint64_t size) {
        tried_.insert(size);
        if (is_hopeless(size)) {
            ceiling_ = std::min(ceiling_, size);
            return;
        }
        const Step step = measure_(size);
        spent_ += step.cost;
        if (step.outcome == Step::Outcome::too_slow && !costs_.contains(size))
            ceiling_ = std::min(ceiling_, size);
        if (step.outcome != Step::Outcome::finished) return;
        costs_[size] = step.cost;
        Seconds& best = best_.try_emplace(step.rung.size, step.rung.cpu).first->second;
        best = std::min(best, step.rung.cpu);
    }

    // Saves a run that would only be stopped.
    bool is_hopeless(std::uint64_t size) const {
        const std::vector<Rung> ladder = rungs(ceiling_);
        if (ladder.empty() || size <= ladder.back().size || ladder.back().cpu < plan_.longest_run / 30)
            return false;
        const std::optional<Prediction> guess = predict(ladder, size, plan_.longest_run);
        return guess && guess->time > plan_.longest_run;
    }

    void ascend() {
        constexpr double most_strides = 10;
        const double stride = std::max(4.0, std::pow(static_cast<double>(plan_.full), 1 / most_strides));
        std::vector<std::uint64_t> sizes;
        for (std::uint64_t size = plan_.full; size > plan_.least; size /= stride) sizes.push_back(size);
        for (auto size = sizes.rbegin(); size != sizes.rend() && *size < ceiling_; ++size) {
            if (!best_.contains(*size) || spent_ < plan_.budget) visit(*size);
        }
    }

    // The size in the middle of the two neighbours whose work differs most.
    std::optional<std::uint64_t> widest_gap() const {
        std::vector<Rung> ladder = rungs(ceiling_);
        if (ladder.empty()) return std::nullopt;
        if (ceiling_ != UINT64_MAX) ladder.push_back({ceiling_, plan_.longest_run});
        const Seconds start_up = start_up_of(ladder);
        const Seconds floor = std::max(least_visible_work(start_up), (ladder.back().cpu - start_up) / 50);
        // Where all the work is barely visible, the rungs must stand closer for a fit to have enough.
        double widest = std::clamp(std::pow((ladder.back().cpu - start_up) / floor, 0.25), 1.3, 2.3);
        std::optional<std::uint64_t> chosen;
        for (std::size_t at = 1; at < ladder.size(); ++at) {
            const Rung& low = ladder[at - 1];
            const Rung& high = ladder[at];
            const auto middle = static_cast<std::uint64_t>(std::round(
                std::sqrt(static_cast<double>(low.size)) * std::sqrt(static_cast<double>(high.size))));
            const double gap = (high.cpu - start_up) / std::max(low.cpu - start_up, floor);
            if (middle <= low.size || middle >= high.size || tried_.contains(middle) || gap <= widest)
                continue;
            widest = gap;
            chosen = middle;
        }
        return chosen;
    }

    const LadderPlan& plan_;
    const std::function<Step(std::uint64_t)>& measure_;
    std::map<std::uint64_t, Seconds> best_;   // by the size that came out
    std::map<std::uint64_t, Seconds> costs_;  // by the size asked for
    std::set<std::uint64_t> tried_;
    std::uint64_t ceiling_ = UINT64_MAX;  // from here on it is too slow
    Seconds spent_{0};
};

}  // namespace

std::vector<Rung> climb(const LadderPlan& plan, const std::function<Step(std::uint64_t size)>& measure) {
    return Climb(plan, measure).run();
}

}  // namespace gauntlet::timing
