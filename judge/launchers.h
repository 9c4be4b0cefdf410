// One worker's way of running the jury's programs and the entrants.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "judge/jury.h"

namespace gauntlet {

class Launchers {
public:
    Launchers(const Jury& jury, std::size_t worker) : jury_(jury), worker_(worker) {}

    Launcher& of(const Executable& program);

    // The caller holds one of the workshop's locks.
    RunResult run_fresh(const Executable& program, const Job& job, const Limits& limits);

    // Runs the jobs in the fastest way, up to the first that is cut short or crashes.
    std::vector<RunResult> run_quickly(const Executable& program, std::span<const Job> jobs,
                                       const Limits& limits);

    // For a generator or a validator. What `is_fine` does not like is run again in a fresh process, and that
    // result stands.
    std::vector<RunResult> run_confirmed(const Executable& program, std::span<const Job> jobs,
                                         const std::function<bool(const RunResult&)>& is_fine);

private:
    FileIo files_of(const Executable& program) const;

    const Jury& jury_;
    std::size_t worker_;
    std::map<const Executable*, std::unique_ptr<Launcher>> launchers_;
};

}  // namespace gauntlet
