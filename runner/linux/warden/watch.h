// Watching a started program until it and all its descendants are gone.
#pragma once

#include "runner/linux/warden/spawn.h"

namespace gauntlet::warden {

// `child_events` is a signalfd for SIGCHLD.
Outcome watch(const Child& child, const Request& request, int child_events, const char* scratch);

}  // namespace gauntlet::warden
