// The wording that the formats of `time` share. Each is plain text, and empty where there is nothing to say.
#pragma once

#include <string>
#include <vector>

#include "findings/outcome.h"

namespace gauntlet {

std::string conclusion_text(const ProblemResult& result);  // "no clear difference between a and b"
std::string timed_verdict_text(const ProblemResult& result, const ProgramResult& program);  // "-" in doubt
std::string cpu_text(const Speed& speed);
std::string margin_text(const ProgramResult& program, const Limits& limits);  // "12%"
std::string ratio_text(const Speed& speed);   // "2.31× (2.20 to 2.45)", "fastest"
std::string growth_text(const Speed& speed);  // "n or n log n"

// What it would need at full size, how it stands to its baseline, and how to speed up its reading and
// writing.
std::vector<std::string> notes_on(const Speed& speed, const ProblemResult& result);

}  // namespace gauntlet
