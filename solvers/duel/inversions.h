// Joe wins when the number of inversions is odd; a Fenwick tree counts them. O(n log n).
#pragma once

#include <cstdint>

#include "permutation.h"

namespace duel {

inline std::int64_t count_inversions(const Permutation& values) {
    const int size = static_cast<int>(values.size());
    std::vector<int> tree(size + 1);
    std::int64_t inversions = 0;
    for (int seen = 0; seen < size; ++seen) {
        inversions += seen;
        for (int node = values[seen]; node > 0; node -= node & -node) inversions -= tree[node];
        for (int node = values[seen] + 1; node <= size; node += node & -node) ++tree[node];
    }
    return inversions;
}

inline void solve_inversions(std::istream& in, std::ostream& out) {
    out << announcement(count_inversions(read_permutation(in)) % 2 == 1);
}

}  // namespace duel
