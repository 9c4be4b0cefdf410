// The first look: every program once on each input, with its answers checked, to find its worst input.
#pragma once

#include <optional>
#include <vector>

#include "timing/stopwatch.h"
#include "timing/timing.h"

namespace gauntlet::timing {

struct Survey {
    std::vector<TimedProgram> programs;  // those that compiled
    std::optional<Failure> jury_fault;
    std::size_t inputs = 0;   // run
    std::size_t skipped = 0;  // for lack of time
};

// Fills `found` as it goes, so that an interrupt loses nothing. A UserError if there are no inputs.
void survey(const Stopwatch& stopwatch, Ledger& ledger, const TimingOptions& options, Survey& found);

// Puts each program's worst input first. All stay on one input unless another is clearly worse for one of
// them, since the accidents of two inputs would otherwise show as a difference between two programs.
void choose_worst_inputs(const Stopwatch& stopwatch, std::vector<TimedProgram>& programs, Seconds budget);

}  // namespace gauntlet::timing
