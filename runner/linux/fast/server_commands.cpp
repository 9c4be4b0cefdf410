#include <algorithm>

#include "runner/linux/containment.h"
#include "runner/linux/fast/fast_launcher.h"
#include "runner/linux/fast/relink.h"

namespace gauntlet::fast {
namespace {

constexpr const char* python_server =
#include "runner/linux/fast/fork_server.inc"
    ;

std::optional<ServerCommands> for_python(const Executable& program, Command command) {
    if (command.words.back() != program.entry.folder / program.built_name) return std::nullopt;
    command.words.insert(command.words.end() - 1, {"-c", python_server});
    return ServerCommands{std::move(command)};
}

std::optional<ServerCommands> for_c(const Executable& program, Command command, const BuildCache& cache,
                                    Sandbox& sandbox) {
    const std::string name = program.entry.folder / "program";
    const auto tunes_libc = [](const std::string& setting) { return setting.starts_with("GLIBC_TUNABLES="); };
    if (command.words != std::vector{name} || std::ranges::any_of(command.environment, tunes_libc))
        return std::nullopt;
    const std::optional<CacheEntry> entry = relink(program, cache, sandbox);
    if (!entry) return std::nullopt;
    command.readable.push_back(entry->folder);
    // The kernel writes to a thread's rseq area at any time, which a snapshot has made read-only.
    command.environment.insert(command.environment.begin(), "GLIBC_TUNABLES=glibc.pthread.rseq=0");
    command.words = {entry->folder / "program", fork_flag, name};
    ServerCommands commands{command, std::nullopt, *entry};
    command.words[1] = snapshot_flag;
    if (containment().seccomp) commands.snapshot = std::move(command);
    return commands;
}

}  // namespace

std::optional<ServerCommands> server_commands(const Executable& program, const BuildCache& cache,
                                              Sandbox& sandbox) {
    if (program.variant == Variant::checked) return std::nullopt;
    Command command = program.command;
    command.trust = Trust::server;
    if (program.family == Family::python) return for_python(program, std::move(command));
    if (program.family == Family::c) return for_c(program, std::move(command), cache, sandbox);
    return std::nullopt;
}

}  // namespace gauntlet::fast
