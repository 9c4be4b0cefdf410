// The words that all reports of a record share. They are plain text; each writer escapes them its own way.
#pragma once

#include <string>
#include <vector>

#include "nightly/record.h"

namespace gauntlet {

std::string headline(const Record& record);         // "2 programs failed"
std::string_view standing_name(Standing standing);  // "passed"
std::string date_text(std::int64_t time, const char* format = "%Y-%m-%d %H:%M UTC");

// "4 problems", "1,200 cases", "seed 7", …
std::vector<std::string> facts_of(const Record& record);

// Where it showed, how it was shrunk, how old it is.
std::vector<std::string> facts_of(const FindingRecord& finding);

std::string limits_text(const ProblemRecord& problem);  // empty if they are not known
std::string role_text(const ProgramRecord& program);    // "reference", "must get WA"
std::string score_text(const Score* score);             // "AC", "WA as declared", "ran", nothing

// A message, with the problem's name before it where there are several.
struct Remark {
    std::string text;
    Standing standing = Standing::passed;
};
std::vector<Remark> complaints_of(const Record& record);
std::vector<Remark> warnings_of(const Record& record);

struct PlacedFinding {
    const ProblemRecord* problem = nullptr;
    const FindingRecord* finding = nullptr;
};
std::vector<PlacedFinding> findings_of(const Record& record, bool declared);

// All about a finding but its heading, as labelled lines.
std::string details_text(const FindingRecord& finding);

}  // namespace gauntlet
