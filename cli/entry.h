// From the command line to the programs that are to run, with their problem.
#pragma once

#include <vector>

#include "cli/arguments.h"
#include "judge/problem.h"

namespace gauntlet {

struct Entry {
    Problem problem;
    std::vector<Solver> programs;  // those named, or else the problem's own
};

// A UserError if there are no programs.
Entry entry_from(const Arguments& arguments);
Entry entry_from(const Arguments& arguments, Problem given);  // with what problem_from has returned

// Of the problem's own solvers, only those that are worth timing.
Entry entry_for_timing(const Arguments& arguments);

// A file, or else one of the problem's solvers.
Solver program_named(const std::string& typed, const Problem& problem);

}  // namespace gauntlet
