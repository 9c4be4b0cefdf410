// Drawing until an input comes out, within a bounded effort.
#pragma once

#include "generators/draw/drawer.h"

namespace gauntlet::specs {

// One attempt. Where a text can be read in several ways, `input` becomes what the reader makes of it.
bool draw_readable(Drawer& drawer, const Attempt& attempt, Input& input);

enum class Persistence : std::uint8_t { brief, full };

// By node: how many attempts it made fail.
using Failures = std::vector<std::uint64_t>;

// Tries at the scale asked for, then at any.
std::optional<Input> draw_random(Drawer& drawer, std::uint64_t seed, Scale scale, Persistence persistence,
                                 Failures& failures);

// Throws a UserError that names the line that mostly stood in the way.
[[noreturn]] void refuse(const Syntax& syntax, const Failures& failures);

}  // namespace gauntlet::specs
