#include "runner/exec/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/text.h"

namespace gauntlet {
namespace {

const std::vector<std::string> sanitizer_texts = {": runtime error: ", "ERROR: AddressSanitizer"};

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

}  // namespace

std::vector<std::string> Command::alarms() const {
    return is_sanitized ? sanitizer_texts : dead_thread_texts;
}

void notice_reports(const Command& command, RunResult& run) {
    notice_refused_memory(command, run);
    const auto was_said = [&](const std::string& text) { return run.errors.find(text) != std::string::npos; };
    run.thread_died = run.succeeded() && std::ranges::any_of(command.dead_thread_texts, was_said);
    run.reported_undefined = command.is_sanitized && std::ranges::any_of(sanitizer_texts, was_said);
}

std::string_view name_of(LaunchMode mode) {
    constexpr std::string_view names[] = {"plain", "fork", "snapshot", "auto"};
    return names[static_cast<int>(mode)];
}

std::string describe_ending(const RunResult& run) {
    switch (run.ending) {
        case Ending::exited: return fmt::format("exit status {}", run.status);
        case Ending::signalled:
            if (sigabbrev_np(run.status) == nullptr) return fmt::format("signal {}", run.status);
            return fmt::format("{} (SIG{})", lowered(sigdescr_np(run.status)), sigabbrev_np(run.status));
        case Ending::out_of_time: return fmt::format("out of time after {}", format_duration(run.cpu));
        case Ending::stalled:
            return fmt::format("still sleeping or waiting after {}", format_duration(run.wall));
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
