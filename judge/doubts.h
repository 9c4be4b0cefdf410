// Signs that a failure lies in the test, the reference or the options, and not in the program's algorithm.
#pragma once

#include <string>
#include <vector>

#include "judge/finding.h"

namespace gauntlet {

// For a failure of a judged program. None changes its verdict.
std::vector<std::string> doubts_about(const Failure& failure, const Jury& jury);

}  // namespace gauntlet
