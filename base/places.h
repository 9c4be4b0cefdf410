// Where gauntlet's own files are. Those that it ships are found from its executable, so a prefix can move.
#pragma once

#include <string>

#include "base/files.h"

namespace gauntlet {

// Empty if it is not set.
std::string environment_variable(const char* name);

fs::path own_executable();
fs::path helpers_folder();   // PREFIX/libexec/gauntlet
fs::path problems_folder();  // PREFIX/share/gauntlet/problems
fs::path home_folder();      // empty if the user has none
fs::path user_config_file();
fs::path user_headers_folder();  // searched for C and C++ headers, if it is there

// Exists and can be written. Falls back to a private folder under the temporary one.
fs::path cache_folder();

}  // namespace gauntlet
