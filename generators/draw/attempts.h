// Drawing until an input comes out, within a bounded effort.
#pragma once

#include "generators/draw/drawer.h"

namespace gauntlet::specs {

// One attempt. Where a text can be read in several ways, `input` becomes what the reader makes of it.
bool draw_readable(Drawer& drawer, const Attempt& attempt, Input& input);

// Tries at the scale asked for, then at any. Throws a UserError that names the line that mostly stood in the
// way.
void draw_random(Drawer& drawer, std::uint64_t seed, Scale scale, Input& input);

}  // namespace gauntlet::specs
