#include "generators/draw/numbers.h"

#include <algorithm>
#include <bit>

namespace gauntlet::specs {
namespace {

using enum Spread;

// A spread is as likely as it is frequent here.
constexpr std::array spreads = {uniform, uniform, uniform,   uniform,   uniform,   uniform, tiny,    tiny,
                                tiny,    tiny,    near_low,  near_high, near_high, cluster, high,    high,
                                low,     ends,    ends,      any_scale, any_scale, powers,  squares, round,
                                moduli,  primes,  composite, echo,      echo,      hinted,  mixed,   mixed};
constexpr auto fews = std::to_array<std::uint32_t>({2, 2, 2, 3, 3, 4, 5, 6, 8, 10, 16, 30, 100, 1000});
constexpr auto usual_moduli =
    std::to_array<std::int64_t>({1'000'000'007, 1'000'000'007, 1'000'000'007, 998'244'353, 998'244'353,
                                 1'000'000'009, 2'147'483'647, 4'294'967'296, 1'000'003, 10'007});

std::uint64_t largest_magnitude(Range range) {
    return static_cast<std::uint64_t>(std::max(magnitude(range.low), magnitude(range.high)));
}

Wide beside(Rng& rng, Wide value) {
    return value + rng.between(-1, 1);
}

// In 1..most: at the top, uniform, or of any scale.
std::uint64_t draw_factor(Rng& rng, std::uint64_t most) {
    const std::uint64_t way = rng.below(4);
    if (most <= 1) return 1;
    if (way == 0) return most - rng.below(std::min<std::uint64_t>(most, 2));
    return 1 + (way == 1 ? draw_any_scale(rng, most - 1) : rng.below(most));
}

Wide draw_power(Rng& rng, std::uint64_t most) {
    const std::uint64_t top = std::bit_width(most);
    constexpr auto word_sizes =
        std::to_array<std::uint64_t>({7, 8, 15, 16, 24, 30, 31, 31, 32, 32, 53, 62, 63});
    std::uint64_t exponent = rng.one_in(3) ? rng.pick(word_sizes) : rng.below(top + 1);
    if (exponent > top) exponent = top - std::min<std::uint64_t>(top, rng.below(3));
    return beside(rng, Wide{1} << exponent);
}

Wide draw_square(Rng& rng, std::uint64_t most) {
    const std::uint64_t kind = rng.below(8);
    if (kind == 0) {
        const Wide root = draw_factor(rng, std::uint64_t{1} << (std::bit_width(most) + 2) / 3);
        return beside(rng, root * root * root);
    }
    const Wide root = draw_factor(rng, square_root(most));
    return beside(rng, kind == 1 ? root * (root + 1) / 2 : root * root);
}

Wide draw_round(Rng& rng, std::uint64_t most) {
    const Wide power = power_of_ten(static_cast<int>(rng.below(std::bit_width(most) * 3 / 10 + 1)));
    return beside(rng, rng.one_in(2) ? power : power * rng.between(1, 9));
}

Wide draw_multiple(Rng& rng, Wide unit, std::uint64_t most) {
    const Wide multiple =
        rng.one_in(2) ? unit : unit * draw_factor(rng, static_cast<std::uint64_t>(most / unit));
    return rng.one_in(3) ? beside(rng, multiple) : multiple;
}

Wide draw_prime(Rng& rng, std::uint64_t most) {
    const bool as_product = rng.one_in(4);
    const auto prime_up_to = [&](std::uint64_t bound) {
        std::uint64_t number = draw_factor(rng, bound);
        while (number > 2 && !is_prime(number)) --number;
        return std::max<Wide>(number, 2);
    };
    const Wide prime = prime_up_to(as_product ? square_root(most) : most);
    return !as_product ? prime : prime * (rng.one_in(2) ? prime : prime_up_to(square_root(most)));
}

Wide draw_composite(Rng& rng, std::uint64_t salt, std::uint64_t most) {
    if (salt % 2 == 0) {
        Rng shared(salt);
        const std::uint64_t unit = 2 + draw_any_scale(shared, most / 4);
        return Wide{unit} * draw_factor(rng, most / unit);
    }
    Wide product = 1;
    for (const Wide goal = draw_factor(rng, most);;) {
        const std::uint64_t prime = small_primes[rng.below(1 + rng.below(8))];
        if (product * prime > goal) return product;
        product *= prime;
    }
}

Wide draw_echo(Dice& dice) {
    const Wide earlier = dice.recall();
    switch (dice.rng.below(12)) {
        case 0: return earlier + 1;
        case 1: return earlier - 1;
        case 2: return earlier + dice.recall();
        case 3: return earlier - dice.recall();
        case 4: return -earlier;
        case 5: return earlier * dice.rng.between(2, 3);
        case 6: return earlier / dice.rng.between(2, 3);
        default: return earlier;
    }
}

Wide draw_end(Rng& rng, Range range) {
    const std::uint64_t way = rng.below(8);
    if (way == 0 && range.holds(0)) return beside(rng, 0);
    const int inward = rng.one_in(4) ? 1 : 0;
    return way % 2 == 0 ? Wide{range.low} + inward : Wide{range.high} - inward;
}

// May lie outside the range.
Wide draw_special(Dice& dice, const ValueStyle& style, Range range) {
    Rng& rng = dice.rng;
    const std::uint64_t most = largest_magnitude(range);
    Wide size = 0;
    switch (style.spread) {
        case ends: return draw_end(rng, range);
        case echo: return draw_echo(dice);
        case any_scale: {
            const Wide anchor = range.nearest_to_zero();
            size =
                magnitude(anchor) + draw_any_scale(rng, static_cast<std::uint64_t>(most - magnitude(anchor)));
            break;
        }
        case powers: size = draw_power(rng, most); break;
        case squares: size = draw_square(rng, most); break;
        case round: size = draw_round(rng, most); break;
        case primes: size = draw_prime(rng, most); break;
        case composite: size = draw_composite(rng, style.salt, most); break;
        case hinted:
            if (!dice.hints.empty()) {
                const Wide hint = magnitude(rng.pick(dice.hints));
                size = hint > 0 && rng.one_in(4) ? draw_multiple(rng, hint, most) : beside(rng, hint);
                break;
            }
            [[fallthrough]];
        default: size = draw_multiple(rng, usual_moduli[style.salt % usual_moduli.size()], most);
    }
    return range.holds(-size) && (!range.holds(size) || rng.one_in(2)) ? -size : size;
}

}  // namespace

std::uint64_t draw_any_scale(Rng& rng, std::uint64_t most) {
    const std::uint64_t bits = rng.below(std::bit_width(most) + 1);
    if (bits == 0) return 0;
    const std::uint64_t least = std::uint64_t{1} << (bits - 1);
    return least + rng.below(std::min(least, most - least + 1));
}

Range near_zero(Range range, Wide reach) {
    const Wide anchor = range.nearest_to_zero();
    return {static_cast<std::int64_t>(std::max<Wide>(range.low, anchor - reach)),
            static_cast<std::int64_t>(std::min<Wide>(range.high, anchor + reach))};
}

ValueStyle pick_value_style(Dice& dice) {
    return {dice.rng.pick(spreads), dice.rng.pick(fews), dice.rng.next()};
}

Range focus(const ValueStyle& style, Range range) {
    if (style.spread == uniform || range.width() <= style.few) return range;
    const std::int64_t extra = style.few - 1;
    switch (style.spread) {
        case tiny: return near_zero(range, range.low < 0 && range.high > 0 ? style.few / 2 : extra);
        case near_low: return {range.low, range.low + extra};
        case near_high: return {range.high - extra, range.high};
        case cluster: {
            const std::int64_t first = Rng(style.salt).between(range.low, range.high - extra);
            return {first, first + extra};
        }
        default: return range;
    }
}

std::int64_t draw_value(Dice& dice, const ValueStyle& style, Range range) {
    switch (style.spread) {
        case zero: return range.nearest_to_zero();
        case low: return range.low;
        case high: return range.high;
        case mixed: return draw_value(dice, {dice.rng.pick(spreads), style.few, style.salt}, range);
        default: break;
    }
    for (int tries = is_flat(style.spread) ? 0 : 2; tries > 0; --tries)
        if (const Wide value = draw_special(dice, style, range); range.holds(value))
            return static_cast<std::int64_t>(value);
    const Range part = focus(style, range);
    return dice.rng.between(part.low, part.high);
}

std::int64_t draw_size(Dice& dice, Range range) {
    Rng& rng = dice.rng;
    const std::uint64_t most = largest_magnitude(range);
    Wide size = range.high;
    switch (rng.below(16)) {
        case 0: size = Wide{range.high} - rng.between(1, 2); break;
        case 1: size = Wide{range.low} + rng.between(0, 1); break;
        case 2:
        case 3:
            size = Wide{range.low} + draw_any_scale(rng, static_cast<std::uint64_t>(range.width() - 1));
            break;
        case 4: size = rng.one_in(2) ? dice.recall() : draw_echo(dice); break;
        case 5:
            size = rng.one_in(4) ? draw_square(rng, most)
                                 : beside(rng, Wide{std::bit_floor(most)} >> rng.below(3));
            break;
        case 6:
        case 7:
            size = Wide{range.high} + 1;
            for (int tries = dice.hints.empty() ? 0 : 4; tries > 0 && !range.holds(size); --tries)
                size = beside(rng, rng.pick(dice.hints));
            break;
        case 8:
        case 9:
        case 10: return rng.between(range.low, range.high);
        default: break;
    }
    return range.holds(size) ? static_cast<std::int64_t>(size) : rng.between(range.low, range.high);
}

}  // namespace gauntlet::specs
