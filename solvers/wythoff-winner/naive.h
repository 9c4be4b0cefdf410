// A table by the rules: a position wins if some move leads to one that loses. O(p²) for piles up to p.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "../common/stream_main.h"
#include "game.h"

namespace wythoff_winner {

class Table {
public:
    static constexpr int largest_pile = 30000;

    explicit Table(int pile) : side_(pile + 1), wins_(side_ * side_) {
        for (std::size_t a = 0; a < side_; ++a) {
            for (std::size_t b = 0; b < side_; ++b) {
                if (loses(a, b)) mark_moves_to(a, b);
            }
        }
    }

    bool loses(std::size_t a, std::size_t b) const { return !wins_[a * side_ + b]; }

private:
    void mark_moves_to(std::size_t a, std::size_t b) {
        for (std::size_t taken = 1; taken < side_; ++taken) {
            mark_win(a + taken, b);
            mark_win(a, b + taken);
            mark_win(a + taken, b + taken);
        }
    }

    void mark_win(std::size_t a, std::size_t b) {
        if (a < side_ && b < side_) wins_[a * side_ + b] = true;
    }

    std::size_t side_;
    std::vector<bool> wins_;
};

inline void solve_naive(std::istream& in, std::ostream& out) {
    std::vector<std::pair<int, int>> queries(contest::read_in_range(in, 1, max_queries));
    int largest = 0;
    for (auto& [a, b] : queries) {
        a = contest::read_in_range(in, 0, Table::largest_pile);
        b = contest::read_in_range(in, 0, Table::largest_pile);
        largest = std::max({largest, a, b});
    }
    const Table table(largest);
    for (const auto& [a, b] : queries) out << winner(table.loses(a, b));
}

}  // namespace wythoff_winner
