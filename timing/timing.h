// A whole timing run: who is faster, by how much, how the time grows and where it goes.
#pragma once

#include <cstdint>
#include <string>

#include "cases/tests.h"
#include "findings/outcome.h"

namespace gauntlet {

struct TimingOptions {
    Seconds budget{10};  // for everything but compiling; each program runs at least once, whatever it takes
    std::uint64_t seed = 0;
    std::uint64_t most_runs = 1000;  // of each program on its worst input
    double precision = 0.01;         // runs stop early once every ratio is known to within this share
    double tolerance = 0.1;          // a program may be this much slower than its baseline
    bool explains = true;            // also measure growth, and where the time goes
    std::string grown_field;         // empty: all sizes grow together
    Tests tests;                     // in place of the largest generated inputs
};

// False for a solver that declares a fault other than being too slow. Such a one is never ranked.
bool is_worth_timing(const Solver& solver);

// The result lists the ranked programs first, from the fastest on. For a comparison with a baseline, make the
// Programs from with_baseline (baseline.h). A UserError if the problem has no inputs.
Outcome time_programs(const Programs& programs, const FindingStore& store, const TimingOptions& options);

}  // namespace gauntlet
