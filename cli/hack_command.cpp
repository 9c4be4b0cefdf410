#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "cli/usual_names.h"
#include "timing/hack.h"

namespace gauntlet {
namespace {

HackOptions hack_options_from(const Arguments& arguments) {
    constexpr Seconds endless{1e8};
    const StressOptions usual = stress_options_from(arguments);
    HackOptions options{.seed = usual.seed, .checks_answers = arguments.has("ref")};
    options.budget = usual.budget.time.value_or(usual.budget.cases ? endless : options.budget);
    options.most_inputs = usual.budget.cases.value_or(options.most_inputs);
    return options;
}

Status run_hack(const Arguments& typed) {
    // A brute force that is found by name can only say which inputs are outside the problem.
    const HackOptions options = hack_options_from(typed);
    const Arguments arguments = with_usual_names(typed, Finds::all);
    const Problem problem = problem_from(arguments);
    Session session(arguments, problem, Needs::time_limit,
                    problem.package ? Infer::if_vouched : Infer::always);
    session.choose_programs_to_time(arguments);
    return show(hack(session.build(), session.store, options), arguments);
}

}  // namespace

CommandInfo hack_command() {
    return {"hack",
            "[PROGRAM…]",
            "search for the valid input on which the program is slowest",
            {"hack sol.cpp --input 'int n in 1..2e5; int a[n] in 1..1e9'", "hack -p duel mine.cpp --for 30s"},
            {input_options(),
             answer_options(),
             {"Search", {"cases", "for", "seed", "jobs", "launch", "out"}},
             limit_options(),
             compiler_options({"no-checked-builds"})},
            run_hack};
}

}  // namespace gauntlet
