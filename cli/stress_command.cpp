#include "cli/attempt.h"
#include "cli/commands.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"

namespace gauntlet {
namespace {

Outcome run_stress(Attempt& attempt) {
    const Arguments& arguments = attempt.arguments();
    StressOptions options = stress_options_from(arguments);
    options.announce = attempt.announcer();
    Session session(arguments, problem_from(arguments), Needs::time_limit, Infer::always);
    session.choose_programs(arguments);
    require_inputs(session.problem);
    const Programs programs = session.build();
    attempt.recheck(programs, saved_findings(session.store) + stored_tests(session.problem));
    return stress(programs, session.store, options);
}

}  // namespace

CommandInfo stress_command() {
    return {"stress",
            "[PROGRAM…]",
            "run a program on generated inputs until it fails, then make that input small and explain the "
            "failure",
            {"stress sol.cpp --ref brute.py --input 'int n in 1..1e5; int a[n] in -1e9..1e9'",
             "stress sol.cpp --ref brute.cpp --gen gen.py", "stress -p coin-game --for 3s", "stress --watch"},
            {input_options(),
             answer_options(),
             {"Search", {"cases", "for", "shrink-for", "seed", "jobs", "launch", "out"}},
             {"While you edit", {"watch", "add-test"}},
             report_options(),
             limit_options(),
             build_options()},
            [](const Arguments& typed) { return attempt(typed, run_stress); }};
}

}  // namespace gauntlet
