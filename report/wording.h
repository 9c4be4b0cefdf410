// The words that all reports of an outcome share. They are plain text; each writer escapes them its own way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "findings/outcome.h"

namespace gauntlet {

std::string headline(const Outcome& outcome);  // "2 programs failed"
std::string_view status_name(Status status);   // "passed"
std::string date_text(std::int64_t time, const char* format = "%Y-%m-%d %H:%M UTC");

// What was run: "1,200 inputs", "1 stored input", "2 known bugs caught".
struct Figure {
    std::string number;
    std::string label;
};
std::vector<Figure> figures_of(const Outcome& outcome);

// "4 problems", those figures, "seed 7", …
std::vector<std::string> facts_of(const Outcome& outcome);

// Where it showed, how it was shrunk, how old it is.
std::vector<std::string> facts_of(const Finding& finding);

std::string limits_text(const ProblemResult& problem);  // empty if they are not known
std::string role_text(const ProgramResult& program);    // "reference", "must get WA"
std::string score_text(const Score* score);             // "AC", "WA as expected", "ran", nothing

std::size_t tests_passed(const ProgramResult& program);  // a run that was not compared is no pass

// Each has the problem's name before it where there are several. Objections are the notices that are no
// warnings.
std::vector<Notice> objections_of(const Outcome& outcome);
std::vector<Notice> warnings_of(const Outcome& outcome);

struct PlacedFinding {
    const ProblemResult* problem = nullptr;
    const Finding* finding = nullptr;
};
std::vector<PlacedFinding> findings_of(const Outcome& outcome, bool declared);

// "WA", or "WA?" for a finding that accuses nobody.
std::string verdict_text(const Finding& finding);

}  // namespace gauntlet
