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

// The same, ending in the fields that every result has.
std::string json_result(Json fields, const std::vector<std::string>& warnings,
                        const std::vector<std::string>& objections, Standing standing);

Json json_of(const Finding& finding);
Json json_of(const std::vector<Finding>& findings);

std::string json_text(const StressOutcome& outcome);
std::string json_text(const Scoreboard& board);
std::string json_error(std::string_view message);

}  // namespace gauntlet
