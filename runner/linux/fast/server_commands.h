// Making servers of a program.
#pragma once

#include <vector>

#include "runner/build/compiler.h"

namespace gauntlet::fast {

struct ServerCommand {
    LaunchMode mode;
    bool takes_batches;  // or else one run at a time; protocol.h has both
    Command command;
    CacheEntry entry;           // keeps it from being evicted
    Seconds longest_life{0.5};  // server.cpp says why it is replaced
};

// The fastest first.
using ServerCommands = std::vector<ServerCommand>;

// Those up to `mode`; none if the program can only be run in fresh processes. May compile or link.
ServerCommands server_commands(const Executable& program, LaunchMode mode, const BuildCache& cache,
                               Sandbox& sandbox);

}  // namespace gauntlet::fast
