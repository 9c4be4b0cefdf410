// The search for failing inputs, on all workers. It goes on for the programs that have not failed yet.
#pragma once

#include <vector>

#include "judge/test_plan.h"
#include "stress/confirmation.h"
#include "stress/coverage.h"
#include "stress/schedule.h"

namespace gauntlet {

struct SearchPlan {
    Lineup lineup;
    Budget budget;
    std::uint64_t seed = 0;
    Shard shard;
    bool ends_when_exhausted = false;  // once every possible input has been compared
    std::vector<PlannedTest> first;    // stored inputs, which do not count as cases
};

struct SearchResult {
    std::vector<Sighting> sightings;  // each program's first; the last may be the jury's
    Coverage coverage;
    std::uint64_t stored_compared = 0;
    std::uint64_t numbers_drawn = 0;  // more than the cases, where a validator refuses some
    Seconds time{0};
    std::string every_input_within;  // the bounds up to which no input was left out
    std::vector<std::string> slow_references;
    std::vector<std::string> generators_stuck;  // they printed one input only
};

// Returns what it has on Ctrl-C.
SearchResult search(Jury& jury, const SearchPlan& plan);

}  // namespace gauntlet
