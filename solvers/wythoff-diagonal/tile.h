// One pass over a square tile of the table: each cell still without a value takes the first of 256 values
// that its row, column and diagonal have not seen, if there is one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../common/cpu.h"

namespace wythoff_diagonal {

constexpr int tile_side = 32;
constexpr int block_words = 4;

// Which of 256 values, in rising order, a line has seen.
struct alignas(32) Block {
    std::uint64_t words[block_words];
};

// A cell's row, column and diagonal within its tile, as offsets in bytes from the first Block of each.
struct alignas(8) Cell {
    std::uint16_t row;
    std::uint16_t column;
    std::uint16_t diagonal;
};

constexpr Cell cell_at(int row, int column) {
    constexpr int step = sizeof(Block);
    return {static_cast<std::uint16_t>(row * step), static_cast<std::uint16_t>(column * step),
            static_cast<std::uint16_t>((tile_side + row - column) * step)};
}

// The blocks, all for the same values, of the lines that cross a tile.
struct Lines {
    Block* rows;
    Block* columns;
    Block* diagonals;
};

inline Block& block_at(Block* first, std::size_t offset) {
    return *reinterpret_cast<Block*>(reinterpret_cast<char*>(first) + offset);
}

// Returns the place of the cell's value in the block, or -1.
inline int place(Lines lines, Cell cell) {
    std::uint64_t* const row = block_at(lines.rows, cell.row).words;
    std::uint64_t* const column = block_at(lines.columns, cell.column).words;
    std::uint64_t* const diagonal = block_at(lines.diagonals, cell.diagonal).words;
    for (int word = 0; word < block_words; ++word) {
        const std::uint64_t open = ~(row[word] | column[word] | diagonal[word]);
        if (open == 0) continue;
        const std::uint64_t first = open & (0 - open);
        row[word] |= first;
        column[word] |= first;
        diagonal[word] |= first;
        return 64 * word + __builtin_ctzll(open);
    }
    return -1;
}

// A pass writes the cells that found no value to `left`, which may be `cells`, and returns their number.
inline int pass_portable(Lines lines, const Cell* cells, int count, Cell* left) {
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        if (place(lines, cells[i]) < 0) left[kept++] = cells[i];
    }
    return kept;
}

#ifdef CONTEST_AVX2
// Adding 1 to a 256-bit number sets its first clear bit. Entry m is that 1 in the word where the carry ends,
// given a mask m of the words that are full.
struct Carries {
    Block into[16] = {};

    constexpr Carries() {
        for (unsigned full = 0; full < 15; ++full) into[full].words[__builtin_ctz(~full)] = 1;
    }
};

// Returns 1 if the cell found no value, else 0.
CONTEST_AVX2 inline std::uint64_t miss_avx2(Lines lines, const Cell& cell) {
    static constexpr Carries carries;
    Block* const row = &block_at(lines.rows, cell.row);
    Block* const column = &block_at(lines.columns, cell.column);
    Block* const diagonal = &block_at(lines.diagonals, cell.diagonal);
    const __m256i in_row = contest::load256(row);
    const __m256i in_column = contest::load256(column);
    const __m256i in_diagonal = contest::load256(diagonal);
    const __m256i seen = in_row | in_column | in_diagonal;
    const unsigned full = contest::lane_mask(_mm256_cmpeq_epi64(seen, _mm256_set1_epi64x(-1)));
    const __m256i first =
        _mm256_andnot_si256(seen, _mm256_add_epi64(seen, contest::load256(&carries.into[full])));
    contest::store256(row, in_row | first);
    contest::store256(column, in_column | first);
    contest::store256(diagonal, in_diagonal | first);
    return (full + 1) / 16;
}

CONTEST_AVX2 inline int pass_avx2(Lines lines, const Cell* cells, int count, Cell* left) {
    Cell* kept = left;
    for (const Cell* cell = cells; cell != cells + count; ++cell) {
        *kept = *cell;
        kept += miss_avx2(lines, *cell);
    }
    return static_cast<int>(kept - left);
}
#endif

inline int pass(Lines lines, const Cell* cells, int count, Cell* left, [[maybe_unused]] contest::Isa isa) {
#ifdef CONTEST_AVX2
    if (isa == contest::Isa::avx2) return pass_avx2(lines, cells, count, left);
#endif
    return pass_portable(lines, cells, count, left);
}

}  // namespace wythoff_diagonal
