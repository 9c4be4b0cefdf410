// Programs that only read or only write: in a slow way, in the way that cures it, or as raw bytes.
//
//   probe idle
//   probe read  WAY int|word                     reads all of standard input
//   probe write WAY LINES TOKENS WIDTH FLUSHES   TOKENS a line, each WIDTH long; FLUSHES is 0 or 1
#pragma once

#include <string_view>

#include "runner/build/language.h"

namespace gauntlet::timing {

struct Probe {
    std::string_view file_name;
    std::string_view source;
};

// For a family without one of its own, that of C++.
Probe probe_for(Family family);

}  // namespace gauntlet::timing
