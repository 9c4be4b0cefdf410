// Inputs for the coin game's tests and benchmarks.
#pragma once

#include <algorithm>

#include "../testing/random.h"
#include "game.h"

namespace coin_game {

// Each way to put `count` coins on cells 1..`cells` is about as likely.
inline std::vector<std::int64_t> random_coins(contest::Random& random, int count, int cells) {
    std::vector<std::int64_t> coins(count);
    for (std::int64_t& cell : coins) cell = random.between(1, cells - count + 1);
    std::sort(coins.begin(), coins.end());
    for (int i = 0; i < count; ++i) coins[i] += i;
    return coins;
}

inline std::string input_of(const std::vector<std::vector<std::int64_t>>& cases) {
    std::string text = std::to_string(cases.size()) + '\n';
    for (const auto& coins : cases) text += '\n' + contest::counted_line(coins);
    return text;
}

// The most cases, with `total` coins among them.
inline std::string random_input(int total, int cells = max_cell) {
    contest::Random random(1);
    std::vector<std::vector<std::int64_t>> cases(max_cases);
    for (auto& coins : cases) coins = random_coins(random, total / max_cases, cells);
    return input_of(cases);
}

}  // namespace coin_game
