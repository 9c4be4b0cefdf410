#include "generators/language/arithmetic.h"

#include <bit>
#include <span>
#include <utility>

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

// Miller and Rabin's test; these bases decide every 64-bit number.
bool is_prime(std::uint64_t number) {
    for (const std::uint64_t prime : small_primes)
        if (number % prime == 0) return number == prime;
    if (number < 37 * 37) return number > 1;
    const auto times = [&](std::uint64_t left, std::uint64_t right) -> std::uint64_t {
        return number >> 32U == 0 ? left * right % number
                                  : static_cast<unsigned __int128>(left) * right % number;
    };
    const int twos = std::countr_zero(number - 1);
    const auto is_witness = [&](std::uint64_t base) {
        std::uint64_t power = 1;
        for (std::uint64_t rest = (number - 1) >> twos; rest > 0; rest /= 2, base = times(base, base))
            if (rest % 2 == 1) power = times(power, base);
        if (power == 1) return false;
        for (int step = 0; step < twos; ++step, power = times(power, power))
            if (power == number - 1) return false;
        return true;
    };
    return std::ranges::none_of(std::span(small_primes).first(number < 3'215'031'751 ? 4 : 12), is_witness);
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
        default: return std::nullopt;
    }
}

const char* arithmetic_fault(Op op, Wide right) {
    if (op == Op::divide || op == Op::remainder) return "a division by zero";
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
