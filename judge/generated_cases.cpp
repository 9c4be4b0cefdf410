// Cases from generator programs.
#include <fmt/core.h>

#include <bit>

#include "base/error.h"
#include "base/text.h"
#include "generators/random.h"
#include "judge/cases.h"

namespace gauntlet {
namespace {

// Half of the draws favour small values, where most bugs show and are easiest to read.
std::int64_t draw(Rng& rng, std::int64_t low, std::int64_t high) {
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (rng.one_in(16)) return high;
    if (rng.one_in(2) || span < 2) return rng.between(low, high);
    return rng.between(low,
                       low + static_cast<std::int64_t>(span >> (1 + rng.below(std::bit_width(span) - 1))));
}

}  // namespace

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
    const Executable& program = referee.jury().generators()[generator];
    std::vector<Job> jobs;
    jobs.reserve(seeds.size());
    for (const std::uint64_t seed : seeds)
        jobs.push_back({"", generator_arguments(problem.generators[generator].arguments, seed)});
    std::vector<RunResult> runs = referee.launchers().run_confirmed(program, jobs, &RunResult::succeeded);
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
        } else if (!objections[at] && keeps_to(problem.lowered, printed[at].ranges)) {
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
