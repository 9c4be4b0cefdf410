#include "cli/commands.h"
#include "cli/entry.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/setup.h"
#include "stress/input_shape.h"

namespace gauntlet {
namespace {

Standing run_stress(const Arguments& arguments) {
    const StressOptions options = stress_options_from(arguments);
    Entry entry = entry_from(arguments);
    infer_missing_spec(entry.problem, Guess::always);
    if (!entry.problem.generates() && entry.problem.has_unrun_validator)
        throw UserError(
            "the package's validator cannot be run, so nothing could tell whether a guessed input is valid; "
            "give --input or --validator");
    if (!entry.problem.generates()) {
        refuse_for_lack(entry.problem,
                        "there are no inputs to try; describe them with --input 'int n in 1..100; int a[n] "
                        "in 1..1e9', or give --gen or -p");
    }
    if (entry.problem.spec && entry.problem.spec->text().starts_with("# Drafted from"))
        entry.problem.notes.emplace_back(
            "the spec is still a draft, and may be far narrower than the statement; correct it, and remove "
            "its first line");
    Workshop workshop = workshop_from(arguments, entry.problem);
    Jury jury(entry.problem, entry.programs, workshop, jury_options_from(arguments));
    return show(stress(jury, FindingStore(out_folder_from(arguments), entry.problem), options), arguments);
}

}  // namespace

CommandInfo stress_command() {
    return {"stress",
            "[PROGRAM…]",
            "run on generated inputs until one fails; shrink that input and explain the failure",
            {"stress sol.cpp --ref brute.py --input 'int n in 1..1e5; int a[n] in -1e9..1e9'",
             "stress sol.cpp --ref brute.cpp --gen gen.py", "stress -p coin-game --for 3s"},
            {input_options(),
             answer_options(),
             {"Search", {"cases", "for", "shrink-for", "seed", "jobs", "launch", "out"}},
             report_options(),
             limit_options(),
             build_options()},
            run_stress};
}

}  // namespace gauntlet
