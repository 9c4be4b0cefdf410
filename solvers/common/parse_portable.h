// Parses integers eight digits at a time in ordinary 64-bit registers.
#pragma once

#include <cstring>

#include "cpu.h"
#include "field.h"

namespace contest::portable {

// A sign, three words of digits and the byte after them.
constexpr std::ptrdiff_t lookahead = 26;

// Appends up to eight leading digits of `text` to `value`, and returns how many there were.
CONTEST_INLINE int append_digits(const char* text, std::uint64_t& value) {
    static constexpr std::uint32_t powers_of_ten[] = {1,      10,      100,      1000,     10000,
                                                      100000, 1000000, 10000000, 100000000};
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    std::uint64_t word;
    std::memcpy(&word, text, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    word ^= '0' * each_byte;
    // A carry can only spoil bytes after the first one that is no digit.
    const std::uint64_t others = (word | (word + (0x80 - 10) * each_byte)) & (0x80 * each_byte);
    const int digits = others == 0 ? 8 : __builtin_ctzll(others) / 8;
    if (digits == 0) return 0;
    word <<= 64 - 8 * digits;
    word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    word = word * (10000ULL << 32 | 1) >> 32;
    value = value * powers_of_ten[digits] + word;
    return digits;
}

// Parses up to `wanted` numbers. It stops before one that is malformed, out of range, longer than 19
// digits or near the end of the text, and leaves that one to the caller.
inline Progress parse(const char* text, std::size_t size, std::int64_t* out, std::size_t wanted,
                      const Field field) {
    const char* const end = text + size;
    const char* at = text;
    Progress done;
    while (done.numbers < wanted) {
        while (at < end && is_space(*at)) ++at;
        if (end - at < lookahead) break;
        const bool negative = *at == '-';
        at += negative;
        std::uint64_t magnitude = 0;
        int digits = append_digits(at, magnitude);
        if (digits == 8) digits += append_digits(at + 8, magnitude);
        if (digits == 16) digits += append_digits(at + 16, magnitude);
        at += digits;
        if (digits == 0 || digits > 19 || magnitude > INT64_MAX || !is_space(*at)) break;
        const auto value = static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
        if (!field.holds(value)) break;
        out[done.numbers++] = value;
        done.bytes = at++ - text;
    }
    return done;
}

}  // namespace contest::portable
