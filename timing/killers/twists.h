// Changes that may make an input slow. They do their best to keep it valid; the caller checks.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/random.h"
#include "runner/build/language.h"
#include "timing/killers/slots.h"

namespace gauntlet::killers {

// In the order of trying.
enum class Urgency : std::uint8_t { first, edge_cases, quicksorts, variants, last };

struct Twist {
    std::string name;
    std::string fields;  // a later twist of the same fields undoes it
    Urgency urgency = Urgency::first;
    std::function<void(Input&)> apply;
};

struct Victim {
    Family family = Family::other;
    Numbers constants;  // in its source, such as the size of a table
};

// Every known killer that fits the spec, of which `largest` is a random input.
std::vector<Twist> known_killers(const InputSpec& spec, Input largest, const Victim& victim);

// A shape with random parameters for one field, or another value for a lone number.
std::optional<Twist> random_twist(const InputSpec& spec, const Input& largest, Rng& rng);

// "WHAT, in the field a", or "WHAT, in the fields a, b".
std::string placed_in(std::string_view what, std::string_view fields);

// The slot's least values, as far as they go, in the order of `ranks`.
Numbers ranked_values(Numbers ranks, const Demand& demand);

}  // namespace gauntlet::killers
