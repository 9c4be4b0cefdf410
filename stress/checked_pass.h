// A short run under sanitizers, for undefined behaviour that happens to print the right answer.
#pragma once

#include <vector>

#include "judge/finding.h"
#include "stress/case_streams.h"

namespace gauntlet {

struct CheckedPass {
    std::vector<Finding> suspicions;
    Seconds time{0};  // without compiling
};

CheckedPass run_checked_pass(Jury& jury, const Lineup& lineup, std::uint64_t seed, Seconds budget);

}  // namespace gauntlet
