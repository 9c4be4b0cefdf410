// A position loses when its smaller pile is ⌊kφ⌋, k being the difference of the piles. In exact integers,
// ⌊kφ⌋ = (k + ⌊√(5k²)⌋) / 2. O(1) a query.
#pragma once

#include <algorithm>
#include <cmath>

#include "../common/stream_main.h"
#include "game.h"

namespace wythoff_winner {

// ⌊kφ⌋ for 0 ≤ k ≤ 10^18.
inline std::int64_t lower_wythoff(std::int64_t k) {
    const Wide square = Wide{5} * k * k;
    // Floating point only makes the first guess.
    auto root = static_cast<std::int64_t>(std::sqrt(5.0L) * k);
    while (Wide(root) * root > square) --root;
    while (Wide(root + 1) * (root + 1) <= square) ++root;
    return (k + root) / 2;
}

inline void solve_closed_form(std::istream& in, std::ostream& out) {
    for (int queries = contest::read_in_range(in, 1, max_queries); queries > 0; --queries) {
        const auto a = contest::read_in_range<std::int64_t>(in, 0, max_pile);
        const auto b = contest::read_in_range<std::int64_t>(in, 0, max_pile);
        out << winner(std::min(a, b) == lower_wythoff(std::abs(a - b)));
    }
}

}  // namespace wythoff_winner
