// The parts of the HTML page.
#pragma once

#include <string>

#include "report/wording.h"

namespace gauntlet {

std::string_view page_style();

// `name` with the class `kind` around `content`, which is markup already; nothing if there is no content.
std::string element(std::string_view name, std::string_view kind, std::string_view content);

// The class that colours it.
std::string_view tone_of(Status status);

std::string finding_html(const PlacedFinding& placed);
std::string verdicts_html(const ProblemResult& problem);
std::string speeds_html(const ProblemResult& problem);
std::string trend_html(const Outcome& outcome);

}  // namespace gauntlet
