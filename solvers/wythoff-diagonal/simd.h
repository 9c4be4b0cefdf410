// Places one Grundy value at a time, from 0 up, in the first cell of each row that can take it.
#pragma once

#include <algorithm>

#include "../common/fast_main.h"
#include "game.h"

namespace wythoff_diagonal {

inline std::vector<int> diagonal_by_values(int size) {
    const std::size_t words = size / 64 + 2;
    std::vector<std::uint64_t> filled(size * words), lines(2 * words), diagonals(words);
    std::vector<int> terms(size), first_open(size);
    const auto set = [](std::uint64_t* bits, int i) { bits[i / 64] |= std::uint64_t{1} << (i % 64); };
    for (int value = 0, found = 0; found < size; ++value) {
        std::fill(lines.begin(), lines.end(), 0);
        std::fill(diagonals.begin(), diagonals.end(), 0);
        int first_diagonal = 0;
        for (int a = 0; a < size; ++a) {
            if (lines[a / 64] >> (a % 64) & 1) continue;
            std::uint64_t* row = &filled[a * words];
            while (row[first_open[a]] == UINT64_MAX) ++first_open[a];
            while (diagonals[first_diagonal] == UINT64_MAX) ++first_diagonal;
            for (int word = std::max(first_open[a], first_diagonal); a + 64 * word < size; ++word) {
                const std::uint64_t* at = &lines[a / 64 + word];
                const std::uint64_t columns = at[0] >> (a % 64) | at[1] << 1 << (63 - a % 64);
                const std::uint64_t open = ~(row[word] | diagonals[word] | columns);
                if (open == 0) continue;
                const int d = 64 * word + __builtin_ctzll(open);
                if (a + d >= size) break;
                set(row, d);
                set(diagonals.data(), d);
                set(lines.data(), a + d);
                if (d == 0) {
                    terms[a] = value;
                    ++found;
                }
                break;
            }
        }
    }
    return terms;
}

inline bool solve_simd(contest::Reader& in, contest::Writer& out) {
    std::int64_t size = 0;
    if (!in.read(size, {"n", 1, max_terms})) return false;
    print(out, diagonal_by_values(static_cast<int>(size)));
    return true;
}

}  // namespace wythoff_diagonal
