#include "base/error.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "cli/usual_names.h"
#include "grading/grader.h"
#include "grading/package.h"
#include "suite/audit/audit.h"
#include "suite/mutants/mutants.h"

namespace gauntlet {
namespace {

// One in a language without mutants will do for the rest of the audit.
Solver model_to_audit(const Session& session, bool is_named) {
    const std::vector<Solver>& solvers = session.problem.solvers;
    if (is_named) return *std::ranges::find_if(solvers, &Solver::reference);
    if (const Solver* best = model_of(session.problem, session.executor->compiler())) return *best;
    const auto other = std::ranges::find_if(
        solvers, [](const Solver& solver) { return solver.is_flawless() && solver.up_to.empty(); });
    if (other == solvers.end())
        throw UserError("there is no model solution that answers at every size; give one with --ref");
    return *other;
}

ProblemResult solvers_on_tests(const Session& session, bool has_named_model) {
    const Problem& problem = session.problem;
    if (problem.package && problem.has_own_inputs && !has_named_model)
        return check_package(problem, *session.executor, session.options, session.store);
    if (problem.solvers.size() < 2) return {};
    const Programs programs(problem, problem.solvers, *session.executor,
                            {.generators = false, .fast_tools = false});
    return grade(
        programs, session.store, stored_tests(problem),
        {.too_slow_margin = safe_excess,
         .may_time_out_again = [](const Program& program, const ProgramResult& row, const std::string&) {
             return program.expect.met_by(row.failures());
         }});
}

Status run_audit(const Arguments& typed) {
    const Arguments arguments = with_usual_names(typed, Finds::jury);
    const StressOptions search = stress_options_from(arguments);
    Session session(arguments, problem_from(arguments), Needs::time_limit, Infer::if_vouched);
    if (session.problem.tests.empty())
        refuse("there are no tests to audit; give --tests or -p", session.problem.notices);
    session.add_programs_to_problem(arguments);
    const Solver model = model_to_audit(session, arguments.has("ref"));
    const AuditOptions options{search.seed, search.budget, search.shrink_budget,
                               out_folder_from(arguments) / "audit" / session.store.folder().filename(),
                               arguments.has("ref") || model.slow};
    return show(audit(session.problem, model, *session.executor, session.store,
                      solvers_on_tests(session, arguments.has("ref")), options),
                arguments);
}

}  // namespace

CommandInfo audit_command() {
    return {
        "audit",
        "",
        "find wrong programs that pass your tests, and inputs that stop them",
        {"audit --tests tests --ref model.cpp --input input.spec", "audit -p package.zip --html audit.html"},
        {{"Inputs", {"problem", "tests", "input", "gen", "gen-args", "max", "validator"}},
         answer_options(),
         {"Search", {"cases", "for", "shrink-for", "seed", "jobs", "launch", "out"}},
         report_options(),
         limit_options(),
         compiler_options()},
        run_audit};
}

}  // namespace gauntlet
