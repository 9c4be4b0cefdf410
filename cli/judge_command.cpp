#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "grading/judge.h"
#include "grading/package.h"

namespace gauntlet {
namespace {

Status run_judge(const Arguments& arguments) {
    Problem problem = problem_from(arguments);
    if (problem.package && problem.has_own_inputs && arguments.operands().empty() && !arguments.has("ref")) {
        const Session session(arguments, std::move(problem), Needs::answers);
        return show({Outcome::Command::judge,
                     {check_package(session.problem, *session.executor, session.options, session.store)}},
                    arguments);
    }
    Session session(arguments, std::move(problem), Needs::time_limit);
    session.choose_programs(arguments);
    return show(judge(session.problem, session.solvers, *session.executor, session.options, session.store,
                      seed_from(arguments)),
                arguments);
}

}  // namespace

CommandInfo judge_command() {
    return {"judge",
            "[PROGRAM…]",
            "one verdict for each program and test: samples, saved findings, edge and largest cases",
            {"judge -p duel mine.cpp theirs.py", "judge sol.cpp --tests tests --time-limit 2s",
             "judge sol.cpp --ref brute.py --case big.in", "judge -p package.zip"},
            {input_options(),
             answer_options(),
             {"Running", {"seed", "jobs", "launch", "out"}},
             report_options(),
             limit_options(),
             build_options()},
            run_judge};
}

}  // namespace gauntlet
