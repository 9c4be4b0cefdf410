// A whole stress run, and the shrinking of an input from elsewhere.
#pragma once

#include <cstdint>

#include "stress/search.h"

namespace gauntlet {

// That of the notice that a search had only a few different inputs.
constexpr const char* repeats_subject = "repeats";

struct StressOptions {
    Budget budget;  // with neither bound: `usual_time`, less once every input is tried, and more while too
                    // few are
    std::uint64_t seed = 0;
    Shard shard;
    Seconds shrink_budget{10};
    bool replays = true;  // saved findings and stored tests first
    Variant last_stage = Variant::checked;
    std::size_t longest_declared_saved = SIZE_MAX;
    std::function<void(const Finding&)> announce;  // as in LedgerOptions
    Seconds usual_time{10};
};

// A UserError if the problem has no inputs to try.
Outcome stress(const Programs& programs, const FindingStore& store, const StressOptions& options);

// A UserError if no program fails on it.
Outcome shrink_case(const Programs& programs, const FindingStore& store, const PlannedTest& test,
                    const StressOptions& options);

// Before anything is compiled: a UserError if there is nothing to draw inputs from.
void require_inputs(const Problem& problem);

}  // namespace gauntlet
