// The duel's input, for the solvers that use the standard streams.
#pragma once

#include <vector>

#include "../common/stream_main.h"
#include "game.h"

namespace duel {

// The values count from 0.
using Permutation = std::vector<int>;

inline Permutation read_permutation(std::istream& in, int largest_size = max_size) {
    const int size = contest::read_in_range(in, 2, largest_size);
    Permutation values(size);
    for (int& value : values) value = contest::read_in_range(in, 1, size) - 1;
    return values;
}

}  // namespace duel
