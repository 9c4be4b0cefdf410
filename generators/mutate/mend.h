// Bringing an edited array or string back to its properties, changing as little as is easy.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "generators/syntax.h"

namespace gauntlet::mutating {

// Sorts the values, or spreads equal ones, as the node demands. They lie within `range`.
void mend_order(const Node& node, Range range, std::span<std::int64_t> values);

// Replaces the values by their ranks from `base`; of equal ones, the first ranks lowest.
void mend_permutation(std::int64_t base, std::span<std::int64_t> values);

// `brackets` holds pairs of an opening and a closing one. An odd length is beyond mending.
void mend_brackets(std::string_view brackets, std::span<std::int64_t> letters);

}  // namespace gauntlet::mutating
