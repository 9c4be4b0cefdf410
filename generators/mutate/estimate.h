// Expressions on an input that is still being rebuilt, and may be invalid.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generators/input.h"

namespace gauntlet::mutating {

// The value of an expression on an input that ends where the expression stands. Nothing for what only
// the validator works out (aggregates, earlier repeats): the caller then guesses, and is checked.
std::optional<Wide> estimate(const Syntax& syntax, ExprId id, const Input& so_far,
                             const std::vector<std::int64_t>& counters);

}  // namespace gauntlet::mutating
