// One record in, one format out. What programs printed stays text in each.
#pragma once

#include <string>

#include "nightly/record.h"
#include "report/style.h"

namespace gauntlet {

// One file, without scripts, that loads nothing.
std::string html_text(const Record& record);

std::string junit_text(const Record& record);
std::string markdown_text(const Record& record);
std::string json_text(const Record& record);
std::string terminal_text(const Record& record, const Style& style);

}  // namespace gauntlet
