// --case -: an input that the user pastes.
#pragma once

#include "cli/arguments.h"

namespace gauntlet {

// Reads standard input for `--case -`, and puts a file with that text in its place.
void take_pasted_case(Arguments& arguments);

}  // namespace gauntlet
