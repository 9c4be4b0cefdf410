// The bit sets of bitset.h, filled a tile of cells and 256 values at a time (see README.md).
//
// A tile skips the words that all its rows, all its columns or all its diagonals have used up. About six
// are left at every size tried, so the time grows as n². Memory is n² / 2 bytes, about half of it touched.
#pragma once

#include "../common/fast_main.h"
#include "game.h"
#include "seen_values.h"

namespace wythoff_diagonal {

// The half of the table with row ≥ column. G is symmetric, so row i and column i share a set.
class TiledTable {
public:
    TiledTable(int size, contest::Isa isa)
        : bands_((size + tile_side - 1) / tile_side),
          straight_(bands_, words()),
          diagonal_(bands_ + 1, words()),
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
            for (int columns = 0; columns <= rows; ++columns) fill({rows, columns});
        }
        terms_.resize(size);
    }

    const std::vector<int>& terms() const { return terms_; }

private:
    // G(a, b) ≤ a + b, and a block may reach past the last word that is needed.
    int words() const { return 2 * bands_ * tile_side / 64 + block_words; }

    // The bands that cross a tile. Diagonal d is line tile_side + d, so it takes two bands of those.
    struct Tile {
        int rows;
        int columns;

        int diagonals() const { return rows - columns; }
    };

    void fill(Tile tile) {
        const std::vector<Cell>& whole = tile.diagonals() == 0 ? triangle_ : square_;
        const Cell* cells = whole.data();
        ChosenWords chosen{};
        for (int count = static_cast<int>(whole.size()), word = 0; count > 0; cells = left_) {
            for (int& slot : chosen) {
                slot = next_live_word(tile, word);
                word = slot + 1;
            }
            count = try_words(tile, chosen, cells, count);
        }
    }

    int next_live_word(Tile tile, int from) const {
        std::uint64_t wanted = UINT64_MAX << (from % 64);
        for (int i = from / 64;; ++i, wanted = UINT64_MAX) {
            const std::uint64_t dead =
                straight_.used_up(tile.rows)[i] | straight_.used_up(tile.columns)[i] |
                (diagonal_.used_up(tile.diagonals())[i] & diagonal_.used_up(tile.diagonals() + 1)[i]);
            if ((wanted & ~dead) != 0) return 64 * i + __builtin_ctzll(wanted & ~dead);
        }
    }

    // Moves the cells that find no value in these words to left_, and returns their number.
    int try_words(Tile tile, const ChosenWords& chosen, const Cell* cells, int count) {
        Block rows[tile_side];
        Block diagonals[2 * tile_side];
        straight_.take_out(tile.rows, chosen, rows);
        diagonal_.take_out(tile.diagonals(), chosen, diagonals);
        diagonal_.take_out(tile.diagonals() + 1, chosen, diagonals + tile_side);
        if (tile.diagonals() == 0) {
            count = pass_noting_terms({rows, rows, diagonals}, cells, count, tile.rows, chosen);
        } else {
            Block columns[tile_side];
            straight_.take_out(tile.columns, chosen, columns);
            count = pass({rows, columns, diagonals}, cells, count, left_, isa_);
            straight_.put_back(tile.columns, chosen, columns);
        }
        straight_.put_back(tile.rows, chosen, rows);
        diagonal_.put_back(tile.diagonals(), chosen, diagonals);
        diagonal_.put_back(tile.diagonals() + 1, chosen, diagonals + tile_side);
        return count;
    }

    int pass_noting_terms(Lines lines, const Cell* cells, int count, int band, const ChosenWords& chosen) {
        int kept = 0;
        for (int i = 0; i < count; ++i) {
            const Cell cell = cells[i];
            const int bit = place(lines, cell);
            if (bit < 0) {
                left_[kept++] = cell;
            } else if (cell.row == cell.column) {
                terms_[band * tile_side + cell.row / sizeof(Block)] = 64 * chosen[bit / 64] + bit % 64;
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
