#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/text.h"
#include "nightly/outcomes.h"
#include "nightly/stage.h"
#include "timing/baseline.h"

namespace gauntlet {
namespace {

// Those that are meant to be fast enough on every input.
std::vector<Solver> contenders(const Stage& stage, bool with_slow) {
    return stage.solvers([&](const Solver& solver) {
        return solver.is_flawless() && solver.up_to.empty() && (with_slow || !solver.slow);
    });
}

// A baseline only ever gets faster, so that small slowdowns add up until they show.
void raise_baseline(const fs::path& folder, const Jury& jury, TimingOutcome outcome) {
    std::erase_if(outcome.programs, [](const ProgramTiming& program) {
        return program.baseline && program.baseline->ratio.high >= 1;
    });
    if (!outcome.programs.empty() && !interrupted()) save_baseline(folder, jury, outcome);
}

}  // namespace

void time_against_baseline(Stage& stage) {
    const std::vector<Solver> programs = contenders(stage, true);
    if (programs.empty() || (!stage.generates_full_size() && stage.problem().tests.empty())) return;
    const fs::path folder = stage.site().out / "baselines" / stage.store().folder().filename();
    Jury& jury = stage.convene(is_baseline(folder) ? with_baseline(programs, folder) : programs);
    TimingOptions options{.budget = *stage.assignment().budget.time, .seed = stage.step_seed()};
    if (!stage.generates_full_size()) options.tests = stored_tests(stage.problem());
    TimingOutcome outcome = time_programs(jury, stage.store(), options);
    ProblemRecord result = scores_of(outcome, name_of(Activity::timing));
    for (const ProgramTiming& program : outcome.programs) {
        if (!program.baseline || !program.baseline->slower) continue;
        result.complaints.push_back(
            {Standing::failed,
             printable(fmt::format("{} takes {:.2f} times as long as its baseline; to accept that, remove {}",
                                   program.program, program.baseline->ratio.value, display_path(folder)))});
    }
    stage.add(result, outcome.findings);
    raise_baseline(folder, jury, std::move(outcome));
}

void hunt_slow_inputs(Stage& stage) {
    const std::vector<Solver> programs = contenders(stage, false);
    stage.step().is_last = programs.empty() || !stage.generates_full_size();
    if (stage.step().is_last) return;
    const HackOutcome outcome =
        hack(stage.convene(programs), stage.store(),
             {.budget = *stage.assignment().budget.time, .seed = stage.step_seed(), .keeps_slowest = false});
    stage.step().is_last = outcome.cases == 0;
    stage.add(scores_of(outcome, name_of(Activity::hack)), outcome.findings);
}

}  // namespace gauntlet
