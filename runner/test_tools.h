// For tests that need a compiler or another tool.
#pragma once

#include <stdexcept>
#include <string>

#include "base/places.h"
#include "base/text.h"
#include "runner/build/toolchain.h"

namespace gauntlet {

// For skipping a test. A missing tool fails it instead, if $GAUNTLET_REQUIRED_TOOLS names that tool or is
// "all".
inline bool is_installed(const std::string& tool) {
    if (find_on_path(tool)) return true;
    for (const std::string& required : split_words(environment_variable("GAUNTLET_REQUIRED_TOOLS"))) {
        if (required == tool || required == "all")
            throw std::runtime_error(tool + " is required, and not installed");
    }
    return false;
}

}  // namespace gauntlet
