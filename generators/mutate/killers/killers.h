// Mutations that may make a program slow on an input.
#pragma once

#include "generators/mutate/mutator.h"

namespace gauntlet {

// Decides which hash tables are worth attacking first.
enum class TargetLanguage : std::uint8_t { other, c, python, java };

// Every known killer that fits the spec, of which `largest` is a random input. The hints may hold the size
// of a table.
std::vector<Mutation> known_killers(const InputSpec& spec, const Input& largest, TargetLanguage language,
                                    const Hints& hints);

// A pattern with random parameters for one field, or another value for a lone number.
std::optional<Mutation> random_pattern(const InputSpec& spec, const Input& largest, Rng& rng);

// "WHAT, in the field a", or "WHAT, in the fields a, b".
std::string placed_in(std::string_view what, std::string_view fields);

}  // namespace gauntlet
