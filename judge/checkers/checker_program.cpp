#include "judge/checkers/checker_program.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace gauntlet {
namespace {

constexpr int kattis_right = 42;
constexpr int kattis_wrong = 43;
constexpr std::size_t longest_message = 2000;
constexpr std::string_view nonsense = "-987654321 is no answer\n";

// Python and Java exit with 1 on any exception, which is also testlib's "wrong". A failed assertion is the
// usual way for a short checker to reject; any other exception is a crash.
bool has_crashed(const RunResult& run) {
    const std::string_view errors = run.errors;
    const bool has_trace = errors.find("Traceback (most recent call last)") != std::string_view::npos ||
                           errors.find("Exception in thread \"") != std::string_view::npos;
    return (has_trace && errors.find("AssertionError") == std::string_view::npos) || is_broken_script(run);
}

// For a program that crashes on the trial call, as one that is given no output may.
bool names_kattis_statuses(std::string_view source) {
    return std::ranges::any_of(split_lines(source), [](std::string_view line) {
        const auto has = [&](std::string_view word) { return line.find(word) != std::string_view::npos; };
        return has("exit(42") || has("exit(43") || has("return 43;") || has("42, 43") ||
               (has("exit") && has(" 42") && has(" 43"));
    });
}

Verdict verdict_by(Convention style, const RunResult& run) {
    if (run.ending != Ending::exited) return Verdict::je;
    if (run.thread_died) return has_crashed(run) || style == Convention::kattis ? Verdict::je : Verdict::wa;
    if (style == Convention::kattis)
        return run.status == kattis_right   ? Verdict::ac
               : run.status == kattis_wrong ? Verdict::wa
                                            : Verdict::je;
    constexpr int rejections[] = {1, 2, 4, 7, 8};  // 7 is a part of the points, and so not all
    if (run.status == 0) return Verdict::ac;
    return std::ranges::count(rejections, run.status) > 0 && !has_crashed(run) ? Verdict::wa : Verdict::je;
}

}  // namespace

bool is_broken_script(const RunResult& run) {
    constexpr std::string_view signs[] = {"\nNameError: ", "\nModuleNotFoundError: ", "\nImportError: ",
                                          ": Syntax error: ", ": syntax error near "};
    return std::ranges::any_of(
        signs, [&](std::string_view sign) { return run.errors.find(sign) != std::string_view::npos; });
}

Limits jury_limits(const Limits& limits) {
    return {std::max(Seconds(5), 2 * limits.time), std::max(1024 * mebibyte, limits.memory),
            std::max(256 * mebibyte, limits.output)};
}

CheckerProgram::CheckerProgram(const JuryProgram& given, Executable executable, const Limits& limits,
                               Executor& executor)
    : executable_(std::move(executable)),
      arguments_(given.arguments),
      limits_(jury_limits(limits)),
      executor_(executor),
      convention_(given.convention),
      is_guessed_(given.convention == Convention::unknown) {}

// Only a Kattis program exits with 42 or 43, so the first call is a trial in that convention.
Convention CheckerProgram::convention(std::size_t worker, const Case& given, std::string_view answer) {
    const std::lock_guard lock(mutex_);
    if (convention_ != Convention::unknown) return convention_;
    const Job job = job_for(Convention::kattis, given, answer, answer);
    const RunResult trial =
        executor_.run(worker, executable_, {&job, 1}, {limits_.with_time(Seconds(2))}).front();
    const bool is_kattis = verdict_by(Convention::kattis, trial) != Verdict::je ||
                           names_kattis_statuses(read_file(executable_.source.path));
    convention_ = is_kattis ? Convention::kattis : Convention::testlib;
    return convention_;
}

Job CheckerProgram::job_for(Convention style, const Case& given, std::string_view answer,
                            std::string_view output) const {
    const std::string folder(Job::folder);
    Job job{output,
            {folder + "input", folder + "answer", folder},
            {{"input", given.text}, {"answer", answer}},
            {kattis_message_file, kattis_score_file, kattis_share_file}};
    if (style == Convention::testlib) {
        job = {"", {folder + "input", folder + "output", folder + "answer"}, std::move(job.files)};
        job.files.emplace_back("output", output);
    }
    const std::vector<std::string>& more =
        given.settings && given.settings->checker_arguments ? *given.settings->checker_arguments : arguments_;
    job.arguments.insert(job.arguments.end(), more.begin(), more.end());
    return job;
}

