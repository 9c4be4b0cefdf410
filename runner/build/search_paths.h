// The places that a compiler is sent to by its options and by the environment.
#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace gauntlet {

// C or C++ options with their files and folders made absolute, since the compiler works in a scratch folder.
std::vector<std::string> with_absolute_paths(std::vector<std::string> options);

// The folders of headers that these options and the environment add, in the order of search.
std::vector<fs::path> header_folders(const std::vector<std::string>& options);

// Every file and folder that these options of any compiler name, and those of CPATH and the like.
std::vector<fs::path> named_places(const std::vector<std::string>& options);

// A header that changes only when a package is installed.
bool is_of_the_system(const fs::path& header);

// The values of CPATH and the like, for a key.
std::string search_settings();

}  // namespace gauntlet
