// Telling whether a problem has changed. Journals store the fingerprints, so their formula must stay.
#pragma once

#include <string>
#include <vector>

#include "nightly/night.h"

namespace gauntlet {

// Gives the problems the fingerprints that they have now.
void take_fingerprints(NightPlan& plan);
// The names of those that have others by now.
std::vector<std::string> changed_problems(const NightPlan& plan);

}  // namespace gauntlet