Ruling CheckerProgram::ruling_of(Convention style, const RunResult& run, const Case& given) const {
    Ruling ruling{verdict_by(style, run)};
    if (ruling.verdict != Verdict::ac) {
        std::string said = run.files.contains(kattis_message_file) ? run.files.at(kattis_message_file) : "";
        if (trimmed(said).empty())
            said = executable_.with_own_paths(run.errors.empty() ? run.output : run.errors);
        said = shortened(trimmed(said), longest_message);
        if (ruling.verdict == Verdict::je)
            return {Verdict::je, fmt::format("{}, called in {}'s way: {}{}{}", name(),
                                             style == Convention::kattis ? "Kattis" : "testlib",
                                             describe_ending(run), said.empty() ? "" : "\n", said)};
        ruling.message = said.empty() ? "rejected by " + name() : said;
    }
    if (given.settings && style == Convention::kattis) read_kattis_feedback(run, name(), ruling);
    if (given.settings && style == Convention::testlib) read_testlib_points(run, *given.settings, ruling);
    return ruling;
}

Ruling CheckerProgram::run_on(std::size_t worker, const Case& given, std::string_view answer,
                              std::string_view output) {
    const Convention style = convention(worker, given, answer);
    const Job job = job_for(style, given, answer, output);
    return ruling_of(style, executor_.run(worker, executable_, {&job, 1}, {limits_}).front(), given);
}

// Some inputs may allow any output, so nonsense is tried on several before the checker counts as lax.
Ruling CheckerProgram::check(std::size_t worker, const Case& given, std::string_view answer,
                             std::string_view output) {
    Ruling ruling = run_on(worker, given, answer, output);
    NonsenseTrials& trials = trials_[!answer.empty()];
    if (ruling.verdict != Verdict::ac) trials.has_rejected = true;
    if (trials.are_over()) return ruling;
    const Ruling on_nonsense = run_on(worker, given, answer, nonsense);
    if (on_nonsense.verdict != Verdict::ac || on_nonsense.feedback.score != ruling.feedback.score ||
        on_nonsense.feedback.share != ruling.feedback.share)
        trials.has_rejected = true;
    ++trials.tried;
    return ruling;
}

std::vector<Ruling> CheckerProgram::check_quickly(std::size_t worker, std::span<const Question> questions) {
    std::vector<Ruling> rulings;
    rulings.reserve(questions.size());
    std::vector<Job> jobs;
    while (rulings.size() < questions.size()) {
        const std::span<const Question> rest = questions.subspan(rulings.size());
        const auto is_due_a_trial = [&](const Question& next) {
            return !trials_[!next.answer.empty()].are_over();
        };
        if (is_due_a_trial(rest.front())) {
            rulings.push_back(check(worker, rest.front().given, rest.front().answer, rest.front().output));
            continue;
        }
        const Convention style = convention(worker, rest.front().given, rest.front().answer);
        jobs.clear();
        for (const Question& next : rest) {
            if (is_due_a_trial(next)) break;
            jobs.push_back(job_for(style, next.given, next.answer, next.output));
        }
        for (const RunResult& run : executor_.run(worker, executable_, jobs, {limits_, Isolation::fast})) {
            const Question& asked = questions[rulings.size()];
            Ruling& ruling = rulings.emplace_back(ruling_of(style, run, asked.given));
            if (run.fresh || ruling.verdict == Verdict::ac) continue;
            ruling = run_on(worker, asked.given, asked.answer, asked.output);
            if (ruling.verdict == Verdict::ac) executor_.distrust(executable_);
        }
    }
    return rulings;
}

Interaction CheckerProgram::interact(std::size_t worker, const Party& solution, const Case& given,
                                     std::string_view answer, Isolation isolation) {
    const Convention style = convention(worker, given, "");
    Party interactor{executable_, job_for(style, given, answer, ""), limits_};
    interactor.job.wanted_files.emplace_back("output");
    Conversation talk =
        executor_.converse(worker, solution, interactor, isolation,
                           [&](const RunResult& run) { return verdict_by(style, run) == Verdict::ac; });
    if (style == Convention::testlib && is_guessed_ &&
        verdict_by(Convention::kattis, talk.interactor) != Verdict::je) {
        // It crashed on the trial call, and has only now shown what it is.
        std::unique_lock lock(mutex_);
        convention_ = Convention::kattis;
        lock.unlock();
        return interact(worker, solution, given, answer, isolation);
    }
    Ruling ruling =
        talk.interactor.ending == Ending::stopped ? Ruling() : ruling_of(style, talk.interactor, given);
    talk.solution.output = std::move(talk.interactor.files["output"]);
    return {std::move(talk), std::move(ruling)};
}

void CheckerProgram::try_nonsense_reply(std::size_t worker, const Case& given, std::string_view answer) {
    NonsenseTrials& trials = trials_[1];
    if (trials.are_over()) return;
    const Convention style = convention(worker, given, "");
    Job job = job_for(style, given, answer, "");
    job.input = nonsense;
    job.wanted_files.emplace_back("output");
    RunResult run = executor_.run(worker, executable_, {&job, 1}, {limits_.with_time(Seconds(0.2))}).front();
    const bool has_score = run.files.contains(kattis_score_file) || run.files.contains(kattis_share_file);
    if (verdict_by(style, run) != Verdict::ac || !run.files["output"].empty() || has_score) note_rejection();
    ++trials.tried;
}

}  // namespace gauntlet
