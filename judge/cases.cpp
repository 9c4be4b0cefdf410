#include "judge/cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "base/text.h"
#include "generators/read.h"

namespace gauntlet {
namespace {

bool accepts(const JuryProgram& validator, const RunResult& run) {
    constexpr int kattis_valid = 42;
    return run.ending == Ending::exited &&
           ((run.status == 0 && validator.convention != Convention::kattis) ||
            (run.status == kattis_valid && validator.convention != Convention::testlib));
}

std::vector<std::string> validator_arguments_for(const JuryProgram& validator, const Case& given) {
    const bool has_own =
        given.settings && given.settings->validator_arguments.contains(validator.source.name);
    return has_own ? given.settings->validator_arguments.at(validator.source.name) : validator.arguments;
}

Objection objection_of(const JuryProgram& validator, const Executable& program, const RunResult& run) {
    constexpr std::size_t longest_message = 600;
    const std::string said =
        shortened(trimmed(program.with_own_paths(run.errors + run.output)), longest_message);
    // A failed assert is how many validators say no.
    const bool said_no =
        run.ending == Ending::exited || (run.ending == Ending::signalled && run.status == SIGABRT);
    if (!said_no || is_broken_script(run.errors))
        throw JuryError(fmt::format("the validator {} failed: {}\n{}", validator.source.name,
                                    describe_ending(run), said));
    return {
        fmt::format("{} refuses it: {}", validator.source.name, said.empty() ? describe_ending(run) : said),
        validator.filters};
}

}  // namespace

Case case_of(const InputSpec& spec, const Input& input) {
    return {print_input(spec, input), field_ranges(spec, input)};
}

std::optional<std::string> read_with_spec(const InputSpec& spec, Case& given, const std::string& origin,
                                          bool strict) {
    const std::variant<Input, ReadError> read = read_input(spec, given.text, strict);
    if (const auto* error = std::get_if<ReadError>(&read))
        return message_at(origin, given.text, error->place, error->message);
    given.ranges = field_ranges(spec, std::get<Input>(read));
    return std::nullopt;
}

std::vector<std::optional<Objection>> ask_validators(std::span<const Case> cases, Referee& referee) {
    const Jury& jury = referee.jury();
    std::vector<std::optional<Objection>> objections(cases.size());
    std::vector<Job> jobs;
    for (std::size_t index = 0; index < jury.validators().size(); ++index) {
        const JuryProgram& validator = jury.problem().validators[index];
        const Executable& program = jury.validators()[index];
        const auto is_fine = [&](const RunResult& run) { return accepts(validator, run); };
        jobs.clear();
        for (const Case& given : cases)
            jobs.push_back({given.text, validator_arguments_for(validator, given)});
        for (std::size_t at = 0; at < jobs.size();) {
            for (const RunResult& run :
                 referee.launchers().run_confirmed(program, std::span(jobs).subspan(at), is_fine)) {
                if (!objections[at] && !is_fine(run)) objections[at] = objection_of(validator, program, run);
                ++at;
            }
        }
    }
    return objections;
}

std::optional<std::string> why_invalid(Case& given, const std::string& origin, Referee& referee,
                                       bool strict) {
    const Problem& problem = referee.jury().problem();
    if (problem.spec) {
        std::optional<std::string> reason = read_with_spec(*problem.spec, given, origin, strict);
        if (reason && !problem.spec_is_inferred) return reason;
    }
    const std::optional<Objection> objection = ask_validators({&given, 1}, referee).front();
    return objection ? std::optional(origin + ": " + objection->message) : std::nullopt;
}

Case read_case(const Test& test, const Problem& problem) {
    Case given{.text = read_text(test.input), .settings = test.settings};
    if (!given.text.empty() && !given.text.ends_with('\n') && !problem.validators.empty()) given.text += '\n';
    if (!test.answer.empty())
        given.answer = problem.comparison.exact ? read_file(test.answer) : read_text(test.answer);
    return given;
}

}  // namespace gauntlet
