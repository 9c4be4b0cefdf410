// Results as JSON; docs/commands.md lists the fields.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "judge/scoreboard.h"
#include "stress/stress.h"

namespace gauntlet {

using Json = nlohmann::ordered_json;

// The whole document: "format", then the fields. Bytes that are not UTF-8 are replaced.
std::string json_document(const Json& fields);

Json json_of(const Finding& finding);

std::string json_text(const StressOutcome& outcome);
std::string json_text(const Scoreboard& board);
std::string json_error(std::string_view message);

}  // namespace gauntlet
