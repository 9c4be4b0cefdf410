// Running one program on many inputs. How it is started never changes a verdict.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runner/build/compiler.h"

namespace gauntlet {

// Belongs to one thread at a time.
class Launcher {
public:
    virtual ~Launcher() = default;

    // Runs the first of `jobs`, and as many of the next as it likes, and appends a result for each. A run
    // that does not end by exiting, within the limits, is a fresh process's, and is the last of the call.
    virtual void run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) = 0;

    // How the program is being started by now.
    virtual LaunchMode mode() const = 0;
};

// Each run in a fresh process, in an empty scratch folder.
class PlainLauncher : public Launcher {
public:
    PlainLauncher(const Executable& program, Sandbox& sandbox, FileIo files = {})
        : program_(program), sandbox_(sandbox), files_(std::move(files)) {}

    RunResult run_one(const Job& job, const Limits& limits);
    void run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) override;
    LaunchMode mode() const override { return LaunchMode::plain; }

private:
    const Executable& program_;
    Sandbox& sandbox_;
    FileIo files_;
};

// The fastest launcher up to `mode` that suits the program. May compile. It borrows `sandbox` during its
// calls, and all the arguments must outlive it.
std::unique_ptr<Launcher> make_launcher(const Executable& program, LaunchMode mode, const Compiler& compiler,
                                        Sandbox& sandbox);

}  // namespace gauntlet
