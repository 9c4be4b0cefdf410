// Two different words of one length that have the same polynomial hash. Their letters count from 0.
// The length is the same, so adding a constant to each letter, as c - 'a' + 1 does, changes nothing.
#pragma once

#include <array>
#include <optional>

#include "generators/mutate/slots.h"

namespace gauntlet::mutating {

using WordPair = std::array<Numbers, 2>;

// hash = hash * base + letter, from the first letter to the last. Reversed words collide in the other order.
struct PolynomialHash {
    std::uint64_t base = 0;
    std::uint64_t modulus = 0;  // below 2^63
};

// The Thue–Morse word and its complement. With any odd base, 2^7 letters collide modulo 2^32, and 2^10 modulo
// 2^64.
WordPair thue_morse_words(std::size_t length);

// With an even base, a letter has left a 64-bit hash after 64 more.
WordPair words_for_even_base();

// Words of two letters where there is room, since they collide however a program numbers its letters.
std::optional<WordPair> colliding_words(PolynomialHash hash, std::size_t letters, std::size_t longest);

}  // namespace gauntlet::mutating
