// Searches the game tree by the rules, remembering each position. O(2^p · p) for cells up to p ≤ 20.
#pragma once

#include <cstdint>
#include <vector>

#include "../common/stream_main.h"
#include "game.h"

namespace coin_game {

class GameTree {
public:
    static constexpr int cells = 20;

    static constexpr std::uint32_t coin_on(int cell) { return 1U << (cell - 1); }

    // Moves are tried in the order in which the statement prefers them.
    std::optional<Move> winning_move(std::uint32_t coins) {
        int first_free = 1;
        for (int from = 1; from <= cells; ++from) {
            if ((coins & coin_on(from)) == 0) continue;
            for (int to = first_free; to < from; ++to) {
                if (!mover_wins(coins ^ coin_on(from) ^ coin_on(to))) return Move{from, to};
            }
            first_free = from + 1;
        }
        return std::nullopt;
    }

private:
    bool mover_wins(std::uint32_t coins) {
        if (coins >= wins_.size()) wins_.resize(coins + 1);
        if (!wins_[coins].has_value()) {
            const bool wins = winning_move(coins).has_value();
            wins_[coins] = wins;
        }
        return *wins_[coins];
    }

    std::vector<std::optional<bool>> wins_;
};

inline void solve_naive(std::istream& in, std::ostream& out) {
    GameTree tree;
    for (int cases = contest::read_in_range(in, 1, max_cases); cases > 0; --cases) {
        std::uint32_t coins = 0;
        for (int count = contest::read_in_range(in, 1, GameTree::cells); count > 0; --count) {
            coins |= GameTree::coin_on(contest::read_in_range(in, 1, GameTree::cells));
        }
        print(out, tree.winning_move(coins));
    }
}

}  // namespace coin_game
