#include "runner/linux/fast/server_commands.h"

#include <algorithm>

#include "base/hash.h"
#include "base/places.h"
#include "base/progress.h"
#include "runner/linux/containment.h"
#include "runner/linux/fast/protocol.h"
#include "runner/linux/fast/relink.h"

namespace gauntlet::fast {
namespace {

constexpr const char* python_server =
#include "runner/linux/fast/python_server.inc"
    ;

// The kernel writes to a thread's rseq area at any time, which a snapshot has made read-only. The server
// takes this setting out again.
bool turn_off_rseq(Command& command) {
    const auto tunes_libc = [](const std::string& setting) { return setting.starts_with("GLIBC_TUNABLES="); };
    if (std::ranges::any_of(command.environment, tunes_libc)) return false;
    command.environment.insert(command.environment.begin(), "GLIBC_TUNABLES=glibc.pthread.rseq=0");
    return true;
}

ServerCommands for_python(const Executable& program, Command command) {
    if (command.words.back() != program.entry.folder / program.built_name) return {};
    command.words.insert(command.words.end() - 1, {"-c", python_server});
    ServerCommands commands = {{LaunchMode::fork, false, command}};
    const fs::path runtime = helpers_folder() / "libinterpreter_runtime.so";
    // PyPy writes machine code as it runs, which a snapshot does not hold.
    const bool is_pypy = fs::path(command.words.front()).filename().string().starts_with("pypy");
    if (is_pypy || !is_file(runtime) || !turn_off_rseq(command)) return commands;
    command.words.push_back(runtime);
    command.readable.push_back(runtime);
    commands.insert(commands.begin(), {LaunchMode::snapshot, true, std::move(command)});
    return commands;
}

ServerCommands for_c(const Executable& program, Command command, const BuildCache& cache, Sandbox& sandbox) {
    const std::string name = program.entry.folder / "program";
    if (command.words != std::vector{name} || !turn_off_rseq(command)) return {};
    const std::optional<CacheEntry> entry = relink(program, cache, sandbox);
    if (!entry) return {};
    command.readable.push_back(entry->folder);
    command.words = {entry->folder / "program", snapshot_flag, name};
    ServerCommands commands = {{LaunchMode::snapshot, true, command, *entry}};
    command.words[1] = fork_flag;
    commands.push_back({LaunchMode::fork, false, std::move(command), *entry});
    return commands;
}

// The classes of jvm/, compiled by the JDK that `java` belongs to.
std::optional<CacheEntry> jvm_server(const Command& java, const BuildCache& cache, Sandbox& sandbox) {
    const fs::path javac = real_path(java.words.front()).parent_path() / "javac";
    const fs::path sources = helpers_folder() / "jvm";
    if (!is_file(javac) || !is_folder(sources)) return std::nullopt;
    Command compile{.words = {javac, "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-d", "."},
                    .readable = java.readable,
                    .trust = Trust::compiler};
    compile.readable.push_back(sources);
    std::vector<std::string> parts = {javac, file_stamp(javac)};
    for (const fs::path& source : list_folder(sources)) {
        compile.words.push_back(source);
        parts.push_back(read_file(source));
    }
    const std::string key = hash_hex({parts.begin(), parts.end()});
    std::optional<CacheEntry> entry = cache.find(key);
    if (entry) return entry;
    show_progress("compiling the launcher for Java, once");
    sandbox.clear();
    if (run_compiler(compile, sandbox).succeeded()) entry = cache.store(key, sandbox.folder());
    sandbox.clear();
    return entry;
}

// For `java OPTION… -cp PATH CLASS` and `java OPTION… -jar JAR`.
ServerCommands for_jvm(Command command, const BuildCache& cache, Sandbox& sandbox) {
    std::vector<std::string>& words = command.words;
    if (words.size() < 3 || (words.end()[-3] != "-cp" && words.end()[-2] != "-jar")) return {};
    const std::optional<CacheEntry> entry = jvm_server(command, cache, sandbox);
    if (!entry) return {};
    // The optimising compiler costs more than it saves on classes that last for one run.
    words.insert(words.end() - (words.end()[-2] == "-jar" ? 2 : 3),
                 {"-XX:TieredStopAtLevel=1", "-XX:+IgnoreUnrecognizedVMOptions",
                  "--add-opens=java.base/java.io=ALL-UNNAMED", "-cp", entry->folder, "gauntlet.Server"});
    command.readable.push_back(entry->folder);
    constexpr Seconds longest_life{15};  // it takes seconds to reach its speed
    return {{LaunchMode::snapshot, false, std::move(command), *entry, longest_life}};
}

}  // namespace

ServerCommands server_commands(const Executable& program, LaunchMode mode, const BuildCache& cache,
                               Sandbox& sandbox) {
    if (mode == LaunchMode::plain || program.variant == Variant::checked ||
        !program.command.starting_files.empty())
        return {};
    Command command = program.command;
    command.trust = Trust::server;
    ServerCommands commands;
    if (program.family == Family::python) {
        commands = for_python(program, std::move(command));
    } else if (program.family == Family::c) {
        commands = for_c(program, std::move(command), cache, sandbox);
    } else if (fs::path(command.words.front()).filename() == "java" && mode != LaunchMode::fork) {
        commands = for_jvm(std::move(command), cache, sandbox);
    }
    std::erase_if(commands, [&](const ServerCommand& server) {
        return server.mode > mode || (server.takes_batches && !containment().seccomp);
    });
    return commands;
}

}  // namespace gauntlet::fast
