#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/interrupt.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/setup.h"
#include "report/tour.h"

namespace gauntlet {
namespace {

constexpr Seconds usual_time{3};

std::vector<Solver> sound_solvers(const Problem& problem) {
    std::vector<Solver> solvers = problem.solvers;
    std::erase_if(solvers, std::not_fn(&Solver::is_flawless));
    if (solvers.empty()) throw UserError(fmt::format("{} lists no solver that should pass", problem.name));
    return solvers;
}

Standing run_tour(const Arguments& arguments) {
    StressOptions options = stress_options_from(arguments);
    options.budget.time = options.budget.time.value_or(usual_time);
    const JuryOptions quickly{.checked_builds = false};
    Tour tour;
    for (const Problem& problem : problems_from(arguments)) {
        if (problem.package)
            throw UserError("tour takes problem folders; for a package, run gauntlet judge -p");
        tell(fmt::format("{}: comparing the solvers, then timing them on the largest inputs", problem.name));
        const FindingStore store(out_folder_from(arguments), problem);
        Workshop workshop = workshop_from(arguments, problem);
        Jury jury(problem, sound_solvers(problem), workshop, quickly);
        tour.stops.push_back({stress(jury, store, options)});
        throw_if_interrupted();
        tour.stops.back().largest = time_programs(
            jury, store, {.budget = 0.5 * *options.budget.time, .seed = options.seed, .explains = false});

        const auto faulty = std::ranges::find(problem.solvers, std::set{Verdict::wa},
                                              [](const Solver& solver) { return solver.expect.required; });
        if (tour.caught || faulty == problem.solvers.end()) continue;
        Jury trial(problem, {*faulty}, workshop, quickly);
        tour.caught = stress(
            trial, store,
            {.budget = options.budget, .seed = options.seed, .shrink_budget = Seconds(1), .replays = false});
    }
    throw_if_interrupted();
    print_result(tour, arguments);
    return tour.standing();
}

}  // namespace

CommandInfo tour_command() {
    return {"tour",
            "[PROBLEM…]",
            "compare and time the solvers of the built-in problems, and catch a faulty one",
            {"tour", "tour duel --for 1s"},
            {{"Running", {"for", "seed", "jobs", "out", "config"}}},
            run_tour};
}

}  // namespace gauntlet
