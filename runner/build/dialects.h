// Sources that were written for another compiler or system than the one here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace gauntlet {

// C or C++ with what Linux has in place of Windows's %I64d and __int64.
std::string without_windows_words(std::string_view source);

// Whether a string in C or C++ has %I64d or the like, which glibc takes for an int that is 64 characters
// wide.
bool uses_windows_formats(std::string_view source);

bool has_void_main(std::string_view source);

// The edition of the Cargo project that a Rust file lies in; empty if there is none.
std::string cargo_edition(const fs::path& source);

// What a compiler's complaints show this machine to lack, though judges have it; empty for nothing.
std::string lack_of_machine(std::string_view complaints);

// What to do about a compiler's complaints, a line for each that has a known cause.
std::string advice_on_compiling(std::string_view complaints);

}  // namespace gauntlet
