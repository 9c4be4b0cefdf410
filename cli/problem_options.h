// From the command line to a Problem: the folder that -p names, with the other options laid over it.
#pragma once

#include <vector>

#include "cli/arguments.h"
#include "problem/problem.h"

namespace gauntlet {

Problem problem_from(const Arguments& arguments);

// For problem_from. `as_loaded` is the problem without the options.
void note_for_replay(const Arguments& arguments, const Problem& as_loaded, Problem& problem);

// Those that the operands and -p name, or else the built-in ones.
std::vector<Problem> problems_from(const Arguments& arguments);

}  // namespace gauntlet
