// Staircase Nim (see README.md): the gaps inside pairs of coins, taken from the right, are the heaps. O(n).
#pragma once

#include <vector>

#include "../common/stream_main.h"
#include "game.h"

namespace coin_game {

inline std::optional<Move> staircase_move(const std::vector<int>& coins) {
    const int count = static_cast<int>(coins.size());
    const auto room = [&](int coin) { return coins[coin] - (coin > 0 ? coins[coin - 1] : 0) - 1; };
    int nim_sum = 0;
    for (int coin = count - 1; coin >= 0; coin -= 2) nim_sum ^= room(coin);
    if (nim_sum == 0) return std::nullopt;
    for (int coin = 0; coin < count; ++coin) {
        const bool closes_pair = (count - coin) % 2 == 1;
        const int heap = room(closes_pair ? coin : coin + 1);
        const int growth = (heap ^ nim_sum) - heap;
        const int steps = closes_pair ? -growth : growth;
        if (steps > 0 && steps <= room(coin)) return Move{coins[coin], coins[coin] - steps};
    }
    return std::nullopt;
}

inline void solve_linear(std::istream& in, std::ostream& out) {
    std::vector<int> coins;
    for (int cases = contest::read_in_range(in, 1, max_cases); cases > 0; --cases) {
        coins.resize(contest::read_in_range(in, 1, max_coins));
        for (int& cell : coins) cell = contest::read_in_range(in, 1, max_cell);
        print(out, staircase_move(coins));
    }
}

}  // namespace coin_game
