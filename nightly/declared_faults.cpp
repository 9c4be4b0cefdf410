// The proof that a night can fail: each program that is known to be faulty must be caught afresh.
#include <algorithm>

#include "base/text.h"
#include "grading/grader.h"
#include "grading/package.h"
#include "nightly/step.h"

namespace gauntlet {
namespace {

// A declared fault is no news, so its input is kept only while that costs next to nothing.
constexpr std::size_t longest_input_kept = 1024;

void hunt(StepContext& context, std::vector<Solver> solvers, bool sanitize) {
    const Activity column = sanitize ? Activity::checked : Activity::stress;
    const auto expectation = [&](const Solver& solver) {
        return sanitize ? *solver.expect_sanitized : solver.expect;
    };
    const auto result_of = [&](const Solver& solver) -> ProgramResult& {
        return context.step.result.program(printable(solver.source.name));
    };
    for (const Solver& solver : solvers) {
        if (sanitize && solver.expect.sound())
            result_of(solver).expected = expectation(solver).text() + " with sanitizers";
    }

    if (!solvers.empty() && context.generates_full_size()) {
        StressOptions options = context.search_options();
        options.shard = {};
        options.seed = context.step_seed();
        options.shrink_budget = std::min(options.shrink_budget, Seconds(1));
        options.longest_declared_saved = longest_input_kept;
        ProblemResult result = stress(context.build(solvers, sanitize), context.store, options).problem();
        // One that the search has missed still gets the tests below.
        result.notices.remove(
            [](const Notice& notice) { return notice.kind == Notice::Kind::not_as_declared; });
        context.add(result, column);
        std::erase_if(solvers, [&](const Solver& solver) {
            const Score& score = result_of(solver).scores[name_of(column)];
            return score.is_failure() || expectation(solver).required.contains(score.verdict);
        });
    }
    if (solvers.empty() || context.step.is_fatal) return;

    const Programs& programs = context.build(solvers, sanitize);
    const Tests generated =
        context.generates_full_size() ? full_size_tests(programs, context.step_seed()) : Tests();
    context.add(grade(programs, context.store,
                      stored_tests(context.problem) + saved_findings(context.store) + generated),
                column);
}

}  // namespace

void catch_declared_faults(StepContext& context) {
    if (context.problem.package) {
        // A package says itself what each submission must get on which of its tests.
        Problem problem = context.problem;
        problem.solvers = context.solvers([](const Solver&) { return true; });
        return context.add(check_package(problem, *context.executor, context.build_options(), context.store),
                           Activity::limits);
    }
    hunt(context, context.solvers([](const Solver& solver) { return !solver.expect.sound(); }), false);
    if (context.plan.skipped.contains(Activity::checked) || context.step.is_fatal) return;
    hunt(context, context.solvers([](const Solver& solver) { return !solver.is_clean_under_sanitizers(); }),
         true);
}

}  // namespace gauntlet
