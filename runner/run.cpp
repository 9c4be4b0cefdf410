#include "runner/run.h"

#include <fmt/core.h>

#include <cstring>

#include "base/text.h"

namespace gauntlet {

std::string describe_ending(const RunResult& run) {
    switch (run.ending) {
        case Ending::exited: return fmt::format("exit status {}", run.status);
        case Ending::signalled:
            if (sigabbrev_np(run.status) == nullptr) return fmt::format("signal {}", run.status);
            return fmt::format("{} (SIG{})", lowered(sigdescr_np(run.status)), sigabbrev_np(run.status));
        case Ending::out_of_time: return fmt::format("out of time after {}", format_duration(run.cpu));
        case Ending::stalled:
            return fmt::format("still asleep or waiting after {}", format_duration(run.wall));
        case Ending::out_of_memory:
            return fmt::format("out of memory, with {} in use", format_bytes(run.memory));
        case Ending::too_much_output: return "too much output";
        case Ending::too_many_tasks:
            return fmt::format("more than {} processes and threads", warden::max_tasks);
        case Ending::stopped: return "stopped by gauntlet";
        case Ending::not_started: break;
    }
    return "not started: " + std::generic_category().message(run.status);
}

}  // namespace gauntlet
