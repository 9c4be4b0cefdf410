#include "findings/advice.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/lookalikes.h"
#include "base/text.h"
#include "runner/build/dialects.h"

namespace gauntlet {
namespace {

std::string pasted_in(std::string_view what, std::string_view text) {
    const std::optional<Lookalike> pasted = first_lookalike(text);
    if (!pasted) return "";
    const Place place = place_of(text, pasted->offset);
    return fmt::format("the {} has {} at line {}, column {}", what, pasted->name, place.line, place.column);
}

// The spec's reader takes any white space, but a program that reads by lines does not.
std::string stray_layout(std::string_view text, std::string_view as_specified) {
    const std::vector<std::string_view> lines = split_lines(text);
    const std::vector<std::string_view> wanted = split_lines(as_specified);
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const std::size_t tokens = at < lines.size() ? token_count(lines[at]) : 0;
        if (tokens != token_count(wanted[at]))
            return fmt::format(
                "line {} of the input has {}, where the spec has {}; a program that reads line by line may "
                "fail because of that",
                at + 1, counted(tokens, "token"), token_count(wanted[at]));
    }
    return "";
}

std::string wanted_option(const std::string& answer, const std::string& output, const Program& program,
                          const Programs& programs) {
    if (programs.checker() != nullptr || programs.interactor() != nullptr) return "";
    const std::vector<std::string> expected = split_words(answer);
    const std::vector<std::string> got = split_words(output);
    if (got.empty() && programs.problem().files.output.empty() && program.names_file())
        return "it printed nothing; if it reads and writes files, name them: --file-io input.txt,output.txt";
    if (expected == got) return "";
    if (!compare({.ignore_case = true}, answer, output))
        return "only the letter case differs; if the judge allows that, give --checker nocase";
    // Large integers that differ in their last digits are no rounding error.
    const bool has_decimals = (answer + output).find('.') != std::string::npos;
    for (const char* checker : {"float:1e-9", "float:1e-6", "float:1e-4"}) {
        if (has_decimals && !programs.problem().comparison.absolute_error &&
            !compare(*Comparison::parse(checker), answer, output))
            return fmt::format(
                "the numbers are nearly equal; if the problem allows a small error, set it, as in --checker "
                "{}",
                checker);
    }
    for (const char* checker : {"unordered", "unordered:tokens"}) {
        if (!compare(*Comparison::parse(checker), answer, output))
            return fmt::format("only the order differs; if any order is correct, give --checker {}", checker);
    }
    return "";
}

// Habits of contest C that were harmless under Windows's compilers.
std::string old_habit(const Program& program, const RunResult& run) {
    const Source& source = program.solver.source;
    if (program.executable().family != Family::c || !is_file(source.path)) return "";
    const std::string text = read_text(source.path);
    if (run.ending == Ending::exited && run.status != 0 && has_void_main(text))
        return "its main is void, so its exit status is arbitrary; write int main";
    return !source.is_for_windows && uses_windows_formats(text)
               ? "it uses %I64d, which is 64 bits only on Windows, and 32 here; write %lld"
               : "";
}

std::vector<std::string> advice_on_jury(const JuryFault& fault, const Round& round,
                                        const Programs& programs) {
    if (std::string habit = fault.reference ? old_habit(programs[*fault.reference], fault.result) : "";
        !habit.empty())
        return {std::move(habit)};
    if (fault.reference && programs.problem().spec) {
        const std::vector<FieldRange> fields = field_bounds(*programs.problem().spec);
        const auto size = std::ranges::find_if(fields, &FieldRange::is_size);
        if (fields.empty()) return {};
        return {fmt::format(
            "if the reference only works on small inputs, limit their size, for example with --max {}=10",
            size == fields.end() ? fields.front().name : size->name)};
    }
    if (!fault.ruling_on) return {};
    const std::string& name = programs[*fault.ruling_on].name();
    if (programs.problem().interactor && round.runs[*fault.ruling_on]->result.succeeded() &&
        fault.program == programs.interactor()->name())
        return {name +
                " had already ended; if it gave no answer, the interactor should reject that, and not crash"};
    return {"it was judging " + name};
}

}  // namespace

std::vector<std::string> advice_on(const Failure& failure, const Programs& programs) {
    if (failure.round.fault) return advice_on_jury(*failure.round.fault, failure.round, programs);
    const Problem& problem = programs.problem();
    const Case& given = failure.given;
    const Verdict verdict = failure.verdict();
    if (verdict == Verdict::differ && failure.run().only_second_failed)
        return {"if several answers are correct, this is not a bug; give a checker program with --checker"};
    if (failure.weight == Weight::declared || failure.run().only_second_failed) return {};
    if (verdict == Verdict::tle && problem.time_limit_is_default)
        return {fmt::format("{} is only the default; give the problem's limit with --time-limit",
                            format_duration(problem.limits.time))};
    if (verdict != Verdict::wa && verdict != Verdict::re && verdict != Verdict::differ) return {};

    std::vector<std::string> advice = {old_habit(programs[failure.program], failure.run().result),
                                       pasted_in("input", given.text)};
    if (const std::optional<std::size_t> reference = failure.round.answered_by;
        reference && verdict == Verdict::wa) {
        const std::string habit = old_habit(programs[*reference], failure.round.runs[*reference]->result);
        if (!habit.empty()) advice.push_back("the reference may be wrong: " + habit);
    }
    if (verdict == Verdict::wa && given.answer) advice.push_back(pasted_in("stored answer", *given.answer));
    const std::string* answer = verdict == Verdict::differ
                                    ? &failure.round.runs[failure.rules.lineup.back()]->result.output
                                    : failure.round.answer(given);
    if (verdict != Verdict::re && answer != nullptr)
        advice.push_back(
            wanted_option(*answer, failure.run().result.output, programs[failure.program], programs));
    if (given.input && !problem.spec_is_guess && given.voucher != Voucher::spec)
        advice.push_back(stray_layout(given.text, print_input(*problem.spec, *given.input)));
    std::erase(advice, "");
    return advice;
}

}  // namespace gauntlet
