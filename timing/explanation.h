// The part of a timing run that says why: how each program's time grows, and where it goes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "timing/stopwatch.h"
#include "timing/timing.h"

namespace gauntlet::timing {

// Sets ladders and growth, where the problem has a spec; a crash on the way is a failure. Returns the name of
// the size that grows, and its greatest value.
std::pair<std::string, std::uint64_t> measure_growth(const Stopwatch& stopwatch,
                                                     const std::vector<TimedProgram*>& programs,
                                                     const TimingOptions& options, Seconds budget);

void measure_shares(const Worker& worker, const std::vector<TimedProgram*>& programs);

}  // namespace gauntlet::timing
