#include "base/interrupt.h"
#include "nightly/step.h"
#include "timing/baseline.h"
#include "timing/hack.h"
#include "timing/timing.h"

namespace gauntlet {
namespace {

// Those that are meant to be fast enough on every input.
std::vector<Solver> full_solvers(const StepContext& context, bool with_slow) {
    return context.solvers([&](const Solver& solver) {
        return solver.is_flawless() && solver.up_to.empty() && (with_slow || !solver.slow);
    });
}

}  // namespace

void time_against_baseline(StepContext& context) {
    const std::vector<Solver> solvers = full_solvers(context, true);
    if (solvers.empty() || (!context.generates_full_size() && context.problem.tests.empty())) return;
    const fs::path folder = context.machine.out / "baselines" / context.store.folder().filename();
    const Programs& programs = context.build(is_baseline(folder) ? with_baseline(solvers, folder) : solvers);
    TimingOptions options{.budget = *context.assignment.budget.time, .seed = context.step_seed()};
    if (!context.generates_full_size()) options.tests = stored_tests(context.problem);
    ProblemResult result = time_programs(programs, context.store, options).problem();

    // A baseline only ever gets faster, so a slowdown that is in doubt tonight is still there to be seen
    // tomorrow.
    for (const Notice& notice : Notices(result.notices)) {
        if (notice.kind == Notice::Kind::slowdown)
            result.notices.add(notice.text + "; to accept that, remove " + display_path(folder), notice.kind,
                               notice.subject);
        if (notice.kind == Notice::Kind::unsure) result.notices.add(notice.text);
    }
    result.notices.remove([](const Notice& notice) { return notice.kind == Notice::Kind::unsure; });
    context.add(result, Activity::timing);
    std::erase_if(result.programs, [](const ProgramResult& program) {
        return program.speed.baseline && program.speed.baseline->ratio.high >= 1;
    });
    if (!interrupted()) save_baseline(folder, programs, result.programs);
}

void hunt_slow_inputs(StepContext& context) {
    const std::vector<Solver> solvers = full_solvers(context, false);
    context.step.is_last = solvers.empty() || !context.generates_full_size();
    if (context.step.is_last) return;
    const ProblemResult result =
        hack(context.build(solvers), context.store,
             {.budget = *context.assignment.budget.time, .seed = context.step_seed(), .keeps_slowest = false})
            .problem();
    context.step.is_last = result.cases == 0;
    context.add(result, Activity::hack);
}

}  // namespace gauntlet
