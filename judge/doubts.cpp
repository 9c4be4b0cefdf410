#include "judge/doubts.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lookalikes.h"
#include "base/text.h"
#include "generators/read.h"
#include "judge/cases.h"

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
                "line {} of the input has {}, where the spec has {}; a program that reads by lines may "
                "stumble",
                at + 1, counted(tokens, "token"), token_count(wanted[at]));
    }
    return "";
}

// Empty for an executable.
std::string code_without_blanks(const Entrant& entrant, const Jury& jury) {
    const Source& source = entrant.solver.source;
    const bool is_text = jury.workshop().compiler().language_of(source) != nullptr && is_file(source.path);
    return is_text ? replaced(read_text(source.path), " ", "") : "";
}

bool shifts_one_by_a_variable(std::string_view code) {
    constexpr std::string_view shift = "(1<<";
    for (std::size_t at = code.find(shift); at != std::string_view::npos; at = code.find(shift, at + 1)) {
        if (code.substr(at + shift.size(), 1).find_first_not_of("0123456789") == 0) return true;
    }
    return false;
}

// No sanitizer objects to this one, since the language defines it.
std::string sign_bit_shift(const std::vector<FieldRange>& ranges, const Entrant& reference,
                           const Jury& jury) {
    constexpr std::int64_t sign_bit = 31;
    const auto field = std::ranges::find(ranges, sign_bit, &FieldRange::high);
    if (field == ranges.end() || reference.build.executable->family == Family::python ||
        !shifts_one_by_a_variable(code_without_blanks(reference, jury)))
        return "";
    return fmt::format(
        "{0} is 31, and 1 << 31 is negative; if the reference shifts by it, the reference is wrong here: try "
        "--max {0}=20",
        field->name);
}

std::string wanted_option(const std::string& answer, const std::string& output, const Entrant& entrant,
                          const Jury& jury) {
    if (jury.checker() != nullptr || jury.interactor() != nullptr) return "";
    std::vector<std::string> expected = split_words(answer);
    std::vector<std::string> got = split_words(output);
    if (got.empty() && jury.problem().files.output.empty() &&
        code_without_blanks(entrant, jury).find("open(\"") != std::string::npos)
        return "it printed nothing; if it reads and writes files, name them: --file-io input.txt,output.txt";
    if (expected == got) return "";
    if (split_words(lowered(answer)) == split_words(lowered(output)))
        return "only the letter case differs; if the judge allows that, give --checker nocase";
    std::ranges::sort(expected);
    std::ranges::sort(got);
    return expected == got
               ? "only the order differs; if several answers are right, give a program as --checker"
               : "";
}

}  // namespace

std::vector<std::string> doubts_about(const Failure& failure, const Jury& jury) {
    const Case& given = failure.given;
    const bool is_wrong = failure.verdict() == Verdict::wa;
    if (!is_wrong && failure.verdict() != Verdict::re && failure.verdict() != Verdict::differ) return {};
    std::vector<std::string> doubts = {pasted_in("input", given.text)};
    if (is_wrong && given.answer) doubts.push_back(pasted_in("stored answer", *given.answer));
    if (const std::string* answer = failure.round.answer(given); is_wrong && answer != nullptr)
        doubts.push_back(wanted_option(*answer, failure.round.runs[failure.entrant]->run.output,
                                       jury.entrants()[failure.entrant], jury));
    if (const std::optional<InputSpec>& spec = jury.problem().spec;
        spec && !jury.problem().spec_is_inferred) {
        const std::variant<Input, ReadError> read = read_input(*spec, given.text);
        if (const auto* input = std::get_if<Input>(&read)) {
            const Case as_specified = case_of(*spec, *input);
            doubts.push_back(stray_layout(given.text, as_specified.text));
            if (is_wrong && failure.round.answered_by)
                doubts.push_back(
                    sign_bit_shift(as_specified.ranges, jury.entrants()[*failure.round.answered_by], jury));
        }
    }
    std::erase(doubts, "");
    return doubts;
}

}  // namespace gauntlet
