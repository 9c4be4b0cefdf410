// Changes a valid input into another valid one: for the search, for `hack` and for the shrinker.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "generators/generate.h"
#include "generators/mutate/outline.h"
#include "generators/mutate/slots.h"
#include "generators/random.h"

namespace gauntlet {

// In the order of trying.
enum class Urgency : std::uint8_t { first, edge_cases, quicksorts, variants, last };

// A named change of values. It may leave the input invalid, so it is used through Mutator::apply.
struct Mutation {
    std::string name;
    std::string fields;  // a later mutation of the same fields undoes it
    Urgency urgency = Urgency::first;
    std::function<void(Input&)> apply;
};

// What the search knows beside the input.
struct Guidance {
    std::span<const std::pair<std::int64_t, std::int64_t>>
        comparisons;               // operands that a program compared on it
    const Input* other = nullptr;  // another valid input, to take pieces from
};

// Safe to share between threads. `require program` is left to the caller.
class Mutator {
public:
    explicit Mutator(InputSpec spec, Hints hints = {})
        : spec_(std::move(spec)), hints_(std::move(hints)), outline_(spec_.syntax()) {}

    const InputSpec& spec() const { return spec_; }
    const Hints& hints() const { return hints_; }
    const Node& node(NodeId id) const { return spec_.syntax().nodes[id]; }
    const mutating::Outline& outline() const { return outline_; }

    // A valid input that differs from `base` by one random move or a few. Nothing if several tries gave none.
    std::optional<Input> mutate(const Input& base, Rng& rng, const Guidance& guidance = {}) const;

    // Applies each in turn, and mends what depends on their values. Nothing if the result is not valid.
    std::optional<Input> apply(Input base, std::span<const Mutation> mutations) const;

    // The input itself if it is valid, else with its values pulled into their rules if that makes it so.
    std::optional<Input> mended(Input edited) const;

    // The next two may give an invalid input.

    // The values in `source` may have been edited at will, except the branches taken.
    // Nothing if the result would be several times as large.
    std::optional<Input> rebuilt(const Input& source, const mutating::Change& change = {}) const;
    // Drops `drops` positions (if that is negative, repeats as many), and changes a few values, places or
    // branches.
    std::optional<Input> varied(const Input& base, int drops, Rng& rng) const;

private:
    InputSpec spec_;
    Hints hints_;
    mutating::Outline outline_;
};

}  // namespace gauntlet
