// Reading the journals of the first release.
#pragma once

#include <nlohmann/json.hpp>

namespace gauntlet {

// Rewrites any line of format 1 as format 2 has it.
void upgrade_from_format_1(nlohmann::json& line);

}  // namespace gauntlet
