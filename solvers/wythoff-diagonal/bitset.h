// Keeps the values seen in each row, column and diagonal as bits, and takes the first that is in none of a
// cell's three. G is symmetric, so row i and column i are one set and half the table is enough. O(n³ / 64).
#pragma once

#include <algorithm>
#include <cstdint>

#include "../common/stream_main.h"
#include "game.h"

namespace wythoff_diagonal {

inline std::vector<int> diagonal_by_bitsets(int size) {
    // G(a, b) ≤ a + b.
    const std::size_t words = 2 * size / 64 + 1;
    std::vector<std::uint64_t> lines(size * words);
    std::vector<std::uint64_t> diagonals(size * words);
    // The first word of each set that is not full.
    std::vector<int> first_open(size);
    std::vector<int> first_open_diagonal(size);
    std::vector<int> terms(size);
    for (int a = 0; a < size; ++a) {
        std::uint64_t* row = &lines[a * words];
        for (int b = 0; b <= a; ++b) {
            std::uint64_t* column = &lines[b * words];
            std::uint64_t* diagonal = &diagonals[(a - b) * words];
            while (row[first_open[a]] == UINT64_MAX) ++first_open[a];
            while (column[first_open[b]] == UINT64_MAX) ++first_open[b];
            while (diagonal[first_open_diagonal[a - b]] == UINT64_MAX) ++first_open_diagonal[a - b];
            int word = std::max({first_open[a], first_open[b], first_open_diagonal[a - b]});
            while ((row[word] | column[word] | diagonal[word]) == UINT64_MAX) ++word;
            const int bit = __builtin_ctzll(~(row[word] | column[word] | diagonal[word]));
            for (std::uint64_t* seen : {row, column, diagonal}) seen[word] |= std::uint64_t{1} << bit;
            if (a == b) terms[a] = 64 * word + bit;
        }
    }
    return terms;
}

inline void solve_bitset(std::istream& in, std::ostream& out) {
    print(out, diagonal_by_bitsets(contest::read_in_range(in, 1, max_terms)));
}

}  // namespace wythoff_diagonal
