// The Executor that starts real processes, each worker in sandboxes of its own.
#pragma once

#include <memory>
#include <vector>

#include "runner/exec/executor.h"

namespace gauntlet {

// No program may read `hidden`, nor the home folder or the current one.
std::unique_ptr<Executor> make_process_executor(Languages languages, std::size_t workers, LaunchMode mode,
                                                std::vector<fs::path> hidden);

}  // namespace gauntlet
