#include "judge/worker.h"

#include "base/parallel.h"
#include "judge/passes.h"

namespace gauntlet {

void take_result(Run& run, RunResult& result, const Limits& limits) {
    run.verdict = verdict_of(result, limits);
    run.result = std::move(result);
    if (run.verdict != Verdict::ac) run.message = describe_ending(run.result);
}

namespace {

void take_ruling(Ruling ruling, const CheckerProgram& checker, Run& run) {
    run.compared = true;
    run.verdict = ruling.verdict;
    run.message = std::move(ruling.message);
    run.feedback = std::move(ruling.feedback);
    run.failed_jury = checker.name();
}

}  // namespace

std::vector<Run> Worker::run(const Executable& executable, std::span<const Task> tasks, const Limits& limits,
                             Isolation isolation) const {
    std::vector<Run> runs;
    if (programs.interactor() != nullptr) {
        runs.push_back(run_in_passes(*this, executable, tasks.front(), limits, isolation));
        return runs;
    }
    std::vector<Job> jobs;
    jobs.reserve(tasks.size());
    runs.reserve(tasks.size());
    for (const Task& task : tasks) jobs.push_back({task.given.text, task.given.program_arguments()});
    for (RunResult& result :
         programs.executor().run(index, executable, jobs, {limits, isolation, programs.problem().files}))
        take_result(runs.emplace_back(), result, limits);
    return runs;
}

void Worker::check(const Case& given, const std::string& answer, Run& run) const {
    run.compared = true;
    if (CheckerProgram* checker = programs.checker()) {
        take_ruling(checker->check(index, given, answer, run.result.output), *checker, run);
        return;
    }
    // An interactor that writes nothing for a checker has had the last word.
    if (programs.interactor() != nullptr && run.result.output.empty()) return;
    const bool has_own = given.settings && given.settings->comparison;
    run.difference = compare(has_own ? *given.settings->comparison : programs.problem().comparison, answer,
                             run.result.output);
    if (!run.difference) return;
    run.verdict = Verdict::wa;
    run.message =
        (programs.interactor() != nullptr ? "in what the interactor wrote, " : "") + run.difference->message;
}

void Worker::check_all(std::span<const Check> checks, Isolation isolation) const {
    CheckerProgram* checker = programs.checker();
    if (checker == nullptr || isolation != Isolation::fast) {
        for (const auto& [given, answer, run] : checks) check(given, answer, run);
        return;
    }
    std::vector<CheckerProgram::Question> questions;
    questions.reserve(checks.size());
    for (const auto& [given, answer, run] : checks) questions.push_back({given, answer, run.result.output});
    std::vector<Ruling> rulings = checker->check_quickly(index, questions);
    for (std::size_t at = 0; at < checks.size(); ++at)
        take_ruling(std::move(rulings[at]), *checker, checks[at].run);
}

std::vector<RunResult> Worker::run_tool(const Executable& tool, std::span<const Job> jobs,
                                        const std::function<bool(const RunResult&)>& is_fine) const {
    const Limits limits = programs.problem().jury_limits();
    Executor& executor = programs.executor();
    std::vector<RunResult> results = executor.run(
        index, tool, jobs, {limits, programs.options().fast_tools ? Isolation::fast : Isolation::fresh});
    for (std::size_t at = 0; at < results.size(); ++at) {
        if (results[at].fresh || is_fine(results[at])) continue;
        results[at] = std::move(executor.run(index, tool, jobs.subspan(at, 1), {limits}).front());
        if (is_fine(results[at])) executor.distrust(tool);
    }
    return results;
}

Workers::Workers(const Programs& programs) {
    while (workers_.size() < programs.executor().workers()) workers_.push_back({programs, workers_.size()});
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t, Worker&)>& body) {
    parallel_for(count, size(),
                 [&](std::size_t index, std::size_t worker) { body(index, workers_[worker]); });
}

void Workers::on_all(const std::function<void(Worker&)>& body) {
    run_workers(size(), [&](std::size_t worker) { body(workers_[worker]); });
}

Notices Workers::notices() const {
    Notices all = workers_.front().programs.problem().notices;
    for (const Worker& worker : workers_) all.add(worker.notices);
    return all;
}

}  // namespace gauntlet
