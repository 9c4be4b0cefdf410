// How a program reads and writes, as far as its text tells, and what there is to read or write.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "runner/build/language.h"

namespace gauntlet::timing {

struct TextShape {
    std::size_t bytes = 0;
    std::size_t tokens = 0;
    std::size_t lines = 0;
    bool integers = true;  // nothing else
};

TextShape shape_of(std::string_view text);

// Each is the name of a mode of that family's probe (probes.h).
struct IoHabits {
    std::string reading = "raw";  // also for a way that is not known
    std::string writing = "stream";
    bool flushes = false;  // after each line
    bool tied = false;     // cin flushes cout before each read

    bool operator==(const IoHabits&) const = default;
};

IoHabits habits_of(std::string_view source, Family family);

}  // namespace gauntlet::timing
