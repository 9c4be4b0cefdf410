#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"

namespace gauntlet {
namespace {

Status run_stress(const Arguments& arguments) {
    StressOptions options = stress_options_from(arguments);
    std::string printed;
    options.announce = announcer(arguments, printed);
    Session session(arguments, problem_from(arguments), Needs::time_limit, Infer::always);
    session.choose_programs(arguments);
    require_inputs(session.problem);
    return show(stress(session.build(), session.store, options), arguments, printed);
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
