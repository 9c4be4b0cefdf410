#include "judge/arbiter.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "judge/packages/feedback.h"

namespace gauntlet {
namespace {

constexpr int kattis_right = 42;
constexpr int kattis_wrong = 43;
constexpr std::size_t longest_message = 2000;

// Python and Java exit with 1 on any exception, which is also testlib's "wrong". A failed assertion is the
// usual way for a short checker to reject; any other exception is a crash.
bool is_crash_report(std::string_view errors) {
    const bool has_trace = errors.find("Traceback (most recent call last)") != std::string_view::npos ||
                           errors.find("Exception in thread \"") != std::string_view::npos;
    return (has_trace && errors.find("AssertionError") == std::string_view::npos) || is_broken_script(errors);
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
    if (style == Convention::kattis)
        return run.status == kattis_right   ? Verdict::ac
               : run.status == kattis_wrong ? Verdict::wa
                                            : Verdict::je;
    constexpr int rejections[] = {1, 2, 4, 7, 8};  // 7 is a part of the points, and so not all
    if (run.status == 0) return Verdict::ac;
    return std::ranges::count(rejections, run.status) > 0 && !is_crash_report(run.errors) ? Verdict::wa
                                                                                          : Verdict::je;
}

}  // namespace

bool is_broken_script(std::string_view errors) {
    constexpr std::string_view signs[] = {"\nNameError: ", "\nModuleNotFoundError: ", "\nImportError: ",
                                          ": Syntax error: ", ": syntax error near "};
    return std::ranges::any_of(
        signs, [&](std::string_view sign) { return errors.find(sign) != std::string_view::npos; });
}

Limits jury_limits(const Limits& limits) {
    return {std::max(Seconds(5), 2 * limits.time), std::max(1024 * mebibyte, limits.memory),
            std::max(256 * mebibyte, limits.output)};
}

Arbiter::Arbiter(const JuryProgram& given, Executable program, const Limits& limits)
    : program_(std::move(program)),
      arguments_(given.arguments),
      limits_(jury_limits(limits)),
      convention_(given.convention),
      is_guessed_(given.convention == Convention::unknown) {}

// Only a Kattis program exits with 42 or 43, so the first call is a trial in that convention.
Convention Arbiter::convention(std::string_view input, std::string_view answer, Sandbox& sandbox) {
    const std::lock_guard lock(mutex_);
    if (convention_ != Convention::unknown) return convention_;
    const RunResult trial =
        sandbox.run(program_.command, {answer, prepare(Convention::kattis, input, answer, "", sandbox)},
                    limits_.with_time(Seconds(2)));
    const bool is_kattis = verdict_by(Convention::kattis, trial) != Verdict::je ||
                           names_kattis_statuses(read_file(program_.source.path));
    convention_ = is_kattis ? Convention::kattis : Convention::testlib;
    return convention_;
}

std::vector<std::string> Arbiter::prepare(Convention style, std::string_view input, std::string_view answer,
                                          std::string_view output, Sandbox& sandbox,
                                          const TestSettings* settings) const {
    sandbox.clear();
    sandbox.put("input", input);
    sandbox.put("answer", answer);
    const fs::path& folder = sandbox.folder();
    std::vector<std::string> words = {folder / "input", folder / "answer", folder / ""};
    if (style == Convention::testlib) {
        sandbox.put("output", output);
        words = {folder / "input", folder / "output", folder / "answer"};
    }
    const std::vector<std::string>& more =
        settings && settings->checker_arguments ? *settings->checker_arguments : arguments_;
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

Ruling Arbiter::ruling(Convention style, const RunResult& run, const Sandbox& sandbox) const {
    const Verdict verdict = verdict_by(style, run);
    if (verdict == Verdict::ac) return {};
    std::string said = sandbox.get("judgemessage.txt", longest_message).value_or("");
    if (trimmed(said).empty()) said = program_.with_own_paths(run.errors.empty() ? run.output : run.errors);
    said = shortened(trimmed(said), longest_message);
    if (verdict == Verdict::wa) return {verdict, said.empty() ? "rejected by " + name() : said};
    return {verdict, fmt::format("{}, called in {}'s way: {}{}{}", name(),
                                 style == Convention::kattis ? "Kattis" : "testlib", describe_ending(run),
                                 said.empty() ? "" : "\n", said)};
}

Ruling Arbiter::scored(Convention style, const RunResult& run, const Sandbox& sandbox,
                       const TestSettings* settings) const {
    Ruling result = ruling(style, run, sandbox);
    if (settings == nullptr || result.verdict == Verdict::je) return result;
    if (style == Convention::kattis) read_kattis_feedback(sandbox, name(), result);
    if (style == Convention::testlib) read_testlib_points(run, *settings, result);
    return result;
}

Ruling Arbiter::check(std::string_view input, std::string_view answer, std::string_view output,
                      Sandbox& sandbox, const TestSettings* settings) {
    const Convention style = convention(input, answer, sandbox);
    const Job job{style == Convention::kattis ? output : "",
                  prepare(style, input, answer, output, sandbox, settings)};
    return scored(style, sandbox.run(program_.command, job, limits_), sandbox, settings);
}

Interaction Arbiter::interact(const Speaker& solution, std::string_view input, std::string_view answer,
                              Sandbox& sandbox, const TestSettings* settings) {
    const Convention style = convention(input, "", sandbox);
    const Speaker interactor{sandbox, program_.command, prepare(style, input, answer, "", sandbox, settings),
                             limits_};
    Interaction result{converse(solution, interactor,
                                [&](const RunResult& run) { return verdict_by(style, run) == Verdict::ac; })};
    if (style == Convention::testlib && is_guessed_ &&
        verdict_by(Convention::kattis, result.conversation.interactor) != Verdict::je) {
        // It crashed on the trial call, and has only now shown what it is.
        std::unique_lock lock(mutex_);
        convention_ = Convention::kattis;
        lock.unlock();
        solution.sandbox.clear();
        return interact(solution, input, answer, sandbox, settings);
    }
    if (result.conversation.interactor.ending != Ending::stopped)
        result.ruling = scored(style, result.conversation.interactor, sandbox, settings);
    result.record = sandbox.get("output", limits_.output).value_or("");
    return result;
}

}  // namespace gauntlet
