// Signs that a failure lies in the test or the options, and not in the program's algorithm.
#pragma once

#include <string>
#include <vector>

#include "findings/failure.h"

namespace gauntlet {

// None of it changes a verdict.
std::vector<std::string> advice_on(const Failure& failure, const Programs& programs);

}  // namespace gauntlet
