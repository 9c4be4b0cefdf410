// The part of opening a package that needs compilers and runs.
#pragma once

#include "judge/packages/package.h"
#include "judge/workshop.h"

namespace gauntlet {

// Sets aside the programs that this machine cannot run, and makes the tests and answers that the package
// leaves to its generators. Does nothing for a problem that is no package.
void prepare_package(Problem& problem, Workshop& workshop);

// The same, less what only running solutions needs.
void prepare_inputs(Problem& problem, Workshop& workshop);

// The submissions that promise to be right. Those that are skipped are named in `notes`.
std::vector<Solver> accepted_submissions(const Problem& problem, std::vector<std::string>& notes);

}  // namespace gauntlet
