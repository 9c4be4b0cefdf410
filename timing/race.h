// Repeated runs in rounds, each round in a new order, until the ratios are tight or the time is spent.
// A program that leaves never returns, so the k-th laps of any two are from the same round.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "timing/timing.h"

namespace gauntlet::timing {

struct Lap {
    Seconds cpu{0};
    Seconds wall{0};
    Seconds cost{0};  // what it took of the budget
};

struct Racer {
    Lap warm_up;  // counts only if there is no time for another
    bool ranked = true;
    std::optional<std::size_t> baseline;  // the racer that is its old version
    bool failed = false;
    std::vector<Lap> laps;

    std::vector<double> times(Seconds Lap::*clock = &Lap::cpu) const;
};

struct RaceRules {
    Seconds budget{0};
    double precision = 0.01;
    std::uint64_t most_rounds = 1000;
    std::uint64_t seed = 0;
};

// `run` gives nothing if that racer has failed.
void race(std::vector<Racer>& racers, const RaceRules& rules,
          const std::function<std::optional<Lap>(std::size_t)>& run);

// The fastest of those that are ranked and have not failed.
std::optional<std::size_t> leader_of(const std::vector<Racer>& racers);

}  // namespace gauntlet::timing
