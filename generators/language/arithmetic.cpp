#include "generators/language/arithmetic.h"

#include <bit>
#include <span>
#include <utility>
#include "generators/geometry/capacity.h"

namespace gauntlet::specs {
namespace {

std::optional<Wide> power(Wide base, Wide exponent) {
    if (exponent < 0) return std::nullopt;
    if (exponent == 0) return 1;
    if (magnitude(base) <= 1) return exponent % 2 == 0 ? base * base : base;
    std::optional<Wide> result = 1;
    for (; exponent > 0 && result; --exponent) result = checked_multiply(*result, base);
    return result;
}

Wide floor_remainder(Wide left, Wide right) {
    const Wide rest = left % right;
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

}  // namespace

Wide floor_divide(Wide left, Wide right) {
    const Wide quotient = left / right;
    return (left < 0) != (right < 0) && quotient * right != left ? quotient - 1 : quotient;
}

Wide greatest_divisor(Wide left, Wide right) {
    while (right != 0) left = std::exchange(right, left % right);
    return magnitude(left);
}

std::uint64_t square_root(std::uint64_t number) {
    std::uint64_t root = 0;
    for (std::uint64_t bit = std::uint64_t{1} << std::min<std::uint64_t>(std::bit_width(number) / 2, 31);
         bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= number) root += bit;
    return root;
}

bool is_prime(std::uint64_t number) {
    for (const std::uint64_t prime : small_primes)
        if (number % prime == 0) return number == prime;
    if (number < 37 * 37) return number > 1;
    // Miller and Rabin's test in Montgomery's form, since dividing would take most of the time of a large
    // input.
    using Double = unsigned __int128;
    std::uint64_t inverse = number;
    for (int step = 0; step < 5; ++step) inverse *= 2 - number * inverse;
    const auto times = [&](std::uint64_t left, std::uint64_t right) {
        const Double product = Double{left} * right;
        const auto high = static_cast<std::uint64_t>(product >> 64U);
        const auto excess =
            static_cast<std::uint64_t>(Double{static_cast<std::uint64_t>(product) * inverse} * number >> 64U);
        return high - excess + (high < excess ? number : 0);
    };
    const std::uint64_t one = -number % number;
    const int twos = std::countr_zero(number - 1);
    const auto is_witness = [&](std::uint64_t plain_base) {
        auto base = static_cast<std::uint64_t>(Double{plain_base} * one % number);
        std::uint64_t power = one;
        for (std::uint64_t rest = (number - 1) >> twos; rest > 0; rest /= 2, base = times(base, base))
            power = times(power, rest % 2 == 1 ? base : one);
        if (power == one) return false;
        for (int step = 0; step < twos; ++step, power = times(power, power))
            if (power == number - one) return false;
        return true;
    };
    // These bases are known to decide all numbers below 2^32 (Jaeschke) and 2^64 (Sinclair).
    if (number >> 32U == 0) return std::ranges::none_of(std::array{2, 7, 61}, is_witness);
    return std::ranges::none_of(std::array{2, 325, 9375, 28178, 450775, 9780504, 1795265022}, is_witness);
}

bool passes(Sieve sieve, std::int64_t value) {
    if (sieve == Sieve::prime) return value > 1 && is_prime(value);
    return sieve == Sieve::any || (value % 2 == 0) == (sieve == Sieve::even);
}

std::optional<std::int64_t> first_passing(Sieve sieve, std::int64_t from, std::int64_t to) {
    if (sieve == Sieve::prime && std::max(from, to) < 2) return std::nullopt;
    if (sieve == Sieve::prime) from = std::max<std::int64_t>(from, 2);
    for (; !passes(sieve, from); from += from < to ? 1 : -1)
        if (from == to) return std::nullopt;
    return from;
}

std::optional<std::int64_t> passing_near(Sieve sieve, std::int64_t value, Range range) {
    const std::optional<std::int64_t> below = first_passing(sieve, value, range.low);
    return below ? below : first_passing(sieve, value, range.high);
}

std::optional<Wide> apply(Op op, Wide left, Wide right) {
    switch (op) {
        case Op::negate: return -left;
        case Op::add: return checked_add(left, right);
        case Op::subtract: return checked_add(left, -right);
        case Op::multiply: return checked_multiply(left, right);
        case Op::divide: return right == 0 ? std::nullopt : std::optional(floor_divide(left, right));
        case Op::remainder: return right == 0 ? std::nullopt : std::optional(floor_remainder(left, right));
        case Op::power: return power(left, right);
        case Op::less: return left < right;
        case Op::at_most: return left <= right;
        case Op::equal: return left == right;
        case Op::unequal: return left != right;
        case Op::both: return left != 0 && right != 0;
        case Op::either: return left != 0 || right != 0;
        case Op::invert: return left == 0;
        case Op::min: return std::min(left, right);
        case Op::max: return std::max(left, right);
        case Op::abs: return magnitude(left);
        case Op::gcd: return greatest_divisor(left, right);
        case Op::prime:
            return fits_64(left) ? std::optional<Wide>(passes(Sieve::prime, clamped_64(left))) : std::nullopt;
        case Op::capacity: return capacity(static_cast<Capacity>(right), left);
        default: return std::nullopt;
    }
}

const char* arithmetic_fault(Op op, Wide right) {
    if (op == Op::divide || op == Op::remainder) return "a division by zero";
    if (op == Op::prime) return "a prime beyond 64 bits";
    return op == Op::power && right < 0 ? "a negative exponent" : "a result beyond 128 bits";
}

std::string decimal(Wide value, int digits) {
    std::string text;
    Wide rest = magnitude(value);
    for (int place = 0; rest > 0 || place <= digits; ++place, rest /= 10) {
        if (place == digits && digits > 0) text += '.';
        text += static_cast<char>('0' + rest % 10);
    }
    if (value < 0) text += '-';
    return {text.rbegin(), text.rend()};
}

}  // namespace gauntlet::specs
