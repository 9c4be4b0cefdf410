#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "timing/timing.h"

namespace gauntlet {
namespace {

std::vector<Solver> sound_solvers(const Problem& problem) {
    std::vector<Solver> solvers = problem.solvers;
    std::erase_if(solvers, std::not_fn(&Solver::is_flawless));
    if (solvers.empty()) throw UserError(fmt::format("{} lists no solver that should pass", problem.name));
    return solvers;
}

Status run_tour(const Arguments& arguments) {
    StressOptions options = stress_options_from(arguments);
    options.usual_time = Seconds(2);
    const Seconds time = options.budget.time.value_or(options.usual_time);
    Outcome tour{.command = Outcome::Command::tour, .seed = options.seed};
    for (const Problem& problem : problems_from(arguments)) {
        if (problem.package)
            throw UserError("tour takes problem folders; for a package, run gauntlet judge -p");
        tell(fmt::format("{}: comparing the solvers, then timing them on the largest inputs", problem.name));
        Session session(arguments, problem, Needs::time_limit);
        session.options.checked_builds = false;
        session.solvers = sound_solvers(problem);
        const Outcome compared = stress(session.build(), session.store, options);
        throw_if_interrupted();
        std::erase_if(session.solvers, [](const Solver& solver) { return solver.slow; });
        ProblemResult& result = tour.problems.emplace_back(
            time_programs(session.build(), session.store,
                          {.budget = 0.4 * time, .seed = options.seed, .explains = false})
                .problem());
        // So short a timing always has its warnings, and only the search's cases are counted.
        result.notices.remove([](const Notice& notice) { return notice.kind == Notice::Kind::warning; });
        for (ProgramResult& program : result.programs) program.scores.begin()->second.compared = 0;
        result.cases = 0;
        result.add(compared.problem());

        const auto faulty = std::ranges::find(problem.solvers, std::set{Verdict::wa},
                                              [](const Solver& solver) { return solver.expect.required; });
        if (tour.count_findings(true) > 0 || faulty == problem.solvers.end()) continue;
        session.solvers = {*faulty};
        result.add(stress(session.build(), session.store,
                          {.budget = options.budget,
                           .seed = options.seed,
                           .shrink_budget = Seconds(1),
                           .replays = false})
                       .problem());
    }
    throw_if_interrupted();
    return show(std::move(tour), arguments);
}

}  // namespace

CommandInfo tour_command() {
    return {"tour",
            "[PROBLEM…]",
            "compare and time the solvers of the built-in problems, and find the bug in a faulty one",
            {"tour", "tour duel --for 1s"},
            {{"Running", {"for", "seed", "jobs", "out", "config"}}},
            run_tour};
}

}  // namespace gauntlet
