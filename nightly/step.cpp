#include "nightly/step.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "grading/open_problem.h"
#include "nightly/problems.h"

namespace gauntlet {

StepContext::StepContext(const NightPlan& night_plan, const ShardLog& log, const Assignment& given,
                         const NightMachine& on, NightStep& taken)
    : plan(night_plan),
      assignment(given),
      machine(on),
      step(taken),
      problem(load_planned(plan.problems[assignment.problem])),
      store(machine.out, problem),
      executor(machine.executor_for(problem)),
      shard_{log.shard - 1, plan.shards, assignment.first_number} {
    const Clock::time_point start = Clock::now();
    open_problem(problem, *executor, Needs::time_limit,
                 Infer::if_vouched);  // nobody is there to doubt a guess
    compiling_ += since(start);
    // A package's tests are meant to be enough, which a few samples are not.
    const bool are_tests_enough = problem.package || problem.tests.size() >= fewest_test_cases ||
                                  plan.skipped.contains(Activity::stress);
    if (!problem.generates())
        problem.notices.add(fmt::format("there is no input spec or generator, so only the stored tests ran{}",
                                        are_tests_enough ? "" : "; add one, or give --skip stress"),
                            are_tests_enough ? Notice::Kind::warning : Notice::Kind::not_done);
    for (const std::string& word : plan.build_options) problem.options.push_back({word});

    step.result = {.title = printable(problem.title), .limits = problem.limits};
    for (const Solver& solver :
         assignment.activity == Activity::replay ? problem.solvers : std::vector<Solver>())
        step.result.programs.push_back({printable(solver.source.name),
                                        solver.expect.sound() ? "" : solver.expect.text(), solver.reference});

    std::set<std::string> distrusted;
    for (const ProgramResult& program : progress_of(log, assignment.problem).programs) {
        for (const auto& [check, score] : program.scores) {
            // Undefined behaviour that did no harm leaves the plain build in the running.
            const bool is_checked = check == name_of(Activity::checked);
            if (!score.is_failure() || (is_checked && assignment.activity != Activity::checked)) continue;
            failed_.insert(program.name);
            if (!is_checked &&
                std::set{Verdict::wa, Verdict::differ, Verdict::ce, Verdict::re}.contains(score.verdict))
                distrusted.insert(program.name);
        }
    }
    // Or else one of them might be asked for the right answer.
    std::erase_if(problem.solvers,
                  [&](const Solver& solver) { return distrusted.contains(printable(solver.source.name)); });
}

std::vector<Solver> StepContext::solvers(const std::function<bool(const Solver&)>& wanted) const {
    std::vector<Solver> chosen = problem.solvers;
    std::erase_if(chosen, [&](const Solver& solver) {
        return !wanted(solver) || failed_.contains(printable(solver.source.name));
    });
    return chosen;
}

std::vector<Solver> StepContext::sound_solvers() const {
    return solvers([](const Solver& solver) { return solver.expect.sound(); });
}

const Programs& StepContext::build(const std::vector<Solver>& judged, bool sanitize) {
    const Clock::time_point start = Clock::now();
    Problem own = problem;
    if (sanitize) own.options.push_back({"--sanitize"});
    programs_.emplace(std::move(own), judged, *executor, build_options(sanitize));
    programs_->prepare_all();
    compiling_ += since(start);
    return *programs_;
}

StressOptions StepContext::search_options() const {
    return {assignment.budget, activity_seed(), shard_, machine.shrink_budget, false, Variant::hardened};
}

void StepContext::add(ProblemResult result, Activity column) {
    // A journal holds only text, and a resumed night must know its programs by the same names.
    for (ProgramResult& program : result.programs) {
        program.name = printable(program.name);
        program.scores = {{name_of(column), result.overall(program)}};
    }
    for (Finding& finding : result.findings) {
        finding.program = printable(finding.program);
        finding.check = name_of(column);
        for (Exhibit& exhibit : finding.exhibits)
            exhibit.passage = finding.unsaved ? exhibit.passage : exhibit.kept();
        for (Exhibit& exhibit : finding.guess) exhibit.passage = exhibit.kept();
        step.is_fatal |= finding.verdict == Verdict::je && finding.weight == Weight::proven;
    }
    result.checks = {name_of(column)};
    if (column != Activity::stress || assignment.activity != Activity::stress) result.cases = 0;

    // Whether enough was compared is for the whole night to say.
    const auto fault = std::ranges::find(result.notices, Notice::Kind::machine_fault, &Notice::kind);
    const std::string trouble = fault != result.notices.end() ? fault->text : "";
    result.notices.remove([](const Notice& notice) {
        return notice.kind == Notice::Kind::few_cases || notice.kind >= Notice::Kind::machine_fault;
    });
    step.result.add(result);
    if (!trouble.empty()) throw MachineError(trouble);
}

}  // namespace gauntlet
