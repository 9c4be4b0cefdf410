// Which lines of a C or C++ source one input runs.
#pragma once

#include <set>

#include "runner/build/compiler.h"

namespace gauntlet {

// An optimiser moves code between lines, so this makes a build of its own, several times slower than a plain
// one. Empty if it is not known: another language, no gcov, or a run that does not end by exiting.
std::set<std::size_t> lines_run(const Compiler& compiler, const Source& source, const Job& job,
                                const Limits& limits, Sandbox& sandbox, const FileIo& files = {});

}  // namespace gauntlet
