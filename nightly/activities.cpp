#include "nightly/activities.h"

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "grading/grader.h"
#include "nightly/step.h"

namespace gauntlet {
namespace {

void replay(StepContext& context) {
    const std::vector<Solver> programs = context.sound_solvers();
    if (!programs.empty())
        context.add(grade(context.build(programs), context.store,
                          saved_findings(context.store) + stored_tests(context.problem)),
                    Activity::replay);
}

void search_for_failures(StepContext& context, const std::vector<Solver>& programs, bool sanitize) {
    NightStep& step = context.step;
    step.is_last = programs.empty() || !context.problem.generates();
    if (step.is_last) return;

    ProblemResult result =
        stress(context.build(programs, sanitize), context.store, context.search_options()).problem();
    step.numbers = result.numbers_drawn;
    const bool is_fruitless =
        result.coverage.complete == 0 &&
        (context.plan.budget.cases || (result.coverage.partial == 0 && context.assignment.turn > 1));
    step.is_last = std::ranges::count(result.notices, Notice::Kind::cannot_fail, &Notice::kind) > 0 ||
                   (is_fruitless && result.findings.empty());
    // A package's own tests are its evidence. Inputs that were inferred from them come on top, however few.
    if (context.problem.package && context.problem.spec_is_guess) {
        result.notices.remove([](const Notice& notice) { return notice.subject == repeats_subject; });
        for (ProgramResult& program : result.programs) program.scores.begin()->second.is_exhaustive = true;
    }
    context.add(result, step.activity);
}

void run_checked_builds(StepContext& context) {
    const std::vector<Solver> programs = context.solvers([&](const Solver& solver) {
        return solver.is_flawless() && context.executor->has_variants(solver.source);
    });
    search_for_failures(context, programs, true);
    const Tests stored = saved_findings(context.store) + stored_tests(context.problem);
    if (programs.empty() || context.assignment.turn > 0 || stored.empty()) return;
    context.add(grade(context.build(programs, true), context.store, stored), Activity::checked);
}

void judge_at_full_size(StepContext& context) {
    const std::vector<Solver> solvers = context.sound_solvers();
    context.step.is_last = solvers.empty() || !context.generates_full_size();
    if (context.step.is_last) return;
    const Programs& programs = context.build(solvers);
    const ProblemResult result =
        grade(programs, context.store,
              small_tests(programs, context.step_seed()) + full_size_tests(programs, context.step_seed()));
    context.step.is_last = result.checks.empty();
    context.add(result, Activity::limits);
}

NightStep cut_short(NightStep step) {
    step.counts = step.is_last = step.is_fatal = false;
    step.numbers = step.result.cases = 0;
    for (ProgramResult& program : step.result.programs) {
        // After a fault of the machine the input may be unsaved, so the program must be tried again.
        std::erase_if(program.scores,
                      [&](const auto& cell) { return !cell.second.is_failure() || !step.trouble.empty(); });
        for (auto& [check, score] : program.scores) score.compared = score.test_cases = 0;
    }
    step.result.notices.remove([](const Notice& notice) {
        return notice.kind != Notice::Kind::warning && notice.kind != Notice::Kind::unsure;
    });
    return step;
}

void perform(StepContext& context) {
    switch (context.assignment.activity) {
        case Activity::replay: return replay(context);
        case Activity::stress: return search_for_failures(context, context.sound_solvers(), false);
        case Activity::faults: return catch_declared_faults(context);
        case Activity::checked: return run_checked_builds(context);
        case Activity::limits: return judge_at_full_size(context);
        case Activity::timing: return time_against_baseline(context);
        case Activity::hack: return hunt_slow_inputs(context);
    }
}

}  // namespace

NightStep take_step(const NightPlan& plan, const ShardLog& log, const Assignment& assignment,
                    const NightMachine& machine) {
    NightStep step{.problem = assignment.problem,
                   .activity = assignment.activity,
                   .first_number = assignment.first_number};
    const auto give_up = [&](Notice::Kind kind, const std::string& reason) {
        step.result.notices.add(abridged(reason), kind);
        step.is_fatal = true;
    };
    try {
        const Clock::time_point start = Clock::now();
        StepContext context(plan, log, assignment, machine, step);
        perform(context);
        step.spent = since(start) - context.time_compiling();
    } catch (const Interrupted&) {
        return cut_short(std::move(step));
    } catch (const UserError& error) {
        give_up(Notice::Kind::bad_problem, error.what());
    } catch (const JuryError& error) {
        give_up(Notice::Kind::jury_fault, std::string("JE: ") + error.what());
    } catch (const std::exception& error) {
        step.trouble = abridged(error.what());
    }
    return interrupted() || !step.trouble.empty() ? cut_short(std::move(step)) : step;
}

}  // namespace gauntlet
