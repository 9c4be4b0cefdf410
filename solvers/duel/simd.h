// The parity of the inversions, counted as the values stream by. O(n), in 130 KB, for n < 2^20.
//
// Following cycles waits for memory at every step. Here the values seen so far are a tree of bits, three
// levels deep: one bit a value, one for the parity of each 64 values, one for that of each 4096. The
// earlier values above a new one are the higher bits of one word on each level, and as only the parity of
// their total matters, those words are XORed together and counted once at the end.
#pragma once

#include "../common/fast_main.h"
#include "game.h"

namespace duel {

class InversionParity {
public:
    // With a 0 in front, which adds no inversion, the values fill whole words from the start.
    InversionParity() {
        const std::int64_t zero = 0;
        add(&zero, 1, contest::Isa::portable);
    }

    void add(const std::int64_t* values, std::size_t count, [[maybe_unused]] contest::Isa isa) {
        size_ += count;
#ifdef CONTEST_AVX2
        if (isa == contest::Isa::avx2) return add_avx2(values, count);
#endif
        std::uint64_t tally = tally_;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t value = values[i];
            tally ^= visit_lower_levels(value) ^ visit(blocks_[value >> 18], value >> 12);
            for (std::size_t word = (value >> 18) + 1; word < 4; ++word) tally ^= blocks_[word];
        }
        tally_ = tally;
    }

    // A repeated value clears its own bit, so fewer bits are set than values were added.
    bool all_distinct() const {
        std::size_t bits = 0;
        for (const std::uint64_t word : seen_) bits += word == UINT64_MAX ? 64 : __builtin_popcountll(word);
        return bits == size_;
    }

    // Valid once a whole permutation has been added.
    bool odd() const {
        // The two upper levels also counted every pair within a group of 64, and within a block of 4096.
        // Full ones hold an even number of pairs, and the last of each holds size_ values modulo 4, so
        // those two errors cancel.
        return __builtin_parityll(tally_) != 0;
    }

private:
    // Flips bit `index` modulo 64, and returns the word's earlier bits from that one up.
    static CONTEST_INLINE std::uint64_t visit(std::uint64_t& word, std::uint64_t index) {
        const std::uint64_t earlier = word;
        word = earlier ^ (std::uint64_t{1} << (index & 63));
        return earlier >> (index & 63);
    }

    // A spare word after each block keeps values a power of two apart from competing for one cache set.
    CONTEST_INLINE std::uint64_t visit_lower_levels(std::uint64_t value) {
        const std::uint64_t group = value >> 6;
        const std::uint64_t block = value >> 12;
        return visit(seen_[group + block], value) ^ visit(groups_[block], group);
    }

#ifdef CONTEST_AVX2
    // Keeps the top level in one register.
    CONTEST_AVX2 void add_avx2(const std::int64_t* values, std::size_t count) {
        const __m256i word_starts = _mm256_setr_epi64x(0, 64, 128, 192);
        const __m256i one = _mm256_set1_epi64x(1);
        __m256i blocks = contest::load256(blocks_);
        __m256i block_tally = _mm256_setzero_si256();
        std::uint64_t tally = tally_;
        for (std::size_t i = 0; i < count; ++i) {
            tally ^= visit_lower_levels(values[i]);
            const __m256i block = _mm256_srli_epi64(_mm256_set1_epi64x(values[i]), 12);
            block_tally ^= _mm256_srlv_epi64(blocks, _mm256_subs_epu16(block, word_starts));
            blocks ^= _mm256_sllv_epi64(one, _mm256_sub_epi64(block, word_starts));
        }
        contest::store256(blocks_, blocks);
        tally_ = tally ^ block_tally[0] ^ block_tally[1] ^ block_tally[2] ^ block_tally[3];
    }
#endif

    static_assert(max_size < 1 << 20);
    std::uint64_t seen_[max_size / 64 + max_size / 4096 + 1] = {};
    std::uint64_t groups_[256] = {};
    std::uint64_t blocks_[4] = {};
    std::uint64_t tally_ = 0;
    std::size_t size_ = 0;
};

inline bool solve_simd(contest::Reader& in, contest::Writer& out) {
    std::int64_t size = 0;
    if (!in.read(size, {"n", 2, max_size})) return false;
    InversionParity parity;
    constexpr std::int64_t batch = 1024;
    std::int64_t values[batch];
    for (std::int64_t left = size; left > 0; left -= batch) {
        const std::size_t count = left < batch ? left : batch;
        if (!in.read(values, count, {"an element", 1, size})) return false;
        parity.add(values, count, in.isa());
    }
    if (!parity.all_distinct()) return in.reject("the elements that end here are not all different");
    out << announcement(parity.odd());
    return true;
}

}  // namespace duel
