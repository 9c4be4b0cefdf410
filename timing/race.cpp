#include "timing/race.h"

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

class Race {
public:
    Race(std::vector<Racer>& racers, const RaceRules& rules) : racers_(racers), rules_(rules) {
        for (std::size_t racer = 0; racer < racers.size(); ++racer) running_.push_back(racer);
    }

    void run(const std::function<std::optional<Lap>(std::size_t)>& run_one) {
        Rng rng(rules_.seed);
        for (std::size_t round = 0; round < rules_.most_rounds; ++round) {
            std::erase_if(running_, [&](std::size_t racer) { return racers_[racer].failed; });
            if (round >= fewest_rounds) drop_settled();
            drop_costly();
            if (running_.empty()) return;
            rng.shuffle(running_);
            for (const std::size_t racer : running_) {
                const std::optional<Lap> lap = run_one(racer);
                racers_[racer].failed = !lap;
                if (!lap) continue;
                racers_[racer].laps.push_back(*lap);
                spent_ += lap->cost;
            }
        }
    }

private:
    Seconds spent_on(std::size_t racer) const {
        Seconds sum{0};
        for (const Lap& lap : racers_[racer].laps) sum += lap.cost;
        return sum;
    }

    Seconds lap_cost(std::size_t racer) const {
        const std::size_t laps = racers_[racer].laps.size();
        return laps == 0 ? racers_[racer].warm_up.cost : spent_on(racer) / laps;
    }

    void drop_settled() {
        const std::optional<std::size_t> leader = leader_of(racers_);
        std::vector<bool> is_needed(racers_.size());
        const auto compare = [&](std::size_t racer, std::size_t other) {
            if (std::ranges::count(running_, other) > 0 &&
                !is_tight(racers_[racer].times(), racers_[other].times(), rules_.precision))
                is_needed[racer] = is_needed[other] = true;
        };
        for (const std::size_t racer : running_) {
            if (racers_[racer].ranked && leader) compare(racer, *leader);
            if (const std::optional<std::size_t> old = racers_[racer].baseline) compare(racer, *old);
        }
        if (racers_.size() == 1 && !running_.empty()) {
            const std::vector<double> times = racers_.front().times();
            is_needed[0] = !is_tight(times, std::vector(times.size(), median(times)), rules_.precision);
        }
        std::erase_if(running_, [&](std::size_t racer) { return !is_needed[racer]; });
    }

    // The costliest leaves once it has had its share, so that a slow program does not starve a close pair.
    void drop_costly() {
        std::ranges::sort(running_, {}, [&](std::size_t racer) { return lap_cost(racer); });
        while (!running_.empty()) {
            Seconds pool = rules_.budget - spent_;
            Seconds round{0};
            for (const std::size_t racer : running_) {
                pool += spent_on(racer);
                round += lap_cost(racer);
            }
            const std::size_t costliest = running_.back();
            const Seconds share = pool / std::max<std::size_t>(running_.size() - 1, 1);
            if (spent_ + round <= rules_.budget && spent_on(costliest) + lap_cost(costliest) <= share) return;
            running_.pop_back();
        }
    }

    std::vector<Racer>& racers_;
    RaceRules rules_;
    std::vector<std::size_t> running_;
    Seconds spent_{0};
};

}  // namespace

std::vector<double> Racer::times(Seconds Lap::*clock) const {
    std::vector<double> seconds;
    seconds.reserve(laps.size());
    for (const Lap& lap : laps) seconds.push_back((lap.*clock).count());
    if (laps.empty()) seconds.push_back((warm_up.*clock).count());
    return seconds;
}

void race(std::vector<Racer>& racers, const RaceRules& rules,
          const std::function<std::optional<Lap>(std::size_t)>& run) {
    Race(racers, rules).run(run);
}

std::optional<std::size_t> leader_of(const std::vector<Racer>& racers) {
    std::optional<std::size_t> leader;
    for (std::size_t racer = 0; racer < racers.size(); ++racer) {
        if (!racers[racer].ranked || racers[racer].failed) continue;
        if (!leader || paired_ratio(racers[racer].times(), racers[*leader].times()).value < 1) leader = racer;
    }
    return leader;
}

}  // namespace gauntlet::timing
