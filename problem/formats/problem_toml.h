// The keys of problem.toml.
#pragma once

#include "problem/problem.h"

namespace gauntlet {

// The problem already has its folder and its spec.
void read_problem_toml(const fs::path& file, Problem& problem);

}  // namespace gauntlet
