// Linking a C or C++ program once more: statically, and with the runtime that makes it a server.
#pragma once

#include <optional>

#include "runner/build/compiler.h"

namespace gauntlet::fast {

// The entry holds the server as `program`. Nothing if it cannot be linked; that too is cached.
std::optional<CacheEntry> relink(const Executable& program, const BuildCache& cache, Sandbox& sandbox);

}  // namespace gauntlet::fast
