// The one order of "simpler". The best input so far only ever goes down in it.
#pragma once

#include <compare>
#include <cstddef>
#include <string_view>
#include <utility>

#include "generators/input.h"

namespace gauntlet::shrinking {

struct Complexity {
    std::size_t tokens = 0;
    std::size_t characters = 0;  // within tokens
    Wide magnitude = 0;          // the sum of distances from zero, and of letters from their alphabet's first

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that a defaulted <=> compares with
    auto operator<=>(const Complexity&) const = default;

    // The magnitude has no say in this.
    bool is_shorter_than(const Complexity& other) const {
        return std::pair(tokens, characters) < std::pair(other.tokens, other.characters);
    }
};

// Rounds that leave an input no shorter: two values that chase each other toward zero could take 10^18.
constexpr int most_idle_rounds = 4;

// With no magnitude, which only a spec can give.
Complexity complexity_of(std::string_view text);
Wide magnitude_of(const Syntax& syntax, const Input& input);

// Settles a tie: at the first token that differs, the shorter one wins, then the one that sorts first.
bool reads_before(std::string_view text, std::string_view other);

}  // namespace gauntlet::shrinking
