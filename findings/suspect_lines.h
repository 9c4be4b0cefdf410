// Hints from the lines that a failing input runs. They state facts, and stay silent where those say little.
#pragma once

#include "findings/failure.h"

namespace gauntlet {

// For a wrong answer whose cause is still unknown: a compiler's warning on such a line, or else the lines
// that small passing inputs do not run.
void point_at_lines(const Failure& failure, Worker& worker, Finding& finding);

}  // namespace gauntlet
