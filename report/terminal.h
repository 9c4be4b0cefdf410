// Results as text for a person.
#pragma once

#include <string>
#include <vector>

#include "judge/scoreboard.h"
#include "report/style.h"
#include "stress/stress.h"

namespace gauntlet {

// `alike` failed in the same way on the same input.
std::string finding_text(const Finding& finding, const Style& style,
                         const std::vector<std::string>& alike = {});

// One block a cause. Declared failures are left out, unless `with_declared`.
std::string findings_text(const std::vector<Finding>& findings, bool with_declared, const Style& style);

std::string remarks_text(const std::vector<std::string>& warnings, const std::vector<std::string>& objections,
                         const Style& style);

std::string terminal_text(const StressOutcome& outcome, const Style& style);
std::string terminal_text(const Scoreboard& board, const Style& style);

}  // namespace gauntlet
