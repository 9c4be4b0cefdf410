// The limits and the output of Wythoff's game.
#pragma once

#include <cstdint>

namespace wythoff_winner {

constexpr int max_queries = 1000000;
constexpr std::int64_t max_pile = 1000000000000000000;

__extension__ using Wide = unsigned __int128;

constexpr const char* winner(bool mover_loses) {
    return mover_loses ? "Second\n" : "First\n";
}

}  // namespace wythoff_winner
