#include <algorithm>

#include "cli/commands.h"
#include "cli/entry.h"
#include "cli/output.h"
#include "cli/setup.h"
#include "stress/input_shape.h"

namespace gauntlet {
namespace {

HackOptions hack_options_from(const Arguments& arguments) {
    constexpr Seconds endless{1e8};
    const StressOptions usual = stress_options_from(arguments);
    HackOptions options{.seed = usual.seed};
    options.budget = usual.budget.time.value_or(usual.budget.cases ? endless : options.budget);
    options.most_inputs = usual.budget.cases.value_or(options.most_inputs);
    return options;
}

Standing run_hack(const Arguments& arguments) {
    const HackOptions options = hack_options_from(arguments);
    Entry entry = entry_for_timing(arguments);
    infer_missing_spec(entry.problem, entry.problem.package ? Guess::if_vouched : Guess::always);
    Workshop workshop = workshop_from(arguments, entry.problem);
    Jury jury(entry.problem, entry.programs, workshop, jury_options_from(arguments));
    const HackOutcome outcome = hack(jury, FindingStore(out_folder_from(arguments), entry.problem), options);
    print_result(outcome, arguments);
    return outcome.standing;
}

}  // namespace

CommandInfo hack_command() {
    return {"hack",
            "PROGRAM",
            "search for the valid input on which the program is slowest",
            {"hack sol.cpp --input 'int n in 1..2e5; int a[n] in 1..1e9'", "hack -p duel mine.cpp --for 30s"},
            {input_options(),
             answer_options(),
             {"Search", {"cases", "for", "seed", "jobs", "launch", "out"}},
             limit_options(),
             {"Builds", {"lang", "std", "flags", "config", "no-checked-builds"}}},
            run_hack};
}

}  // namespace gauntlet
