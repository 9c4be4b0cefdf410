// From the command line to a Problem: the folder that -p names, with the other options laid over it.
#pragma once

#include <vector>

#include "cli/arguments.h"
#include "judge/problem.h"
#include "judge/test_plan.h"

namespace gauntlet {

Problem problem_from(const Arguments& arguments);

// For problem_from. `as_loaded` is the problem without the options.
void note_for_replay(const Arguments& arguments, const Problem& as_loaded, Problem& problem);

// A UserError for what the problem lacks, with the loader's notes, which may well say why.
[[noreturn]] void refuse_for_lack(const Problem& problem, std::string message);

// The tests that --case or --tests pick in place of all other inputs; empty if they pick none.
std::vector<PlannedTest> chosen_tests(const Arguments& arguments, const Problem& problem);

// Those that the operands and -p name, or else the built-in ones.
std::vector<Problem> problems_from(const Arguments& arguments);

}  // namespace gauntlet
