// The parts of the HTML page.
#pragma once

#include <string>

#include "report/wording.h"

namespace gauntlet {

std::string_view page_style();

// `name` with the class `kind` around `content`, which is markup already; nothing if there is no content.
std::string element(std::string_view name, std::string_view kind, std::string_view content);

std::string passage_html(const Passage& passage);  // with its marked part

// The class that colours it.
std::string_view tone_of(Status status);

std::string finding_html(const PlacedFinding& placed);
std::string finding_body_html(const Finding& finding);  // without its title
std::string verdicts_html(const ProblemResult& problem);
std::string verdicts_key_html(const Outcome& outcome);  // what the tables of verdicts mean
std::string speeds_html(const ProblemResult& problem);
std::string trend_html(const Outcome& outcome);

// Of an audit.
std::vector<Figure> audit_figures(const ProblemResult& result);
std::string model_html(const ProblemResult& result);
std::string gaps_html(const ProblemResult& result);
std::string near_limit_html(const ProblemResult& result);
std::string tests_html(const ProblemResult& result);

}  // namespace gauntlet
