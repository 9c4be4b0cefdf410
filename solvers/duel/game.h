// The limit and the output of the duel.
#pragma once

namespace duel {

constexpr int max_size = 1000000;

constexpr const char* announcement(bool joe_wins) {
    return joe_wins ? "Smokin Joe!\n" : "Oh No!\n";
}

}  // namespace duel
