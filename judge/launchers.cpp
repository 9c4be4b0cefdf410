#include "judge/launchers.h"

#include <algorithm>

namespace gauntlet {

// Generators and validators use the standard streams even where solutions do not.
FileIo Launchers::files_of(const Executable& program) const {
    const auto is_it = [&](const Executable& other) { return &other == &program; };
    const bool is_jurys =
        std::ranges::any_of(jury_.validators(), is_it) || std::ranges::any_of(jury_.generators(), is_it);
    return is_jurys ? FileIo() : jury_.problem().files;
}

Launcher& Launchers::of(const Executable& program) {
    std::unique_ptr<Launcher>& launcher = launchers_[&program];
    Workshop& workshop = jury_.workshop();
    if (jury_.is_kept_plain(program) && (!launcher || launcher->mode() != LaunchMode::plain))
        launcher = std::make_unique<PlainLauncher>(program, workshop.sandbox(worker_), files_of(program));
    if (!launcher)
        launcher = make_launcher(program, jury_.options().launch, files_of(program), workshop.compiler(),
                                 workshop.sandbox(worker_));
    return *launcher;
}

RunResult Launchers::run_fresh(const Executable& program, const Job& job, const Limits& limits) {
    return PlainLauncher(program, jury_.workshop().sandbox(worker_), files_of(program)).run_one(job, limits);
}

std::vector<RunResult> Launchers::run_quickly(const Executable& program, std::span<const Job> jobs,
                                              const Limits& limits) {
    // A batch is sized for quick runs. If they turn out slow, the caller gets the chance to think again.
    constexpr Seconds longest_batch{0.25};
    Launcher& launcher = of(program);
    std::vector<RunResult> results;
    results.reserve(jobs.size());
    const Clock::time_point start = Clock::now();
    while (results.size() < jobs.size()) {
        const auto lock = jury_.workshop().beside_others();
        launcher.run(jobs.subspan(results.size()), limits, results);
        if (results.back().ending != Ending::exited || since(start) > longest_batch) break;
    }
    return results;
}

std::vector<RunResult> Launchers::run_confirmed(const Executable& program, std::span<const Job> jobs,
                                                const std::function<bool(const RunResult&)>& is_fine) {
    const Limits limits = jury_limits(jury_.problem().limits);
    std::vector<RunResult> runs = run_quickly(program, jobs, limits);
    for (std::size_t at = 0; at < runs.size(); ++at) {
        if (runs[at].fresh || is_fine(runs[at])) continue;
        const auto lock = jury_.workshop().beside_others();
        runs[at] = run_fresh(program, jobs[at], limits);
        if (is_fine(runs[at])) of(program).distrust();
    }
    return runs;
}

}  // namespace gauntlet
