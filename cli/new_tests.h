// --add-test: a finding becomes one of the user's own tests.
#pragma once

#include "cli/arguments.h"
#include "findings/outcome.h"

namespace gauntlet {

// A UserError if --add-test would have to write into a package or a built-in problem.
void require_place_for_tests(const Arguments& arguments);

// Writes each proven finding whose answer is known, and says why not of the others.
void add_findings_as_tests(const Arguments& arguments, ProblemResult& result);

}  // namespace gauntlet
