// A whole timing run: who is faster, by how much, how the time grows and where it goes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/test_plan.h"

namespace gauntlet {

struct TimingOptions {
    Seconds budget{10};  // for everything but compiling; each program runs at least once, whatever it takes
    std::uint64_t seed = 0;
    std::uint64_t most_runs = 1000;  // of each program on its worst input
    double precision = 0.01;         // runs stop early once every ratio is known to within this share
    double tolerance = 0.1;          // a program may be this much slower than its baseline
    bool explains = true;            // also measure growth, and where the time goes
    std::string grown_field;         // empty: all sizes grow together
    std::vector<PlannedTest> tests;  // in place of the largest generated inputs
};

// A value with its 99% confidence interval.
struct Estimate {
    double value = 1;
    double low = 1;
    double high = 1;
};

// One step of a ladder of sizes.
struct Rung {
    std::uint64_t size = 0;
    Seconds cpu{0};  // with the start-up
};

// For a program that is too slow for the full size.
struct Prediction {
    Seconds time{0};  // at the full size; may be infinite
    std::uint64_t passes_up_to = 0;
};

struct Growth {
    double exponent = 0;
    std::string name;         // "n log n"
    std::string alternative;  // one that fits as well, or empty
    bool flat = false;        // the time never rose clearly above the start-up
    std::optional<Prediction> prediction;

    std::string text() const { return name + (alternative.empty() ? "" : " or " + alternative); }
};

// Estimates of the parts of a run on the program's worst input.
struct Shares {
    Seconds start_up{0};
    Seconds reading{0};
    Seconds writing{0};
    bool at_least = false;  // its way of reading is unknown, so parsing is not counted
    std::vector<std::string> cures;
};

struct BaselineCheck {
    Seconds cpu{0};       // of the baseline's program, in this run
    Estimate ratio;       // to that
    bool slower = false;  // by more than the tolerance, beyond doubt
};

struct ProgramTiming {
    std::string program;
    Verdict verdict = Verdict::ac;
    bool declared = false;  // it says that it fails in this way
    bool checked = false;   // its answers were held against another's
    bool slow = false;      // not held to the time limit
    bool bounded = false;   // timed within its own `up_to` bounds, so not ranked

    // Medians on its worst input. With no runs, it has no time.
    std::size_t runs = 0;
    bool cut_short = false;  // its run was stopped, so it needs more than this
    std::string worst_input;
    Seconds cpu{0};
    Seconds wall{0};
    std::uint64_t memory = 0;  // the peak on any input

    std::optional<Estimate> ratio;  // to the fastest; none unless it is ranked
    bool clearly_slower = false;    // than the fastest

    std::vector<Rung> ladder;  // by size
    std::optional<Growth> growth;
    std::optional<Shares> shares;
    std::optional<BaselineCheck> baseline;
};

struct TimingOutcome {
    std::string problem;
    Limits limits;
    std::uint64_t seed = 0;
    Seconds time{0};
    std::size_t inputs = 0;
    std::string size_name;  // what the ladders count, such as "n"
    std::uint64_t full_size = 0;

    std::vector<ProgramTiming> programs;  // the ranked ones first, from the fastest on
    std::vector<Finding> findings;
    std::vector<std::string> warnings;
    std::vector<std::string> objections;  // why this is no pass, where no finding says so
    Standing standing = Standing::passed;
};

// False for a solver that declares a fault other than being too slow. Such a one is never ranked.
bool is_worth_timing(const Solver& solver);

// Times the jury's judged programs, as worker 0; the other workers must be idle. For a comparison with
// a baseline, make the jury from with_baseline (baseline.h). A UserError if the problem has no inputs.
TimingOutcome time_programs(Jury& jury, const FindingStore& store, const TimingOptions& options);

}  // namespace gauntlet
