// Queries at and beside the losing positions, which random pairs almost never hit.
//
// The positions come from Zeckendorf sums rather than from φ, so they share no arithmetic with a solver:
// if k - 1 is a sum of non-adjacent Fibonacci numbers, moving each to the next gives ⌊kφ⌋ - 1.
#pragma once

#include <algorithm>
#include <ostream>
#include <random>
#include <utility>
#include <vector>

#include "game.h"

namespace wythoff_winner {

class NearLosing {
public:
    explicit NearLosing(std::uint64_t seed) : random_(seed) {
        while (fibonacci_.back() <= max_pile) fibonacci_.push_back(fibonacci_.back() + fibonacci_.end()[-2]);
    }

    // The smaller pile of the k-th losing position, for k ≤ 10^18.
    std::int64_t smaller_pile(std::int64_t k) const {
        if (k == 0) return 0;
        std::int64_t rest = k - 1;
        std::int64_t pile = 1;
        for (std::size_t i = fibonacci_.size() - 1; i > 0; --i) {
            const std::int64_t fits = fibonacci_[i - 1] <= rest;
            rest -= fits * fibonacci_[i - 1];
            pile += fits * fibonacci_[i];
        }
        return pile;
    }

    // One input: mostly a few queries, at times thousands, rarely up to the limit.
    void print_input(std::ostream& out) {
        const std::int64_t roll = up_to(255);
        const std::int64_t most_queries = roll == 0 ? max_queries : roll < 8 ? 10000 : roll < 64 ? 100 : 5;
        const std::int64_t queries = 1 + up_to(most_queries - 1);
        const std::int64_t limits[] = {20, 1000, 1000000000, max_pile >> up_to(30), max_pile, max_pile};
        print_queries(out, queries, limits[up_to(5)]);
    }

    void print_queries(std::ostream& out, std::int64_t queries, std::int64_t largest_pile) {
        out << queries << '\n';
        for (; queries > 0; --queries) {
            const std::int64_t k = pick_index(largest_pile);
            std::int64_t a = smaller_pile(k);
            std::int64_t b = a + k;
            if (up_to(1) == 0) {
                a += up_to(2) - 1;
                b += up_to(2) - 1;
            }
            if (up_to(1) == 0) std::swap(a, b);
            out << std::clamp<std::int64_t>(a, 0, largest_pile) << ' '
                << std::clamp<std::int64_t>(b, 0, largest_pile) << '\n';
        }
    }

private:
    // The standard fixes the engine's output, but not that of its distributions.
    std::int64_t up_to(std::int64_t most) { return static_cast<std::int64_t>(random_() % (most + 1)); }

    // kφ comes nearest to an integer where k is a Fibonacci number or a small multiple of one.
    std::int64_t pick_index(std::int64_t largest_pile) {
        const auto most = static_cast<std::int64_t>(Wide(largest_pile) * 381966011 / 1000000000);  // 1/φ²
        if (up_to(3) != 0) return up_to(most);
        const auto fitting =
            std::upper_bound(fibonacci_.begin(), fibonacci_.end(), most) - fibonacci_.begin();
        if (fitting == 0) return 0;
        const std::int64_t base = fibonacci_[up_to(fitting - 1)];
        return base * (1 + up_to(std::min<std::int64_t>(most / base, 3) - 1));
    }

    std::mt19937_64 random_;
    std::vector<std::int64_t> fibonacci_{1, 2};
};

}  // namespace wythoff_winner
