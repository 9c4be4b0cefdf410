// The first look: every program once on each input, with its answers checked, to find its worst input.
#pragma once

#include "timing/stopwatch.h"

namespace gauntlet::timing {

struct Survey {
    std::vector<Contender> contenders;  // those that compiled
    std::optional<Mishap> jury_fault;
    std::size_t inputs = 0;   // timed
    std::size_t skipped = 0;  // for lack of time
};

// The name of the spec's largest random input.
constexpr std::string_view largest_test = "edge/largest";

// Fills `found` as it goes, so that an interrupt loses nothing. A UserError if there are no inputs.
void survey(const Stopwatch& stopwatch, const FindingStore& store, const TimingOptions& options,
            Survey& found);

// Puts each contender's worst heat first. All stay on one input unless another is clearly worse for one of
// them, since the accidents of two inputs would otherwise show as a difference between two programs.
void choose_worst_inputs(const Stopwatch& stopwatch, std::vector<Contender>& contenders, Seconds budget);

}  // namespace gauntlet::timing
