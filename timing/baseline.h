// A baseline is a folder that keeps programs, not times: times do not carry over to another machine or
// day, so the old program runs again beside the new one. docs/timing.md describes the format.
#pragma once

#include <vector>

#include "findings/outcome.h"
#include "judge/programs.h"

namespace gauntlet {

bool is_baseline(const fs::path& folder);

// Keeps each program that passed, as one file. Programs of other names that the baseline has stay in it.
// Returns how many were kept.
std::size_t save_baseline(const fs::path& folder, const Programs& programs,
                          const std::vector<ProgramResult>& timed);

// `programs`, then the baseline's version of each that it has. time_programs compares each such pair,
// and fails on a real slowdown. A UserError if the folder is no baseline.
std::vector<Solver> with_baseline(std::vector<Solver> programs, const fs::path& folder);

}  // namespace gauntlet
