// The keys under which a journal stores each part of a night. A change here makes a new format.
#pragma once

#include <nlohmann/json.hpp>

#include "nightly/night.h"

namespace gauntlet {

// For the journal's lines. Reading throws a json::exception or a UserError.
nlohmann::json stored(const NightPlan& plan);
nlohmann::json stored(const ShardLog& log);
nlohmann::json stored(const NightStep& step);
void restore(const nlohmann::json& from, NightPlan& plan);
void restore(const nlohmann::json& from, ShardLog& log);
void restore(const nlohmann::json& from, NightStep& step);

}  // namespace gauntlet
