// Repeated runs in rounds, each round in a new order, until the ratios are tight or the time is spent.
// A program that leaves never returns, so the k-th runs of any two are from the same round.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "findings/speed.h"

namespace gauntlet::timing {

struct Measurement {
    Seconds cpu{0};
    Seconds wall{0};
    Seconds cost{0};  // what it took of the budget
};

struct Series {
    Measurement warm_up;  // counts only if there is no time for another
    bool ranked = true;
    std::optional<std::size_t> baseline;  // the series that is its old version
    bool failed = false;
    std::vector<Measurement> runs;

    std::vector<double> times(Seconds Measurement::*clock = &Measurement::cpu) const;
};

struct RoundRules {
    Seconds budget{0};
    double precision = 0.01;
    std::uint64_t most_rounds = 1000;
    std::uint64_t seed = 0;
};

// `run` gives nothing if that series has failed.
void run_rounds(std::vector<Series>& all, const RoundRules& rules,
                const std::function<std::optional<Measurement>(std::size_t)>& run);

// The fastest of those that are ranked and have not failed.
std::optional<std::size_t> leader_of(const std::vector<Series>& all);

}  // namespace gauntlet::timing
