// What `time` and `hack` have measured of one program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/units.h"

namespace gauntlet {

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

struct Speed {
    bool slow = false;     // not held to the time limit
    bool bounded = false;  // timed within its own `up_to` bounds, so not ranked

    // Medians on its worst input. With no runs, it has no time.
    std::size_t runs = 0;
    bool cut_short = false;  // its run was stopped, so it needs more than this
    std::string worst_input;
    Seconds cpu{0};
    Seconds wall{0};

    std::optional<Estimate> ratio;  // to the fastest; none unless it is ranked
    bool clearly_slower = false;    // than the fastest
    std::optional<BaselineCheck> baseline;
    std::string comparison;  // those three in words, which is how a night stores them

    std::vector<Rung> ladder;  // by size
    std::optional<Growth> growth;
    std::optional<Shares> shares;

    bool is_measured() const { return runs > 0 || !ladder.empty(); }
};

struct SlowestInput {
    std::uint64_t inputs = 0;  // how many were tried
    Seconds usual{0};          // on a random input of the largest size
    Seconds time{0};
    bool cut_short = false;  // the run was stopped, so it needs more than `time`
    std::string recipe;      // how the input was made
    fs::path saved;
};

}  // namespace gauntlet
