#include "judge/cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <csignal>

#include "base/text.h"
#include "generators/random.h"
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

// Runs the first jobs. What `is_fine` does not like is run again in a fresh process, and that result stands.
template <class Predicate>
std::vector<RunResult> run_confirmed(const Program& program, std::span<const Job> jobs, Referee& referee,
                                     Predicate is_fine) {
    const Limits limits = jury_limits(referee.jury().problem().limits);
    std::vector<RunResult> runs = referee.launchers().run_quickly(program, jobs, limits);
    for (std::size_t at = 0; at < runs.size(); ++at) {
        if (runs[at].fresh || is_fine(runs[at])) continue;
        const auto lock = referee.jury().workshop().beside_others();
        runs[at] = referee.launchers().run_fresh(program, jobs[at], limits);
        if (is_fine(runs[at])) referee.launchers().of(program).distrust();
    }
    return runs;
}

Objection objection_of(const JuryProgram& validator, const Program& program, const RunResult& run) {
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

// Half of the draws favour small values, where most bugs show and are easiest to read.
std::int64_t draw(Rng& rng, std::int64_t low, std::int64_t high) {
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (rng.one_in(16)) return high;
    if (rng.one_in(2) || span < 2) return rng.between(low, high);
    return rng.between(low,
                       low + static_cast<std::int64_t>(span >> (1 + rng.below(std::bit_width(span) - 1))));
}

}  // namespace

bool is_within_lowered(const Problem& problem, const Case& given) {
    return std::ranges::none_of(given.ranges, [&](const FieldRange& range) {
        return problem.lowered.contains(range.name) && range.high > problem.lowered.at(range.name);
    });
}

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
        const Program& program = jury.validators()[index];
        const auto is_fine = [&](const RunResult& run) { return accepts(validator, run); };
        jobs.clear();
        for (const Case& given : cases)
            jobs.push_back({given.text, validator_arguments_for(validator, given)});
        for (std::size_t at = 0; at < jobs.size();) {
            for (const RunResult& run :
                 run_confirmed(program, std::span(jobs).subspan(at), referee, is_fine)) {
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

std::vector<std::string> generator_arguments(const std::string& pattern, std::uint64_t seed) {
    if (pattern == "{seed}") return {std::to_string(seed)};
    Rng rng(seed);
    std::string text = replaced(pattern, "{seed}", std::to_string(seed));
    for (std::size_t open = text.find('['); open != std::string::npos; open = text.find('[', open + 1)) {
        const std::string range = text.substr(open + 1, text.find(']', open) - open - 1);
        const std::size_t dots = range.find("..");
        if (dots == std::string::npos) continue;
        const std::int64_t low = parse_integer(range.substr(0, dots));
        const std::int64_t high = parse_integer(range.substr(dots + 2));
        if (low > high) throw UserError(fmt::format("the range [{}] is empty", range));
        text.replace(open, range.size() + 2, std::to_string(draw(rng, low, high)));
    }
    return command_words(text);
}

GeneratedCases run_generator(std::size_t generator, std::span<const std::uint64_t> seeds, Referee& referee) {
    const Problem& problem = referee.jury().problem();
    const Program& program = referee.jury().generators()[generator];
    std::vector<Job> jobs;
    jobs.reserve(seeds.size());
    for (const std::uint64_t seed : seeds)
        jobs.push_back({"", generator_arguments(problem.generators[generator].arguments, seed)});
    std::vector<RunResult> runs =
        run_confirmed(program, jobs, referee, [](const RunResult& run) { return run.succeeded(); });
    std::vector<Case> printed;
    printed.reserve(runs.size());
    for (std::size_t at = 0; at < runs.size() && runs[at].succeeded(); ++at)
        printed.push_back({std::move(runs[at].output)});
    const std::vector<std::optional<Objection>> objections = ask_validators(printed, referee);

    GeneratedCases made;
    for (std::size_t at = 0; at < runs.size() && !made.fault; ++at, ++made.seeds_used) {
        const auto fail = [&](const std::string& what) {
            if (problem.generators[generator].is_borrowed) return;
            made.fault = {program.source.name,
                          fmt::format("the generator, given '{}', {}", joined(jobs[at].arguments, " "), what),
                          std::nullopt, program.with_own_paths(runs[at].errors)};
        };
        if (at == printed.size()) {
            fail("failed: " + describe_ending(runs[at]));
            ++made.seeds_used;
            break;
        }
        std::optional<std::string> reason;
        if (problem.spec && !problem.spec_is_inferred)
            reason = read_with_spec(*problem.spec, printed[at], "its output");
        if (!reason && objections[at] && !objections[at]->by_filter) reason = objections[at]->message;
        if (reason) {
            fail("printed an invalid input: " + *reason);
            made.faulty_input = std::move(printed[at].text);
        } else if (!objections[at] && is_within_lowered(problem, printed[at])) {
            made.cases.push_back(std::move(printed[at]));
        }
    }
    return made;
}

std::optional<Case> generated_case(std::size_t generator, std::uint64_t seed, Referee& referee) {
    seed %= generator_seed_count;
    GeneratedCases made = run_generator(generator, {&seed, 1}, referee);
    if (made.fault)
        throw JuryError(fmt::format("{}: {}\n{}", made.fault->program, made.fault->message,
                                    shortened(made.fault->errors, 2000)));
    return made.cases.empty() ? std::nullopt : std::optional(std::move(made.cases.front()));
}

}  // namespace gauntlet
