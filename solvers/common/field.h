// What the reader is asked for, and what its parsers hand back.
#pragma once

#include <cstddef>
#include <cstdint>

namespace contest {

// A number of the input: its name in error messages, and the values that it may take.
struct Field {
    const char* name = "a number";
    std::int64_t low = INT64_MIN;
    std::int64_t high = INT64_MAX;

    constexpr bool holds(std::int64_t value) const { return low <= value && value <= high; }
};

// How far a parser got: `numbers` values, the last of which ends `bytes` into the text.
struct Progress {
    std::size_t numbers = 0;
    std::size_t bytes = 0;
};

constexpr bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(int c) {
    return c >= '0' && c <= '9';
}

}  // namespace contest
