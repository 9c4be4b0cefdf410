// A second way to the diagonal, to confirm the first: it shares no code with simd.h and takes no least
// missing value of a cell. It lays out value 0 over the whole table, then value 1, and so on. Going down the
// rows, a value takes the first empty cell whose column and diagonal do not have it yet. About O(n²).
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace wythoff_diagonal {

// A set of small integers that also knows which of its 64-bit words are full.
class SummedBits {
public:
    explicit SummedBits(std::size_t size) : bits_(size / 64 + 3), full_(size / 4096 + 3) {}

    void clear() {
        std::fill(bits_.begin(), bits_.end(), 0);
        std::fill(full_.begin(), full_.end(), 0);
    }

    void insert(std::size_t item) {
        const std::uint64_t word = bits_[item / 64] |= std::uint64_t{1} << (item % 64);
        full_[item / 4096] |= std::uint64_t{word == UINT64_MAX} << (item / 64 % 64);
    }

    std::uint64_t items_from(std::size_t item) const { return window(bits_, item); }
    std::uint64_t full_words_from(std::size_t word) const { return window(full_, word); }

private:
    static std::uint64_t window(const std::vector<std::uint64_t>& words, std::size_t bit) {
        return words[bit / 64] >> (bit % 64) | words[bit / 64 + 1] << 1 << (63 - bit % 64);
    }

    std::vector<std::uint64_t> bits_;
    std::vector<std::uint64_t> full_;
};

// The cells (a, a + d) with d ≥ 0; each stands for its mirror image too.
class ValueLayers {
public:
    explicit ValueLayers(std::size_t size) : size_(size), first_empty_(size), lines_(size), diagonals_(size) {
        for (std::size_t d = 0; d < size; d += 64) filled_.emplace_back(size - d);
        for (std::size_t d = 0; d < size; d += 4096) full_words_.emplace_back(size - d);
    }

    // Lays out the next value, and returns the row in which it lies on the main diagonal, or -1.
    int add_layer() {
        lines_.clear();
        diagonals_.clear();
        int on_diagonal = -1;
        std::size_t first_unused = 0;
        for (std::size_t start = 0; start + first_unused < size_; start += 64) {
            while ((diagonals_.items_from(first_unused) & 1) != 0) ++first_unused;
            for (std::uint64_t rows = ~lines_.items_from(start); rows != 0;
                 rows &= (rows - 1) & ~lines_.items_from(start)) {
                const std::size_t a = start + __builtin_ctzll(rows);
                if (a >= size_) break;
                const std::size_t from = std::max(first_empty_[a], first_unused);
                if (a + from >= size_) continue;
                const std::size_t d = first_free(a, from);
                if (a + d >= size_) continue;
                fill(a, d);
                if (d == 0) on_diagonal = static_cast<int>(a);
            }
        }
        return on_diagonal;
    }

private:
    // A cell beyond the table may be forgotten: its column is outside, as is its diagonal in later rows.
    std::size_t first_free(std::size_t a, std::size_t from) const {
        for (std::size_t base = from / 4096 * 64; a + 64 * base < size_; base += 64) {
            const std::uint64_t columns =
                lines_.full_words_from(a / 64 + base) & lines_.full_words_from(a / 64 + base + 1);
            std::uint64_t words = ~(full_words_[base / 64][a] | diagonals_.full_words_from(base) | columns);
            for (; words != 0; words &= words - 1) {
                const std::size_t d = 64 * (base + __builtin_ctzll(words));
                if (a + d >= size_) return size_;
                const std::uint64_t free =
                    ~(filled_[d / 64][a] | diagonals_.items_from(d) | lines_.items_from(a + d));
                if (free != 0) return d + __builtin_ctzll(free);
            }
        }
        return size_;
    }

    void fill(std::size_t a, std::size_t d) {
        const std::uint64_t word = filled_[d / 64][a] |= std::uint64_t{1} << (d % 64);
        full_words_[d / 4096][a] |= std::uint64_t{word == UINT64_MAX} << (d / 64 % 64);
        for (std::size_t& empty = first_empty_[a]; a + empty < size_; ++empty) {
            if ((filled_[empty / 64][a] >> (empty % 64) & 1) == 0) break;
        }
        diagonals_.insert(d);
        lines_.insert(a + d);
    }

    std::size_t size_;
    // The cells that have a value, as [d / 64][a], and which of those words are full, as [d / 4096][a].
    std::vector<std::vector<std::uint64_t>> filled_;
    std::vector<std::vector<std::uint64_t>> full_words_;
    std::vector<std::size_t> first_empty_;
    // Where the current value lies.
    SummedBits lines_;
    SummedBits diagonals_;
};

inline std::vector<int> diagonal_by_values(int size) {
    ValueLayers layers(size);
    std::vector<int> terms(size);
    for (int value = 0, found = 0; found < size; ++value) {
        const int row = layers.add_layer();
        if (row < 0) continue;
        terms[row] = value;
        ++found;
    }
    return terms;
}

}  // namespace wythoff_diagonal
