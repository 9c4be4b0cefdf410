// The conditions that a node puts on the fields before it, stated or not.
#pragma once

#include <vector>

#include "generators/walk/outlook.h"

namespace gauntlet::specs {

// They are for an Outlook only: some would overflow if they were worked out exactly.
std::vector<Condition> implied_conditions(Syntax& syntax, NodeId id);

}  // namespace gauntlet::specs
