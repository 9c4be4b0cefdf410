// Single values, drawn where programs tend to break.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "generators/input.h"
#include "generators/language/arithmetic.h"
#include "generators/random.h"

namespace gauntlet::specs {

using Slots = std::span<std::int64_t>;

// Copying it, and drawing again, repeats what was drawn.
struct Dice {
    Rng rng{0};
    Values hints;
    std::array<std::int64_t, 8> recent{};
    std::uint32_t remembered = 0;

    void remember(std::int64_t value) { recent[remembered++ % recent.size()] = value; }
    std::int64_t recall() { return recent[rng.below(std::min<std::size_t>(remembered, recent.size()))]; }
};

enum class Spread : std::uint8_t {
    uniform,
    tiny,       // the few values nearest to zero
    near_low,   // the few lowest
    near_high,  // the few highest
    cluster,    // a few neighbours somewhere
    // Those above are uniform over a part of the range.
    zero,  // the one nearest to zero
    low,
    high,
    ends,       // at and beside both bounds, and zero
    any_scale,  // each number of bits equally often
    powers,     // of two, ±1
    squares,    // and cubes, ±1
    round,      // powers of ten and the like, ±1
    moduli,     // 10^9+7, 998244353, their multiples and neighbours
    primes,
    composite,  // with many divisors, or with one common to all
    echo,       // equal or near to earlier values, their sums and differences
    hinted,
    mixed,  // another spread for each value
};

struct ValueStyle {
    Spread spread = Spread::uniform;
    std::uint32_t few = 2;   // how many values "a few" are
    std::uint64_t salt = 0;  // fixes the other choices that all values of a field share
};

ValueStyle pick_value_style(Dice& dice);

// The part of `range` that a style draws from uniformly, or all of it for the other styles.
Range focus(const ValueStyle& style, Range range);
constexpr bool is_flat(Spread spread) {
    return spread <= Spread::cluster;
}

std::int64_t draw_value(Dice& dice, const ValueStyle& style, Range range);

// A length or count: often the greatest, and otherwise anywhere, or at a length that code treats specially.
std::int64_t draw_size(Dice& dice, Range range);

// In 0..most, each number of bits equally often.
std::uint64_t draw_any_scale(Rng& rng, std::uint64_t most);

// The part of `range` that lies within `reach` of its value nearest to zero.
Range near_zero(Range range, Wide reach);

}  // namespace gauntlet::specs
