// The limits and the output layout of the coin game.
#pragma once

#include <optional>

namespace coin_game {

constexpr int max_cases = 100;
constexpr int max_coins = 10000;
constexpr int max_cell = 1000000000;

struct Move {
    int from;
    int to;
};

template <class Output>
void print(Output& out, const std::optional<Move>& winning_move) {
    if (winning_move) {
        out << "Mary wins\nMove " << winning_move->from << " to " << winning_move->to << "\n\n";
    } else {
        out << "Johnny wins\n\n";
    }
}

}  // namespace coin_game
