// A command in a folder whose files have the usual names: sol.cpp, brute.py, gen.py, check.py.
#pragma once

#include <cstdint>
#include "cli/arguments.h"

namespace gauntlet {

// What a command takes by name. The jury is the checker, the validator and the interactor.
enum class Finds : std::uint8_t { jury, all };

// Adds what those names say, and tells the whole command. Nothing changes if the problem has solvers. A
// UserError names the files that fit one role equally well.
Arguments with_usual_names(Arguments arguments, Finds finds);

}  // namespace gauntlet
