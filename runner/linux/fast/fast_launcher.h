// Running a program many times without starting it many times. docs/launching.md has the user's view.
//
// Theory of operation. A fresh process is the truth, and costs a millisecond. A *server* is the program,
// stopped after libc's or the interpreter's start-up and before the first instruction of its own:
//
//   fork      It forks for each run, and the child goes on (runtime/linked/forks.cpp, python_server.py).
//   snapshot  It runs the program in its own process, answers the system calls itself from a batch of inputs
//             in shared memory, and puts back the pages that were written (runtime/snapshot.cpp).
//             A JVM gets the same effect from a new class loader for each run (jvm/).
//
// A server only ever vouches for a run that exits far inside every limit. Any other run is a *setback*, and
// is repeated in a fresh process, whose result is the one given. Four rules stand on top of that:
//
//   - If the fresh process exits normally where the server crashed or met something that it cannot undo,
//     the program falls to the next safer mode for good: snapshot, fork, plain.
//   - A sample of the server's results is compared with fresh processes, and a difference is a fall too.
//   - A program that turns addresses into numbers starts with a few hundred fresh runs.
//   - Setbacks may waste what the server has saved, and a tenth of the time of fresh runs. Beyond that, runs
//     are fresh until the debt is paid. So a stretch of crashes or time-outs is neither slow nor a fall.
#pragma once

#include <optional>

#include "runner/linux/fast/account.h"
#include "runner/linux/fast/server_commands.h"
#include "runner/linux/launcher.h"

namespace gauntlet::fast {

class FastLauncher : public Launcher {
public:
    FastLauncher(const Executable& program, ServerCommands commands, Sandbox& sandbox);

    void run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) override;
    LaunchMode mode() const override {
        return commands_.empty() ? LaunchMode::plain : commands_.front().mode;
    }

private:
    void fall();
    RunResult run_fresh(const Job& job, const Limits& limits);
    Setback run_fast(std::span<const Job> jobs, const Limits& limits, const Room& room,
                     std::vector<RunResult>& results);
    std::optional<RunResult> run_fast_alone(const Job& job, const Limits& limits, const Room& room);
    bool check_sample(std::span<const Job> jobs, const Limits& limits, const Room& room,
                      std::vector<RunResult>& results);

    PlainLauncher plain_;
    ServerCommands commands_;  // those that are still trusted
    const Sandbox& sandbox_;
    std::unique_ptr<Server> server_;
    Account account_;
    std::uint64_t checks_ = 0;
};

}  // namespace gauntlet::fast
