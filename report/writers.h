// One Outcome in, one format out. What programs printed stays text in each.
#pragma once

#include <string>
#include <string_view>

#include "findings/outcome.h"
#include "report/style.h"

namespace gauntlet {

std::string terminal_text(const Outcome& outcome, const Style& style);
std::string json_text(const Outcome& outcome);

// One file, without scripts, that loads nothing.
std::string html_text(const Outcome& outcome);
std::string junit_text(const Outcome& outcome);
std::string markdown_text(const Outcome& outcome);

std::string csv_text(const Outcome& outcome);  // for `time` and `judge`
std::string svg_text(const Outcome& outcome);  // for `time`

// Whether a file came from one of those writers.
bool is_report(std::string_view text);

// How terminal_text() of a stress run starts, if this is its first finding.
std::string opening_text(const Finding& finding, const Style& style);

// What `judge` prints before that.
std::string judged_tests_text(const ProblemResult& result, const Style& style);

}  // namespace gauntlet
