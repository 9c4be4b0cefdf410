#include "judge/passes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace gauntlet {
namespace {

struct Pass {
    Run run;
    Ruling ruling;
};

// The start of the text, as a transcript shows it.
std::string marked_lines(std::string_view text, std::string_view mark) {
    constexpr std::size_t longest = 4 * kibibyte;
    const std::string shown = shortened(text, longest);
    std::string lines;
    for (const std::string_view line : split_lines(shown)) lines.append(mark).append(line).append("\n");
    return lines;
}

Pass pass_in_dialogue(const Worker& worker, const Party& solution, const Worker::Task& task,
                      Isolation isolation, const FeedbackFiles& kept) {
    auto [talk, ruling] = worker.programs.interactor()->interact(
        worker.index, solution, task.given, task.answer != nullptr ? *task.answer : std::string_view(),
        isolation, kept);
    Run run;
    take_result(run, talk.solution, solution.limits);
    // Only a deadlock ends a conversation before the deadline.
    if (run.result.ending == Ending::stalled && run.result.wall < solution.limits.wall())
        run.message = "it and the interactor were both waiting to read; does it flush its output?";
    run.transcript = std::move(talk.transcript);
    return {std::move(run), std::move(ruling)};
}

Pass pass_then_check(const Worker& worker, const Party& solution, const Worker::Task& task,
                     Isolation isolation, const FeedbackFiles& kept) {
    const Programs& programs = worker.programs;
    const Job job{task.given.text, solution.job.arguments};
    const Launch launch{solution.limits, std::max(isolation, Isolation::fresh), programs.problem().files};
    Run run;
    take_result(run, programs.executor().run(worker.index, solution.executable, {&job, 1}, launch).front(),
                solution.limits);
    run.transcript = marked_lines(task.given.text, "< ") + marked_lines(run.result.output, "> ");
    const std::string output = std::exchange(run.result.output, "");
    if (run.verdict != Verdict::ac) return {std::move(run)};

    CheckerProgram& checker = *programs.interactor();
    Ruling ruling = checker.check(worker.index, task.given,
                                  task.answer != nullptr ? *task.answer : std::string_view(), output, kept);
    // A checker that is content with no answer may still want the reference's for the others.
    const auto is_this = [&](std::size_t reference) {
        return &programs[reference].executable() == &solution.executable;
    };
    if (task.answer == nullptr && ruling.verdict == Verdict::ac &&
        std::ranges::any_of(programs.references(), is_this))
        run.result.output = output;
    if (task.answer != nullptr || ruling.verdict == Verdict::ac) return {std::move(run), std::move(ruling)};
    // The checker may need an answer. Then this output is the one that others are held against.
    Ruling against_itself = checker.check(worker.index, task.given, output, output, kept);
    if (against_itself.verdict == Verdict::je) return {std::move(run), std::move(ruling)};
    if (against_itself.verdict == Verdict::ac) run.result.output = output;
    return {std::move(run), std::move(against_itself)};
}

}  // namespace

Run run_in_passes(const Worker& worker, const Executable& executable, const Worker::Task& task,
                  const Limits& limits, Isolation isolation) {
    const Problem& problem = worker.programs.problem();
    const std::string& ruler = worker.programs.interactor()->name();
    const Party solution{executable, {"", task.given.program_arguments()}, limits};
    const auto play = problem.interactor ? pass_in_dialogue : pass_then_check;
    if (problem.most_passes > 1) isolation = std::max(isolation, Isolation::fresh);

    auto [run, ruling] = play(worker, solution, task, isolation, {});
    std::size_t passes = 1;
    for (; run.verdict == Verdict::ac && ruling.next_input && passes < problem.most_passes; ++passes) {
        const Case given{.text = std::move(*ruling.next_input), .settings = task.given.settings};
        Pass next = play(worker, solution, {given, task.answer}, isolation, ruling.kept);
        RunResult& result = next.run.result;
        result.cpu = std::max(result.cpu, run.result.cpu);
        result.wall = std::max(result.wall, run.result.wall);
        result.memory = std::max(result.memory, run.result.memory);
        if (run.result.reported_undefined) result.errors.insert(0, run.result.errors);
        result.reported_undefined |= run.result.reported_undefined;
        next.run.transcript.insert(0, run.transcript + "---\n");
        run = std::move(next.run);
        ruling = std::move(next.ruling);
    }
    if (run.verdict == Verdict::ac && ruling.next_input)
        ruling = {Verdict::je, fmt::format("{} asks for more than {} passes", ruler, passes)};

    run.compared = worker.programs.checker() == nullptr;
    run.feedback = std::move(ruling.feedback);
    if (ruling.verdict != Verdict::ac && run.result.cpu <= limits.time) {
        run.verdict = ruling.verdict;
        run.message = ruling.message;
        run.failed_jury = ruler;
    }
    if (run.verdict != Verdict::ac && problem.most_passes > 1)
        run.message = fmt::format("in pass {}: {}", passes, run.message);
    return std::move(run);
}

}  // namespace gauntlet
