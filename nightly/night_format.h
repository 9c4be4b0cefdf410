// A night as text: one JSON object a line, as docs/nightly.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "nightly/night.h"

namespace gauntlet {

constexpr int night_format = 2;

// Paths within `out` are written from there, so that the folder can move.
std::string night_text(const Night& night, const fs::path& out);
std::string step_line(const NightStep& step, const fs::path& out);
std::string end_line();

// A last line that is cut short is left out. Any other damage is a UserError that names its line.
Night parse_night(std::string_view text, const std::string& origin, const fs::path& out);

}  // namespace gauntlet
