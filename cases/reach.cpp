#include "cases/reach.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text.h"
#include "cases/validation.h"
#include "generators/edge_cases.h"
#include "generators/spec_limits.h"

namespace gauntlet {

ValidEdge valid_edge_case(const InputSpec& spec, const std::string& name, std::uint64_t seed, Scale scale,
                          const Worker& worker) {
    constexpr std::uint64_t edge_attempts = 4;
    constexpr std::uint64_t most_attempts = 100;
    // Bounded by the bytes and not by the clock, so that the seed fixes the result.
    constexpr std::size_t most_bytes = 24 * mebibyte;
    const Problem& problem = worker.programs.problem();
    std::size_t bytes = 0;

    EdgeDraw first = draw_edge_case(spec, name, seed, scale);
    if (!first.input) return {std::nullopt, first.obstacle};
    const std::size_t size = size_of(*first.input);
    scale.size = std::min(scale.size, largest_size(spec));
    std::uint64_t refused = 0;
    for (std::uint64_t attempt = 0;
         attempt < (name == "largest" ? most_attempts : edge_attempts) && bytes < most_bytes; ++attempt) {
        const std::uint64_t own_seed = derive_seed(seed, attempt);
        std::optional<Input> input = attempt == 0              ? std::move(first.input)
                                     : attempt < edge_attempts ? edge_case(spec, name, own_seed, scale)
                                                               : try_generate(spec, own_seed, scale);
        if (!input || (attempt >= edge_attempts && 2 * size_of(*input) < size)) {
            bytes += size;
            continue;
        }
        Case drawn = case_of(problem, std::move(*input));
        bytes += drawn.text.size();
        if (std::optional<Case> given = if_valid(std::move(drawn), worker))
            return {std::move(given), first.obstacle};
        ++refused;
    }
    return {std::nullopt, fmt::format("{} accepted none of {} of that size",
                                      problem.validators.front().source.name, counted(refused, "input"))};
}

void report_reach(const ValidEdge& largest, Notices& notices) {
    if (largest.given && largest.obstacle.empty()) return;
    if (largest.given) return notices.add(largest.obstacle, Notice::Kind::warning, "reach");
    notices.add(fmt::format("no valid input of the largest size was found{}; write the rule with the spec's "
                            "ranges and forms, give a generator with --gen, or lower the size with --max",
                            largest.obstacle.empty() ? "" : ": " + largest.obstacle),
                Notice::Kind::not_done, "reach");
}

void report_capped_size(const Problem& problem, Notice::Kind kind, Notices& notices) {
    if (!problem.generates_from_spec() || !exceeds_generation_limits(problem.bounded_spec())) return;
    notices.add(fmt::format("the spec allows inputs of more than {} values, which gauntlet cannot make, so "
                            "the largest was not tried; lower the size with --max",
                            with_commas(spec_limits::length)),
                kind);
}

}  // namespace gauntlet
