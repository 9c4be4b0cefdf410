// The definition: G(a, b) is the least value that no reachable position has. O(n³).
#pragma once

#include <algorithm>

#include "../common/stream_main.h"
#include "game.h"

namespace wythoff_diagonal {

inline std::vector<std::vector<int>> grundy_table(int size) {
    std::vector<std::vector<int>> grundy(size, std::vector<int>(size));
    // A position has under 3n moves, so its value is below that too.
    std::vector<char> reachable(3 * size);
    for (int a = 0; a < size; ++a) {
        for (int b = 0; b < size; ++b) {
            std::fill(reachable.begin(), reachable.end(), 0);
            for (int taken = 1; taken <= a; ++taken) reachable[grundy[a - taken][b]] = 1;
            for (int taken = 1; taken <= b; ++taken) reachable[grundy[a][b - taken]] = 1;
            for (int taken = 1; taken <= std::min(a, b); ++taken) reachable[grundy[a - taken][b - taken]] = 1;
            grundy[a][b] =
                static_cast<int>(std::find(reachable.begin(), reachable.end(), 0) - reachable.begin());
        }
    }
    return grundy;
}

inline void solve_naive(std::istream& in, std::ostream& out) {
    std::vector<int> terms;
    for (const auto& row : grundy_table(contest::read_in_range(in, 1, max_terms))) {
        terms.push_back(row[terms.size()]);
    }
    print(out, terms);
}

}  // namespace wythoff_diagonal
