// The Grundy values that each of many lines has seen, as bits. A band is as many neighbouring lines as a
// tile is wide, and the same word of all lines in a band lies together in memory.
#pragma once

#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "tile.h"

namespace wythoff_diagonal {

// The words that make up a Block, in rising order.
using ChosenWords = std::array<int, block_words>;

class SeenValues {
public:
    // Unlike a vector, calloc leaves alone the pages that are never used.
    SeenValues(std::size_t bands, std::size_t words)
        : bands_(bands),
          summary_size_(words / 64 + 1),
          used_up_(bands * summary_size_),
          bits_(static_cast<std::uint64_t*>(std::calloc(words * bands * tile_side, sizeof(std::uint64_t)))) {
        if (!bits_) throw std::bad_alloc();
    }

    // One bit for each word that is full in every line of the band.
    const std::uint64_t* used_up(std::size_t band) const { return &used_up_[band * summary_size_]; }

    // Copies the chosen words of each line in the band to a Block of its own.
    void take_out(std::size_t band, const ChosenWords& chosen, Block* blocks) const {
        for (int slot = 0; slot < block_words; ++slot) {
            const std::uint64_t* const from = lines(band, chosen[slot]);
#pragma GCC unroll 8
            for (int line = 0; line < tile_side; ++line) blocks[line].words[slot] = from[line];
        }
    }

    void put_back(std::size_t band, const ChosenWords& chosen, const Block* blocks) {
        for (int slot = 0; slot < block_words; ++slot) {
            const int word = chosen[slot];
            std::uint64_t* const to = lines(band, word);
            std::uint64_t in_all = UINT64_MAX;
#pragma GCC unroll 8
            for (int line = 0; line < tile_side; ++line) in_all &= to[line] = blocks[line].words[slot];
            used_up_[band * summary_size_ + word / 64] |= std::uint64_t{in_all == UINT64_MAX} << (word % 64);
        }
    }

private:
    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    std::uint64_t* lines(std::size_t band, std::size_t word) const {
        return bits_.get() + (word * bands_ + band) * tile_side;
    }

    std::size_t bands_;
    std::size_t summary_size_;
    std::vector<std::uint64_t> used_up_;
    std::unique_ptr<std::uint64_t, Free> bits_;
};

}  // namespace wythoff_diagonal
