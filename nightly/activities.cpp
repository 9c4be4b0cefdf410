#include "nightly/activities.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "nightly/outcomes.h"
#include "nightly/stage.h"

namespace gauntlet {
namespace {

void append(std::vector<PlannedTest>& tests, std::vector<PlannedTest> more) {
    std::ranges::move(more, std::back_inserter(tests));
}

void replay(Stage& stage) {
    const std::vector<Solver> programs = stage.sound_solvers();
    if (programs.empty()) return;
    std::vector<PlannedTest> tests = saved_findings(stage.store());
    append(tests, stored_tests(stage.problem()));
    const Scoreboard board = judge_all(stage.convene(programs), tests, stage.store());
    ProblemRecord result = scores_of(board, name_of(Activity::replay));
    for (std::size_t column = 0; column < board.tests.size(); ++column) {
        const bool is_unchecked = std::ranges::any_of(
            board.rows, [&](const Row& row) { return row.cells[column] && row.cells[column]->unchecked; });
        if (is_unchecked && std::ranges::find(tests, board.tests[column], &PlannedTest::name)->needs_answer)
            result.complaints.push_back(
                {Standing::unproven, printable(board.tests[column]) + " has no answer"});
    }
    stage.add(result, board.findings);
}

void search_for_failures(Stage& stage, const std::vector<Solver>& programs, bool sanitize) {
    NightStep& step = stage.step();
    step.is_last = programs.empty() || !stage.problem().generates();
    if (step.is_last) return;
    const StressOutcome outcome =
        stress(stage.convene(programs, sanitize), stage.store(), stage.search_options());
    ProblemRecord result = scores_of(outcome, name_of(step.activity));
    if (!sanitize) result.cases = outcome.coverage.complete;
    // Such as a generator that ignores its seed. Whether a program was compared at all is for the whole night
    // to say.
    if (outcome.standing == Standing::unproven &&
        std::ranges::all_of(outcome.programs, &ProgramOutcome::compared)) {
        for (const std::string& objection : outcome.objections)
            result.complaints.push_back({Standing::unproven, abridged(objection)});
    }
    step.numbers = outcome.numbers_drawn;
    const bool is_fruitless =
        outcome.coverage.complete == 0 &&
        (stage.plan().budget.cases || (outcome.coverage.partial == 0 && stage.assignment().turn > 1));
    step.is_last = !result.complaints.empty() || (is_fruitless && outcome.findings.empty());
    stage.add(result, outcome.findings);
}

void run_checked_builds(Stage& stage) {
    const std::vector<Solver> programs = stage.solvers([&](const Solver& solver) {
        return solver.is_flawless() && stage.workshop().compiler().has_checked_build(solver.source);
    });
    search_for_failures(stage, programs, true);
    if (programs.empty() || stage.problem().generates() || stage.problem().tests.empty()) return;
    const Scoreboard board =
        judge_all(stage.convene(programs, true), stored_tests(stage.problem()), stage.store());
    stage.add(scores_of(board, name_of(Activity::checked)), board.findings);
}

void hold_to_limits(Stage& stage) {
    const std::vector<Solver> programs = stage.sound_solvers();
    stage.step().is_last = programs.empty() || !stage.generates_full_size();
    if (stage.step().is_last) return;
    Jury& jury = stage.convene(programs);
    std::vector<PlannedTest> tests = full_size_tests(jury, stage.step_seed());
    append(tests, small_tests(jury, stage.step_seed()));
    const Scoreboard board = judge_all(jury, tests, stage.store());
    stage.step().is_last = board.tests.empty();
    stage.add(scores_of(board, name_of(Activity::limits)), board.findings);
}

NightStep cut_short(NightStep step) {
    step.counts = step.is_last = step.is_fatal = false;
    step.numbers = step.result.cases = 0;
    for (ProgramRecord& program : step.result.programs) {
        // After a fault of the machine the input may be unsaved, so the program must be tried again.
        std::erase_if(program.scores,
                      [&](const Score& score) { return !score.is_failure() || !step.trouble.empty(); });
        for (Score& score : program.scores) score.compared = 0;
    }
    step.result.complaints.clear();
    return step;
}

void perform(Stage& stage) {
    switch (stage.assignment().activity) {
        case Activity::replay: return replay(stage);
        case Activity::stress: return search_for_failures(stage, stage.sound_solvers(), false);
        case Activity::faults: return catch_declared_faults(stage);
        case Activity::checked: return run_checked_builds(stage);
        case Activity::limits: return hold_to_limits(stage);
        case Activity::timing: return time_against_baseline(stage);
        case Activity::hack: return hunt_slow_inputs(stage);
    }
}

}  // namespace

NightStep take_step(const NightPlan& plan, const ShardLog& log, const Assignment& assignment,
                    const NightSite& site) {
    NightStep step{.problem = assignment.problem,
                   .activity = assignment.activity,
                   .first_number = assignment.first_number};
    const auto give_up = [&](Standing standing, const std::string& reason) {
        step.result.complaints.push_back({standing, abridged(reason)});
        step.is_fatal = true;
    };
    try {
        const Clock::time_point start = Clock::now();
        Stage stage(plan, log, assignment, site, step);
        perform(stage);
        step.spent = since(start) - stage.time_compiling();
    } catch (const Interrupted&) {
        return cut_short(std::move(step));
    } catch (const UserError& error) {
        give_up(Standing::unproven, error.what());
    } catch (const JuryError& error) {
        give_up(Standing::broken, std::string("JE: ") + error.what());
    } catch (const std::exception& error) {
        step.trouble = abridged(error.what());
    }
    return interrupted() || !step.trouble.empty() ? cut_short(std::move(step)) : step;
}

}  // namespace gauntlet
