// What the names and texts of a package's files say about its programs.
#pragma once

#include <string>
#include <string_view>

#include "runner/build/executable.h"

namespace gauntlet {

// Kattis's code for the language of a file; empty for headers and data.
std::string language_code(const fs::path& name);
std::string language_code(const Source& source);  // which may name its language

// Whether the file is a whole program, and not a part that a grader calls.
bool can_start_alone(const fs::path& name, std::string_view text);

// Without its grader, if it is a whole program by itself, as a brute force may well be.
Source without_needless_grader(Source source);

}  // namespace gauntlet
