// Running a program many times without starting it many times. docs/launching.md has the user's view.
//
// Theory of operation. A fresh process is the truth, and costs a millisecond. A *server* is the program,
// stopped after libc's or the interpreter's start-up and before the first instruction of its own:
//
//   fork      It forks for each run, and the child goes on (runtime/forks.cpp, fork_server.py).
//   snapshot  It runs the program in its own process, answers the system calls itself from a batch of inputs
//             in shared memory, and puts back the pages that were written (runtime/snapshot.cpp).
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

#include "runner/linux/fast/server.h"
#include "runner/linux/launcher.h"

namespace gauntlet::fast {

// How to start a program's servers.
struct ServerCommands {
    Command fork;
    std::optional<Command> snapshot;
    CacheEntry entry;  // keeps them from being evicted
};

// Nothing if the program can only be run in fresh processes. May link.
std::optional<ServerCommands> server_commands(const Executable& program, const BuildCache& cache,
                                              Sandbox& sandbox);

class FastLauncher : public Launcher {
public:
    FastLauncher(const Executable& program, ServerCommands commands, LaunchMode mode, Sandbox& sandbox);

    void run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) override;
    LaunchMode mode() const override { return mode_; }
    void distrust() override;

private:
    std::optional<Room> room_within(const Limits& limits) const;
    RunResult run_fresh(const Job& job, const Limits& limits);
    Setback run_fast(std::span<const Job> jobs, const Limits& limits, const Room& room,
                     std::vector<RunResult>& results);
    std::optional<RunResult> run_fast_alone(const Job& job, const Limits& limits, const Room& room);
    bool check_sample(std::span<const Job> jobs, const Limits& limits, const Room& room,
                      std::vector<RunResult>& results);

    PlainLauncher plain_;
    ServerCommands commands_;
    LaunchMode mode_;
    const Sandbox& sandbox_;
    std::unique_ptr<Server> server_;
    int fresh_runs_owed_;

    // The least that a fresh run has taken, which is about the cost of starting.
    struct StartUp {
        Seconds cpu;
        std::uint64_t memory;
    };
    std::optional<StartUp> start_up_;
    Seconds savings_{0};
    Seconds time_for_checks_{0};
    std::uint64_t checks_ = 0;
};

}  // namespace gauntlet::fast
