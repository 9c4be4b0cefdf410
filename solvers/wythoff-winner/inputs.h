// Inputs for the tests and benchmarks of Wythoff's game.
#pragma once

#include <sstream>

#include "near_losing.h"

namespace wythoff_winner {

// Both answers are common, so a solver cannot gain from guessing one.
inline std::string near_losing_input(int queries, std::int64_t largest_pile = max_pile) {
    std::ostringstream text;
    NearLosing(1).print_queries(text, queries, largest_pile);
    return text.str();
}

}  // namespace wythoff_winner
