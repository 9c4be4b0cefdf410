// The closed form in 128-bit fixed point, without a branch, between the fast reader and writer. Exact for
// piles up to 10^18 (see README.md). O(1) a query.
#pragma once

#include "../common/fast_main.h"
#include "game.h"

namespace wythoff_winner {

// ⌊2^128 (φ - 1)⌋
constexpr std::uint64_t phi_fraction_high = 0x9e3779b97f4a7c15;
constexpr std::uint64_t phi_fraction_low = 0xf39cc0605cedc834;

constexpr std::uint64_t times_phi(std::uint64_t k) {
    const Wide fraction = Wide{k} * phi_fraction_high + (Wide{k} * phi_fraction_low >> 64);
    return k + static_cast<std::uint64_t>(fraction >> 64);
}

// Each answer is stored as eight bytes, of which the next overwrites the padding.
inline char* answer_all(const std::int64_t* piles, std::size_t queries, char* text) {
    static constexpr char lines[2][8] = {"First\n", "Second\n"};
    for (std::size_t i = 0; i < queries; ++i) {
        const std::int64_t a = piles[2 * i];
        const std::int64_t b = piles[2 * i + 1];
        const std::uint64_t smaller = a < b ? a : b;
        const bool loses = smaller == times_phi(a + b - 2 * smaller);
        std::memcpy(text, lines[loses], 8);
        text += 6 + loses;
    }
    return text;
}

inline bool solve_simd(contest::Reader& in, contest::Writer& out) {
    std::int64_t left = 0;
    if (!in.read(left, {"q", 1, max_queries})) return false;
    constexpr std::int64_t batch = 512;
    std::int64_t piles[2 * batch];
    for (; left > 0; left -= batch) {
        const std::size_t queries = left < batch ? left : batch;
        if (!in.read(piles, 2 * queries, {"a pile", 0, max_pile})) return false;
        out.commit(answer_all(piles, queries, out.reserve(8 * queries)));
    }
    return true;
}

}  // namespace wythoff_winner
