// From the command line to a Problem: the folder that -p names, with the other options laid over it.
#pragma once

#include <vector>

#include "cli/arguments.h"
#include "judge/problem.h"

namespace gauntlet {

struct Entry {
    Problem problem;
    std::vector<Solver> programs;  // those named, or else the problem's own
};

Problem problem_from(const Arguments& arguments);

// A UserError if there are no programs.
Entry entry_from(const Arguments& arguments);
Entry entry_from(const Arguments& arguments, Problem given);  // with what problem_from has returned

// A file, or else one of the problem's solvers.
Solver program_named(const std::string& typed, const Problem& problem);

}  // namespace gauntlet
