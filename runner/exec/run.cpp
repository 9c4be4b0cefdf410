#include "runner/exec/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/text.h"

namespace gauntlet {
namespace {

// Its locks and shared values are files in /dev/shm, and its managers listen on sockets.
bool was_refused_multiprocessing(std::string_view errors) {
    const auto says = [&](std::string_view text) { return errors.find(text) != std::string_view::npos; };
    constexpr std::string_view modules[] = {"synchronize", "heap", "shared_memory", "connection",
                                            "forkserver"};
    return says("PermissionError: [Errno 13]") && std::ranges::any_of(modules, [&](std::string_view name) {
               return says(fmt::format("/multiprocessing/{}.py", name));
           });
}

}  // namespace

void notice_refused_memory(const Command& command, RunResult& run) {
    const std::string& gave_up = command.out_of_memory_text;
    const auto ends_with_it = [&](std::string_view text) {
        constexpr std::size_t last_words = 300;
        return text.substr(text.size() - std::min(text.size(), last_words)).find(gave_up) !=
               std::string_view::npos;
    };
    const bool has_failed =
        run.ending == Ending::signalled || (run.ending == Ending::exited && run.status != 0);
    if (has_failed && !gave_up.empty() && (ends_with_it(run.output) || ends_with_it(run.errors)))
        run.ending = Ending::out_of_memory;
}

std::string describe_ending(const RunResult& run) {
    switch (run.ending) {
        case Ending::exited:
            if (run.status != 0 && was_refused_multiprocessing(run.errors))
                return fmt::format("exit status {}: gauntlet's containment does not allow multiprocessing",
                                   run.status);
            return fmt::format("exit status {}", run.status);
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
