#include "timing/rounds.h"

#include <algorithm>
#include <cmath>

#include "generators/random.h"
#include "timing/statistics.h"

namespace gauntlet::timing {
namespace {

constexpr std::size_t fewest_rounds = 10;

// It looks at the width alone: stopping as soon as a difference shows would find some that are not there.
bool is_tight(const std::vector<double>& times, const std::vector<double>& others, double precision) {
    constexpr double share_of_the_gap = 3;  // a tenfold gap need not be known as closely as a small one
    const Estimate ratio = paired_ratio(times, others);
    const double margin = std::log(ratio.high / ratio.value) - layout_bias;
    return margin <= precision * std::max(1.0, share_of_the_gap * std::abs(std::log(ratio.value)));
}

class Rounds {
public:
    Rounds(std::vector<Series>& all, const RoundRules& rules) : all_(all), rules_(rules) {
        for (std::size_t series = 0; series < all.size(); ++series) running_.push_back(series);
    }

    void run(const std::function<std::optional<Measurement>(std::size_t)>& run_one) {
        Rng rng(rules_.seed);
        for (std::size_t round = 0; round < rules_.most_rounds; ++round) {
            std::erase_if(running_, [&](std::size_t series) { return all_[series].failed; });
            if (round >= fewest_rounds) drop_settled();
            drop_costly();
            if (running_.empty()) return;
            rng.shuffle(running_);
            for (const std::size_t series : running_) {
                const std::optional<Measurement> one = run_one(series);
                all_[series].failed = !one;
                if (!one) continue;
                all_[series].runs.push_back(*one);
                spent_ += one->cost;
            }
        }
    }

private:
    Seconds spent_on(std::size_t series) const {
        Seconds sum{0};
        for (const Measurement& one : all_[series].runs) sum += one.cost;
        return sum;
    }

    Seconds run_cost(std::size_t series) const {
        const std::size_t runs = all_[series].runs.size();
        return runs == 0 ? all_[series].warm_up.cost : spent_on(series) / runs;
    }

    void drop_settled() {
        const std::optional<std::size_t> leader = leader_of(all_);
        std::vector<bool> is_needed(all_.size());
        const auto compare = [&](std::size_t series, std::size_t other) {
            if (std::ranges::count(running_, other) > 0 &&
                !is_tight(all_[series].times(), all_[other].times(), rules_.precision))
                is_needed[series] = is_needed[other] = true;
        };
        for (const std::size_t series : running_) {
            if (all_[series].ranked && leader) compare(series, *leader);
            if (const std::optional<std::size_t> old = all_[series].baseline) compare(series, *old);
        }
        if (all_.size() == 1 && !running_.empty()) {
            const std::vector<double> times = all_.front().times();
            is_needed[0] = !is_tight(times, std::vector(times.size(), median(times)), rules_.precision);
        }
        std::erase_if(running_, [&](std::size_t series) { return !is_needed[series]; });
    }

    // The costliest leaves once it has had its share, so that a slow program does not starve a close pair.
    void drop_costly() {
        std::ranges::sort(running_, {}, [&](std::size_t series) { return run_cost(series); });
        while (!running_.empty()) {
            Seconds pool = rules_.budget - spent_;
            Seconds round{0};
            for (const std::size_t series : running_) {
                pool += spent_on(series);
                round += run_cost(series);
            }
            const std::size_t costliest = running_.back();
            const Seconds share = pool / std::max<std::size_t>(running_.size() - 1, 1);
            if (spent_ + round <= rules_.budget && spent_on(costliest) + run_cost(costliest) <= share) return;
            running_.pop_back();
        }
    }

    std::vector<Series>& all_;
    RoundRules rules_;
    std::vector<std::size_t> running_;
    Seconds spent_{0};
};

}  // namespace

std::vector<double> Series::times(Seconds Measurement::*clock) const {
    std::vector<double> seconds;
    seconds.reserve(runs.size());
    for (const Measurement& one : runs) seconds.push_back((one.*clock).count());
    if (runs.empty()) seconds.push_back((warm_up.*clock).count());
    return seconds;
}

void run_rounds(std::vector<Series>& all, const RoundRules& rules,
                const std::function<std::optional<Measurement>(std::size_t)>& run) {
    Rounds(all, rules).run(run);
}

std::optional<std::size_t> leader_of(const std::vector<Series>& all) {
    std::optional<std::size_t> leader;
    for (std::size_t series = 0; series < all.size(); ++series) {
        if (!all[series].ranked || all[series].failed) continue;
        if (!leader || paired_ratio(all[series].times(), all[*leader].times()).value < 1) leader = series;
    }
    return leader;
}

}  // namespace gauntlet::timing
