#include "runner/linux/process_state.h"

#include <fmt/core.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "base/text.h"
#include "runner/linux/warden/folder_entries.h"

namespace gauntlet {
namespace {

std::vector<std::string> tasks_of(int process) {
    return warden::entry_names(AT_FDCWD, fmt::format("/proc/{}/task", process).c_str());
}

std::optional<std::string> task_fact(int process, const std::string& task, const char* name) {
    const std::string path = fmt::format("/proc/{}/task/{}/{}", process, task, name);
    std::string text;
    if (!read_all(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).get(), text)) return std::nullopt;
    return text;
}

bool reads_input(const std::string& call) {
    return call.starts_with(fmt::format("{} 0x0 ", SYS_read));
}

void add_calls(int process, std::vector<std::string>& calls) {
    for (const std::string& task : tasks_of(process)) {
        calls.push_back(task_fact(process, task, "syscall").value_or(""));
        for (const std::string& child : split_words(task_fact(process, task, "children").value_or("")))
            add_calls(std::stoi(child), calls);
    }
}

}  // namespace

bool is_asleep(int process) {
    const std::vector<std::string> tasks = tasks_of(process);
    return !tasks.empty() && std::ranges::all_of(tasks, [&](const std::string& task) {
        const std::string stat = task_fact(process, task, "stat").value_or("");
        const std::size_t name_end = stat.rfind(") ");
        return name_end != std::string::npos && stat[name_end + 2] == 'S';
    });
}

bool is_blocked_on_input(int process) {
    const auto fact = [&](const char* name) { return task_fact(process, std::to_string(process), name); };
    if (!reads_input(fact("syscall").value_or(""))) return false;
    const std::string status = fact("status").value_or("");
    const std::size_t handlers = status.find("\nSigCgt:");
    if (handlers == std::string::npos || status.find("\nThreads:\t1\n") == std::string::npos) return false;
    // Shells and interpreters handle these two unasked.
    constexpr std::uint64_t harmless = 1U << (SIGINT - 1U) | 1U << (SIGCHLD - 1U);
    const std::uint64_t handled = std::strtoull(&status[handlers + sizeof "SigCgt:"], nullptr, 16);
    return (handled & ~harmless) == 0 && fact("children") == "";
}

bool is_napping(int process) {
    std::vector<std::string> calls;
    add_calls(process, calls);
    const auto naps = [](const std::string& call) {
        return call.starts_with(fmt::format("{} ", SYS_clock_nanosleep));
    };
    return std::ranges::any_of(calls, naps) && std::ranges::none_of(calls, reads_input);
}

}  // namespace gauntlet
