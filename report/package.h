// The part of a scoreboard's report that only a package has.
#pragma once

#include <string>

#include "judge/packages/report.h"
#include "report/json.h"
#include "report/style.h"

namespace gauntlet {

std::string terminal_text(const PackageReport& report, const Style& style);
Json json_of(const PackageReport& report);

}  // namespace gauntlet
