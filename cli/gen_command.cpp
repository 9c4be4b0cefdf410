#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/hash.h"
#include "base/progress.h"
#include "base/text.h"
#include "cases/generator.h"
#include "cases/reach.h"
#include "cases/tests.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "cli/usual_names.h"
#include "generators/edge_cases.h"
#include "generators/random.h"
#include "report/json/json.h"

namespace gauntlet {
namespace {

// Mostly small, as in a search, and now and then the largest.
Scale random_scale(const InputSpec& spec, std::uint64_t seed) {
    constexpr int magnitudes[] = {3, 10, 20, 64, 64, 64};
    Rng rng(seed);
    const int powers = std::bit_width(largest_size(spec));
    const std::uint64_t power = std::min(rng.below(powers + 1), rng.below(powers + 1));
    return {std::uint64_t{4} << std::min<std::uint64_t>(power, 60), rng.pick(magnitudes)};
}

void warn(const std::string& obstacle) {
    Notices notices;
    if (!obstacle.empty()) notices.add(obstacle);
    warn_of(notices);
}

std::string edge_input(const InputSpec& spec, const std::string& edge, std::uint64_t seed, Scale scale,
                       const Worker& worker) {
    const std::vector<std::string> names = edge_names(spec);
    if (std::ranges::count(names, edge) == 0) {
        const std::string help = suggestion(edge, names);
        throw UserError(fmt::format("--edge: this spec has no edge case '{}'{}", edge,
                                    help.empty() ? "; it has " + joined(names, ", ") : help));
    }
    ValidEdge found = valid_edge_case(spec, edge, seed, scale, worker);
    if (!found.given)
        throw UserError(fmt::format("--edge: no valid input is '{}'{}", edge,
                                    found.obstacle.empty() ? "" : ": " + found.obstacle));
    warn(found.obstacle);
    return std::move(found.given->text);
}

// A random input falls back on a smaller size where it must, so the user is told.
void warn_of_obstacle(const InputSpec& spec, std::uint64_t seed, Scale scale) {
    if (may_resist_drawing(spec)) warn(draw_edge_case(spec, "largest", seed, {scale.size}).obstacle);
}

std::string make_input(const Session& session, std::uint64_t seed, const Arguments& arguments) {
    constexpr std::uint64_t most_attempts = 1000;
    constexpr Seconds longest_search{5};
    const Problem& problem = session.problem;
    const bool uses_spec = problem.spec && (problem.spec_generates || arguments.has("edge"));
    const Programs programs(problem.for_inputs_only(), {}, *session.executor,
                            {.generators = !uses_spec, .fast_tools = false});
    const Worker worker{programs};
    const std::optional<InputSpec> spec = uses_spec ? std::optional(problem.bounded_spec()) : std::nullopt;
    const std::optional<std::uint64_t> size = arguments.parsed("size", parse_unsigned);
    if (const std::optional<std::string> edge = arguments.value("edge"))
        return edge_input(*spec, *edge, seed, {size.value_or(UINT64_MAX)}, worker);

    const auto from_spec = [&](std::uint64_t own_seed) {
        Scale scale = random_scale(*spec, own_seed);
        scale.size = size.value_or(scale.size);
        std::optional<Case> given = if_valid(case_of(problem, generate(*spec, own_seed, scale)), worker);
        if (given && 4 * size_of(*given->input) < std::min(scale.size, largest_size(*spec)))
            warn_of_obstacle(*spec, own_seed, scale);
        return given;
    };
    const Clock::time_point end = after(longest_search);
    std::uint64_t attempt = 0;
    for (; attempt < most_attempts && Clock::now() < end; ++attempt) {
        const std::uint64_t own_seed = attempt == 0 ? seed : derive_seed(seed, attempt);
        std::optional<Case> given = uses_spec ? from_spec(own_seed) : generated_case(0, own_seed, worker);
        if (given) return std::move(given->text);
    }
    throw UserError(
        fmt::format("none of {} was accepted by {}", counted(attempt, "generated input"),
                    problem.validators.empty() ? "--min and --max" : problem.validators.front().source.name));
}

Status run_gen(const Arguments& typed_arguments) {
    const Arguments arguments = with_usual_names(typed_arguments, Finds::jury);
    if (!arguments.operands().empty())
        throw UserError(
            fmt::format("gen takes no argument, but got '{}'; give a spec with --input, or a problem with -p",
                        arguments.operands().front()));
    const Session session(arguments, problem_from(arguments), Needs::inputs);
    const Problem& problem = session.problem;
    const bool needs_spec = arguments.has("list") || arguments.has("edge") || arguments.has("size");
    if (!problem.spec && (needs_spec || problem.generators.empty()))
        refuse("there is no input spec; give --input, or -p with an input.spec", problem.notices);
    if (arguments.has("list")) {
        const std::vector<std::string> names = edge_names(problem.bounded_spec());
        print(arguments.has("json") ? json_document({{"edges", names}}) : joined(names, "\n") + "\n");
        return Status::passed;
    }
    if (arguments.value("edge") == "largest" && !arguments.has("size")) {
        Notices capped;
        report_capped_size(problem, Notice::Kind::not_done, capped);
        if (capped.status() != Status::passed) throw UserError(capped.begin()->text);
    }
    const std::uint64_t seed = seed_from(arguments);
    const std::string text = make_input(session, seed, arguments);
    print(arguments.has("json") ? json_document({{"seed", seed}, {"text", text}}) : text);
    if (!arguments.has("seed") && !arguments.has("json")) tell(fmt::format("seed {}", seed));
    return Status::passed;
}

}  // namespace

CommandInfo gen_command() {
    return {"gen",
            "",
            "print a random input, or a named edge case",
            {"gen -p duel --seed 7 --size 10", "gen --input 'int n in 1..9; tree e on n' --edge path",
             "gen -p coin-game --list"},
            {{"Inputs", {"problem", "input", "gen", "gen-args", "min", "max", "validator"}},
             {"Choosing the input", {"seed", "edge", "size", "list"}},
             compiler_options()},
            run_gen};
}

}  // namespace gauntlet
