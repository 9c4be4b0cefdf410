// The bit sets of bitset.h, filled a tile of cells and a block of 256 values at a time (see README.md).
//
// A tile skips the blocks that all its rows, all its columns or all its diagonals have used up. About three
// are left at every size tried, so the time grows as n². Memory is n² / 2 bytes, under half of it touched.
#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "../common/fast_main.h"
#include "game.h"
#include "tile.h"

namespace wythoff_diagonal {

// The values seen in each of many lines. A band is as many neighbouring lines as a tile is wide.
class SeenValues {
public:
    SeenValues(std::size_t bands, std::size_t blocks)
        : bands_(bands), summary_words_(blocks / 64 + 1), used_up_(bands * summary_words_) {
        // Unlike a vector, calloc leaves alone the pages that are never used.
        std::size_t bytes = (blocks * bands * tile_side + 1) * sizeof(Block);
        memory_.reset(std::calloc(bytes, 1));
        if (!memory_) throw std::bad_alloc();
        void* start = memory_.get();
        blocks_ = static_cast<Block*>(std::align(alignof(Block), sizeof(Block), start, bytes));
    }

    // The given block of each line from the band's first on.
    Block* lines(std::size_t band, std::size_t block) {
        return blocks_ + (block * bands_ + band) * tile_side;
    }

    // One bit for each block that is full in every line of the band.
    const std::uint64_t* used_up(std::size_t band) const { return &used_up_[band * summary_words_]; }

    void note_if_used_up(std::size_t band, std::size_t block) {
        const Block* const first = lines(band, block);
        for (const Block* line = first; line != first + tile_side; ++line) {
            if (~(line->words[0] & line->words[1] & line->words[2] & line->words[3]) != 0) return;
        }
        used_up_[band * summary_words_ + block / 64] |= std::uint64_t{1} << (block % 64);
    }

private:
    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    std::size_t bands_;
    std::size_t summary_words_;
    std::vector<std::uint64_t> used_up_;
    std::unique_ptr<void, Free> memory_;
    Block* blocks_;
};

// The half of the table with row ≥ column. G is symmetric, so row i and column i share a set.
class TiledTable {
public:
    TiledTable(int size, contest::Isa isa)
        : bands_((size + tile_side - 1) / tile_side),
          // G(a, b) ≤ a + b.
          straight_(bands_, 2 * bands_ * tile_side / block_values + 1),
          diagonal_(bands_ + 1, 2 * bands_ * tile_side / block_values + 1),
          terms_(bands_ * tile_side),
          isa_(isa) {
        // The cells of an antidiagonal share no line, so the processor can work on several at once.
        for (int sum = 0; sum < 2 * tile_side - 1; ++sum) {
            for (int row = 0; row < tile_side; ++row) {
                const int column = sum - row;
                if (column < 0 || column >= tile_side) continue;
                square_.push_back(cell_at(row, column));
                if (column <= row) triangle_.push_back(cell_at(row, column));
            }
        }
        for (int rows = 0; rows < bands_; ++rows) {
            for (int columns = 0; columns <= rows; ++columns) fill_tile(rows, columns);
        }
        terms_.resize(size);
    }

    const std::vector<int>& terms() const { return terms_; }

private:
    // Diagonal d is line tile_side + d, so a tile's diagonals are band `rows - columns` and the next.
    void fill_tile(int rows, int columns) {
        const int diagonals = rows - columns;
        const std::vector<Cell>& whole = diagonals == 0 ? triangle_ : square_;
        const Cell* cells = whole.data();
        int count = static_cast<int>(whole.size());
        for (int word = 0; count > 0; ++word) {
            std::uint64_t live =
                ~(straight_.used_up(rows)[word] | straight_.used_up(columns)[word] |
                  (diagonal_.used_up(diagonals)[word] & diagonal_.used_up(diagonals + 1)[word]));
            for (; live != 0 && count > 0; live &= live - 1) {
                const int block = 64 * word + __builtin_ctzll(live);
                const Lines lines{straight_.lines(rows, block), straight_.lines(columns, block),
                                  diagonal_.lines(diagonals, block)};
                count = diagonals == 0 ? pass_noting_terms(lines, cells, count, rows, block)
                                       : pass(lines, cells, count, left_, isa_);
                cells = left_;
                for (const int band : {rows, columns}) straight_.note_if_used_up(band, block);
                for (const int band : {diagonals, diagonals + 1}) diagonal_.note_if_used_up(band, block);
            }
        }
    }

    int pass_noting_terms(Lines lines, const Cell* cells, int count, int band, int block) {
        int kept = 0;
        for (int i = 0; i < count; ++i) {
            const Cell cell = cells[i];
            const int value = place(lines, cell);
            if (value < 0) {
                left_[kept++] = cell;
            } else if (cell.row == cell.column) {
                terms_[band * tile_side + cell.row / sizeof(Block)] = block * block_values + value;
            }
        }
        return kept;
    }

    int bands_;
    SeenValues straight_;
    SeenValues diagonal_;
    std::vector<int> terms_;
    contest::Isa isa_;
    std::vector<Cell> square_;
    std::vector<Cell> triangle_;
    Cell left_[tile_side * tile_side];
};

inline std::vector<int> diagonal_by_tiles(int size, contest::Isa isa) {
    return TiledTable(size, isa).terms();
}

inline bool solve_simd(contest::Reader& in, contest::Writer& out) {
    std::int64_t size = 0;
    if (!in.read(size, {"n", 1, max_terms})) return false;
    print(out, diagonal_by_tiles(static_cast<int>(size), in.isa()));
    return true;
}

}  // namespace wythoff_diagonal
