#include "cli/commands.h"
#include "cli/entry.h"
#include "cli/output.h"
#include "cli/setup.h"

namespace gauntlet {
namespace {

Standing run_shrink(const Arguments& arguments) {
    if (arguments.values("case").size() != 1)
        throw UserError(
            "shrink needs one failing input, named by --case: gauntlet shrink sol.cpp --case big.in");
    StressOptions options = stress_options_from(arguments);
    options.shrink_budget = options.budget.time.value_or(options.shrink_budget);
    Entry entry = entry_from(arguments);
    const PlannedTest failing = stored_tests(entry.problem).back();
    Workshop workshop = workshop_from(arguments, entry.problem);
    // The other tests stay, as examples of valid inputs where there is no spec.
    entry.problem.tests.pop_back();
    Jury jury(entry.problem, entry.programs, workshop, jury_options_from(arguments));
    return show(shrink_case(jury, FindingStore(out_folder_from(arguments), entry.problem), failing, options),
                arguments);
}

}  // namespace

CommandInfo shrink_command() {
    return {"shrink",
            "PROGRAM --case FILE",
            "minimise a failing input that you already have",
            {"shrink sol.cpp --ref brute.py --case big.in --input input.spec",
             "shrink sol.cpp --ref brute.py --case big.in"},
            {input_options(),
             answer_options(),
             {"Shrinking", {"for", "shrink-for", "seed", "jobs", "launch", "out"}},
             limit_options(),
             build_options()},
            run_shrink};
}

}  // namespace gauntlet
