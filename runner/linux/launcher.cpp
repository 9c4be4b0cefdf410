#include "runner/linux/launcher.h"

#include "runner/linux/fast/fast_launcher.h"

namespace gauntlet {

RunResult PlainLauncher::run_one(const Job& job, const Limits& limits) {
    sandbox_.clear();
    if (!files_.input.empty()) sandbox_.put(files_.input, job.input);
    RunResult result = sandbox_.run(program_.command, job, limits);
    if (!files_.output.empty()) result.output = sandbox_.get(files_.output, limits.output).value_or("");
    return result;
}

void PlainLauncher::run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) {
    results.push_back(run_one(jobs.front(), limits));
}

std::unique_ptr<Launcher> make_launcher(const Executable& program, LaunchMode mode, const Compiler& compiler,
                                        Sandbox& sandbox) {
    fast::ServerCommands commands = fast::server_commands(program, mode, compiler.cache(), sandbox);
    if (commands.empty()) return std::make_unique<PlainLauncher>(program, sandbox);
    return std::make_unique<fast::FastLauncher>(program, std::move(commands), sandbox);
}

}  // namespace gauntlet
