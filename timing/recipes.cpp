#include "timing/recipes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "generators/edge_cases.h"
#include "generators/edit.h"
#include "generators/shrink/rebuild.h"
#include "runner/build/source_text.h"

namespace gauntlet::timing {
namespace {

using killers::Twist;
using killers::Urgency;

killers::Victim victim_of(const Executable& program) {
    if (program.family == Family::other) return {};
    return {program.family, constants_in(read_text(program.source.path))};
}

void add_twist(Recipe& recipe, Twist twist) {
    std::erase_if(recipe.twists, [&](const Twist& old) { return old.fields == twist.fields; });
    recipe.twists.push_back(std::move(twist));
}

}  // namespace

std::string Recipe::text(const Problem& problem) const {
    if (generator) return "an input from " + problem.generators[*generator].source.name;
    std::vector<std::string> parts;
    if (edge != "largest") parts.push_back(edge.empty() ? "a random style" : "the edge case " + edge);
    for (const auto& [field, cap] : caps)
        parts.push_back(fmt::format("{} up to {}", field, with_commas(cap)));
    for (const Twist& twist : twists) parts.push_back(twist.name);
    return parts.empty() ? "a random input of the largest size" : joined(parts, "; ");
}

Recipes::Recipes(Referee& referee, std::size_t entrant, std::uint64_t seed)
    : referee_(referee), seed_(seed), rng_(seed) {
    const Jury& jury = referee.jury();
    const Entrant& victim = jury.entrants()[entrant];
    if (!jury.problem().generates_from_spec()) return;
    spec_ = jury.problem().bounded_spec(victim.solver.up_to);
    largest_ = edge_case(*spec_, "largest", seed).value_or(Input());
    killers_ = killers::known_killers(*spec_, largest_, victim_of(*victim.build.executable));
    list_.push_back({.seed = seed});
    for (const Urgency urgency :
         {Urgency::first, Urgency::edge_cases, Urgency::quicksorts, Urgency::variants, Urgency::last}) {
        for (const std::string& edge : edge_names(*spec_)) {
            if (urgency == Urgency::edge_cases && edge != "largest") list_.push_back({edge, seed});
        }
        if (urgency == Urgency::edge_cases && !jury.generators().empty()) list_.push_back(from_generator());
        for (const Twist& twist : killers_) {
            if (twist.urgency == urgency) list_.push_back({.seed = seed, .twists = {twist}});
        }
    }
}

Recipe Recipes::next(const Recipe& slowest) {
    // The unlikely end of the list must not use up all the time, so variations take turns with it.
    const bool is_unlikely =
        !is_varying() && !list_[next_].twists.empty() && list_[next_].twists.front().urgency == Urgency::last;
    if (!is_varying() && (!is_unlikely || rng_.one_in(2))) return list_[next_++];
    if (!spec_ || (!referee_.jury().generators().empty() && rng_.one_in(3))) return from_generator();
    return varied(slowest.generator ? list_.front() : slowest);
}

Recipe Recipes::from_generator() {
    const std::size_t generator = rng_.below(referee_.jury().generators().size());
    return {.seed = rng_.next(), .generator = generator};
}

Recipe Recipes::varied(Recipe recipe) {
    std::vector<FieldRange> sizes = field_ranges(*spec_, largest_);
    std::erase_if(sizes, [](const FieldRange& range) { return !range.is_size || range.high < 2; });
    const std::uint64_t way = rng_.below(12);
    if (way == 0) return {.edge = "", .seed = rng_.next()};
    if (way == 1) {
        recipe.edge = rng_.pick(edge_names(*spec_));
        recipe.seed = rng_.next();
    } else if (way <= 3 && !sizes.empty()) {
        const FieldRange size = rng_.pick(sizes);
        recipe.caps[size.name] =
            std::max<std::int64_t>(size.high >> (rng_.one_in(2) ? 1 : rng_.below(10)), 1);
    } else if (way == 4 && !killers_.empty()) {
        add_twist(recipe, rng_.pick(killers_));
    } else if (way == 5 && !recipe.twists.empty()) {
        recipe.twists.erase(recipe.twists.begin() + rng_.below(recipe.twists.size()));
    } else if (std::optional<Twist> twist = killers::random_twist(*spec_, largest_, rng_)) {
        add_twist(recipe, std::move(*twist));
    } else {
        recipe.seed = rng_.next();
    }
    return recipe;
}

std::optional<Input> Recipes::base_of(const Recipe& recipe) const {
    if (recipe.edge == "largest" && recipe.seed == seed_ && recipe.caps.empty()) return largest_;
    try {
        InputSpec capped = *spec_;
        for (const auto& [field, cap] : recipe.caps) capped = capped.with_max(field, cap);
        if (recipe.edge.empty()) return generate(capped, recipe.seed, {.size = largest_size(capped)});
        return edge_case(capped, recipe.edge, recipe.seed);
    } catch (const UserError&) {
        return std::nullopt;  // the caps leave no input
    }
}

std::optional<Case> Recipes::cook(const Recipe& recipe) {
    if (recipe.generator) return generated_case(*recipe.generator, recipe.seed, referee_);
    std::optional<Input> input = base_of(recipe);
    if (!input) return std::nullopt;
    for (const Twist& twist : recipe.twists) twist.apply(*input);
    if (!recipe.twists.empty() && check_input(*spec_, *input)) {
        // Values that depend on the changed ones may only need pulling into their new bounds.
        input = shrinking::rebuild(spec_->syntax(), shrinking::Outline(spec_->syntax()), *input);
        if (!input || check_input(*spec_, *input)) return std::nullopt;
    }
    Case given = case_of(*spec_, *input);
    if (ask_validators({&given, 1}, referee_).front()) return std::nullopt;
    return given;
}

}  // namespace gauntlet::timing
