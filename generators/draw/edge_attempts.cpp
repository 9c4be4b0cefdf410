#include <fmt/core.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "generators/draw/attempts.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

std::uint64_t effort_for(Scale scale) {
    return scale.size <= 1000 ? 1'000'000 : 20'000'000;
}

std::string line_of(const Syntax& syntax, NodeId id) {
    return fmt::format("line {} of the spec", place_of(syntax.text, syntax.nodes[id].offset).line);
}

std::string described(const Syntax& syntax, const Shortfall& shortfall) {
    const Node& size = syntax.nodes[shortfall.size];
    const std::string name = size.is_scalar()  ? size.name
                             : size.is_field() ? "the length of " + size.name
                                               : "the number of repeats";
    return fmt::format("{} is almost never true in a large input, so {} reached only {} of {}",
                       line_of(syntax, shortfall.cause), name, with_commas(shortfall.drawn),
                       with_commas(shortfall.asked));
}

// What the user should know of a largest input that is large enough.
std::string weakness_of(const Drawer& drawer, bool has_left_plan) {
    if (const std::optional<Shortfall> shortfall = drawer.shortfall(90))
        return described(drawer.syntax, *shortfall);
    if (!has_left_plan || drawer.culprit() == absent) return "";
    return line_of(drawer.syntax, drawer.culprit()) +
           " is almost never true for random values, so the large inputs are all of a few special kinds";
}

std::uint64_t slack_of(std::uint64_t attempt, bool strays) {
    return strays ? 2 + attempt * attempt / 16 : 0;
}

// Some conditions need a larger input than a small scale allows.
EdgeDraw any_large_input(Drawer& drawer, std::uint64_t seed, Scale scale) {
    Failures failures;
    std::optional<Input> any = draw_random(drawer, seed, scale, Persistence::brief, failures);
    if (any && 2 * size_of(*any) >= std::min(scale.size, largest_size(drawer.spec())))
        return {std::move(any)};
    if (drawer.culprit() == absent) return {};
    return {std::nullopt,
            line_of(drawer.syntax, drawer.culprit()) + " is almost never true in a large input"};
}

}  // namespace

std::optional<Input> draw_smallest(Drawer& drawer, const Plan& plan, std::uint64_t seed, Scale scale) {
    const Plan sizes_only{.sizes = Sizes::least, .is_named = true};
    Input input;
    for (std::uint64_t attempt = 0; attempt < 8 || (attempt < 4096 && drawer.effort() < effort_for(scale));
         ++attempt) {
        const Scale small{UINT64_MAX, std::min(scale.bits, static_cast<int>(attempt % 64 / 4))};
        const std::uint64_t slack = attempt / 64 + attempt * attempt / 16384;
        if (draw_readable(drawer,
                          {derive_seed(seed, attempt), small, attempt == 0 ? &plan : &sizes_only, slack,
                           false, attempt},
                          input))
            return input;
    }
    Failures failures;
    return draw_random(drawer, seed, {1, 1}, Persistence::brief, failures);
}

EdgeDraw draw_largest(Drawer& drawer, const Plan& plan, std::uint64_t seed, Scale scale) {
    const Plan sizes_only{.sizes = Sizes::most, .lone_spread = plan.lone_spread, .is_named = true};
    const bool is_boundless = scale.size > spec_limits::length && !exceeds_generation_limits(drawer.spec());
    const std::uint64_t effort_a_stage = effort_for(scale) / 4;
    const std::uint64_t fewest_at_first = drawer.spec().analysis().has_carry ? thrifts : 2;
    EdgeDraw result;
    Input input;
    std::uint64_t number = 0;
    // First the plan and then any style, each at the full size and then further and further below it.
    for (int stage = 0; stage < 4; ++stage) {
        const std::uint64_t end = drawer.effort() + effort_a_stage;
        const bool strays = stage % 2 == 1;
        const Plan* used = stage < 2 ? &plan : &sizes_only;
        const std::uint64_t most = strays ? 1024 : 128;
        const std::uint64_t fewest = stage == 0 ? fewest_at_first : 2;
        for (std::uint64_t attempt = 0; attempt < fewest || (attempt < most && drawer.effort() < end);
             ++attempt, ++number) {
            const std::uint64_t slack = slack_of(attempt, strays);
            if (!draw_readable(drawer, {derive_seed(seed, number), scale, used, slack, is_boundless, number},
                               input)) {
                if (is_boundless && drawer.violation.is_too_large) return {};
            } else if (const std::optional<Shortfall> shortfall = drawer.shortfall()) {
                if (result.obstacle.empty()) result.obstacle = described(drawer.syntax, *shortfall);
            } else {
                return {std::move(input), weakness_of(drawer, stage >= 2)};
            }
        }
    }
    return result.obstacle.empty() ? any_large_input(drawer, seed, scale) : result;
}

std::optional<Input> draw_shaped(Drawer& drawer, const Plan& plan, std::uint64_t seed, Scale scale) {
    constexpr std::uint64_t most_effort = 3'000'000;
    const std::uint64_t fewest = drawer.spec().analysis().has_carry ? thrifts : 3;
    Input input;
    for (std::uint64_t attempt = 0; attempt < fewest || (attempt < 64 && drawer.effort() < most_effort);
         ++attempt) {
        const Attempt next{derive_seed(seed, attempt), scale, &plan, attempt / 2, false, attempt};
        if (draw_readable(drawer, next, input) && !drawer.shortfall()) return input;
    }
    return std::nullopt;
}

}  // namespace gauntlet::specs
