// A whole stress run: search, shrink, explain, save; and the record of what came of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stress/search.h"

namespace gauntlet {

struct StressOptions {
    Budget budget;  // with neither bound, 10 s or until every input has been tried
    std::uint64_t seed = 0;
    Shard shard;
    Seconds shrink_budget{10};
    bool replays = true;       // saved findings and stored tests first
    bool checked_pass = true;  // a short run under sanitizers last
};

struct ProgramOutcome {
    std::string program;
    Verdict verdict = Verdict::ac;
    Expectation expect;
    bool is_reference = false;
    std::uint64_t compared = 0;
    std::string launch;
    bool is_undecided = false;  // it has not failed, but nothing was compared, or the jury failed
};

struct StressOutcome {
    std::string problem;
    std::uint64_t seed = 0;
    Seconds time{0};  // the search alone
    Coverage coverage;
    std::uint64_t stored_compared = 0;
    std::vector<FieldCoverage> fields;
    std::string every_input_within;
    std::vector<std::string> slow_references;

    std::vector<ProgramOutcome> programs;
    std::vector<Finding> findings;
    std::vector<Finding> suspicions;  // undefined behaviour that did no harm; never a failure
    std::vector<std::string> warnings;
    std::vector<std::string> objections;  // why this is no pass, where no finding says so
    Standing standing = Standing::passed;
    std::uint64_t numbers_drawn = 0;  // for Shard::skipped
};

StressOutcome stress(Jury& jury, const FindingStore& store, const StressOptions& options);

// Minimises the failure on an input from elsewhere. A UserError if no program fails on it.
StressOutcome shrink_case(Jury& jury, const FindingStore& store, const PlannedTest& test,
                          const StressOptions& options);

}  // namespace gauntlet
