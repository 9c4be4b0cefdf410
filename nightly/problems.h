// The problems of a night.
#pragma once

#include <string>
#include <vector>

#include "nightly/night.h"

namespace gauntlet {

// Each name is a problem, a folder with problems below it, or a built-in problem. With no names: those under
// the current folder, or else the built-in ones. A broken problem is listed like any other.
std::vector<PlannedProblem> problems_named(const std::vector<std::string>& names);

Problem load_planned(const PlannedProblem& planned);

// Gives the problems the keys that they have in `out`. They need not be at hand.
void assign_keys(std::vector<PlannedProblem>& problems, const fs::path& out);

}  // namespace gauntlet
