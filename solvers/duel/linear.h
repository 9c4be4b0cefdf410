// A permutation of n with c cycles is a product of n - c swaps; Joe wins when that is odd. O(n).
#pragma once

#include "permutation.h"

namespace duel {

inline std::size_t count_cycles(const Permutation& values) {
    std::vector<bool> visited(values.size());
    std::size_t cycles = 0;
    for (std::size_t start = 0; start < values.size(); ++start) {
        if (visited[start]) continue;
        ++cycles;
        for (std::size_t at = start; !visited[at]; at = values[at]) visited[at] = true;
    }
    return cycles;
}

inline void solve_linear(std::istream& in, std::ostream& out) {
    const Permutation values = read_permutation(in);
    out << announcement((values.size() - count_cycles(values)) % 2 == 1);
}

}  // namespace duel
