// Parses integers four at a time with AVX2, whatever white space lies between them.
//
// A first pass checks the text, 64 bytes a step, and lists where each run of digits ends. A second pass
// loads the bytes before four of those ends, last digit first. Adding 1 to the mask of their digits
// then selects the digits of the number and no others, so where it starts is never looked for.
#pragma once

#include "lanes.h"
#include "parse_uniform.h"

#ifdef CONTEST_AVX2
namespace contest::avx2 {

// This many bytes before the text must be readable. Their content does not matter.
constexpr std::size_t lookbehind = 32;

// The first pass: for each number, the offset of the white space that ends it.
struct Ends {
    static constexpr std::size_t batch = 1024;
    static constexpr std::size_t block = 64;

    std::uint32_t offsets[batch + block];
    std::size_t count = 0;
    bool any_sign = false;
};

CONTEST_AVX2 inline __m256i are_digits(__m256i bytes) {
    const __m256i nine_on_top = _mm256_add_epi8(bytes, _mm256_set1_epi8(INT8_MAX - '9'));
    return _mm256_cmpgt_epi8(nine_on_top, _mm256_set1_epi8(INT8_MAX - 10));
}

// No two kinds of white space have the same low four bits, which therefore index a table of them.
CONTEST_AVX2 inline __m256i are_spaces(__m256i bytes) {
    const __m128i table = _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(twice(table), bytes), bytes);
}

CONTEST_AVX2 inline __m256i are_signs(__m256i bytes) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('-'));
}

// Whether all that is neither digit nor white space is a minus sign that starts a number.
CONTEST_AVX2 inline bool signs_explain(const char* half_block) {
    const __m256i bytes = load256(half_block);
    const __m256i starts = are_spaces(load256(half_block - 1)) & are_digits(load256(half_block + 1));
    return all_set(are_digits(bytes) | are_spaces(bytes) | (are_signs(bytes) & starts));
}

// Lists the next set bits; where there are too few, the rest is junk that the next block overwrites. The
// stores are volatile because g++ would otherwise gather them into a vector, which is slower.
template <int Count>
CONTEST_AVX2 inline void list_bits(std::uint64_t& bits, std::uint32_t base, volatile std::uint32_t* out) {
#pragma GCC unroll 16
    for (int i = 0; i < Count; ++i) {
        const std::uint64_t rest = _blsr_u64(bits);
        out[i] = base + static_cast<std::uint32_t>(_tzcnt_u64(bits));
        bits = rest;
    }
}

// Stops before the first block that is malformed or not followed by another byte.
CONTEST_AVX2 __attribute__((noinline)) inline void find_ends(const char* text, std::size_t size,
                                                             std::size_t wanted, Ends& ends) {
    std::uint32_t* out = ends.offsets;
    const std::uint32_t* const enough = out + (wanted < Ends::batch ? wanted : Ends::batch);
    std::uint64_t carry = 0;
    for (std::size_t at = 0; at + Ends::block < size && out < enough; at += Ends::block) {
        const __m256i front = load256(text + at);
        const __m256i back = load256(text + at + 32);
        if (__builtin_expect(
                !all_set((are_digits(front) | are_spaces(front)) & (are_digits(back) | are_spaces(back))),
                0)) {
            if (!signs_explain(text + at) || !signs_explain(text + at + 32)) break;
            ends.any_sign = true;
        }
        const std::uint64_t digits = byte_mask(are_digits(front)) | std::uint64_t{byte_mask(are_digits(back))}
                                                                        << 32;
        std::uint64_t bits = (digits << 1 | carry) & ~digits;
        carry = digits >> 63;
        const auto found = static_cast<int>(_mm_popcnt_u64(bits));
        // Steps that numbers of 18, 9 and 6 digits fit, and then the most that a block can hold.
        list_bits<4>(bits, at, out);
        if (found > 4) {
            list_bits<3>(bits, at, out + 4);
            if (found > 7) {
                list_bits<3>(bits, at, out + 7);
                for (int i = 10; i < found; i += 4) list_bits<4>(bits, at, out + i);
            }
        }
        out += found;
    }
    ends.count = out - ends.offsets;
}

// The second pass over four numbers, one to a 64-bit lane, from their last digits towards their first.
struct Lanes {
    __m256i unfinished;  // All ones while the number goes on.
    __m256i signs;       // Not zero if it has a minus sign.

    // The next eight bytes of each, reversed, as two values of four digits.
    CONTEST_AVX2 __m256i take(__m256i reversed) {
        const __m256i any_digits = _mm256_cmpgt_epi8(reversed, _mm256_set1_epi8('0' - 1));
        // The carry clears the bytes before the first non-digit, and sets the lowest bit of that one.
        const __m256i foreign = _mm256_sub_epi64(any_digits, unfinished);
        signs |= foreign & are_signs(reversed);
        unfinished &= _mm256_cmpeq_epi64(any_digits, _mm256_set1_epi64x(-1));
        const __m256i digits =
            _mm256_andnot_si256(foreign, _mm256_subs_epu8(reversed, _mm256_set1_epi8('0')));
        const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
        return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
    }
};

// In each 64-bit lane, the low half plus 10^4 times the high half.
CONTEST_AVX2 inline __m256i join_halves(__m256i fours) {
    const __m256i packed = _mm256_shuffle_epi8(
        fours, twice(_mm_setr_epi8(0, 1, 4, 5, -1, -1, -1, -1, 8, 9, 12, 13, -1, -1, -1, -1)));
    return _mm256_madd_epi16(packed, _mm256_set1_epi32(10000 << 16 | 1));
}

// The 16 bytes before each of two places, reversed.
CONTEST_AVX2 inline __m256i load_reversed(const char* low_end, const char* high_end) {
    const __m128i reverse = _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    return _mm256_shuffle_epi8(load_before(low_end, high_end), twice(reverse));
}

// Words 0 and 1 before each of four ends, a number to a lane.
struct Words {
    __m256i last;
    __m256i before;
};

CONTEST_AVX2 inline Words load_words(const char* text, const std::uint32_t* ends) {
    const __m256i even = load_reversed(text + ends[0], text + ends[2]);
    const __m256i odd = load_reversed(text + ends[1], text + ends[3]);
    return {_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)};
}

// Converts numbers of under 8 * WordCount digits, from the `done`-th on. Stops before a group of four with
// one that is longer or out of range, and returns how many are done then.
template <int WordCount, bool Signed>
CONTEST_AVX2 __attribute__((noinline)) std::size_t convert(const char* text, const Ends& ends,
                                                           std::size_t done, std::int64_t* out,
                                                           const Field& field) {
    const __m256i zero = _mm256_setzero_si256();
    const Range range(field);
    const __m256i eight_digits = _mm256_set1_epi64x(100000000);
    for (const std::size_t count = ends.count; done + 4 <= count; done += 4) {
        Lanes lanes{_mm256_set1_epi64x(-1), zero};
        const Words words = load_words(text, ends.offsets + done);
        __m256i values = join_halves(lanes.take(words.last));
        __m256i bad = zero;  // Only the top bit of a lane counts.
        if constexpr (WordCount >= 2) {
            const __m256i middle = join_halves(lanes.take(words.before));
            values = _mm256_add_epi64(values, _mm256_mul_epu32(middle, eight_digits));
        }
        if constexpr (WordCount >= 3) {
            const __m256i top = join_halves(lanes.take(load_words(text - 16, ends.offsets + done).last));
            // 10^16 = 5^8 * 5^8 * 2^16, and 922 * 5^8 still fits the 32 bits of a factor.
            const __m256i fives = _mm256_set1_epi64x(390625);
            const __m256i scaled = _mm256_mul_epu32(_mm256_mul_epu32(top, fives), fives);
            values = _mm256_add_epi64(values, _mm256_slli_epi64(scaled, 16));
            bad = values | _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(922));
        }
        if constexpr (Signed) {
            const __m256i negative = _mm256_cmpgt_epi64(lanes.signs, zero);
            values = _mm256_sub_epi64(values ^ negative, negative);
        }
        bad |= range.outside(values);
        if ((lane_mask(bad) | lane_mask(lanes.unfinished)) != 0) break;
        store256(out + done, values);
    }
    return done;
}

template <bool Signed>
CONTEST_AVX2 std::size_t convert_widening(const char* text, const Ends& ends, std::int64_t* out,
                                          const Field& field) {
    std::size_t done = convert<1, Signed>(text, ends, 0, out, field);
    done = convert<2, Signed>(text, ends, done, out, field);
    return convert<3, Signed>(text, ends, done, out, field);
}

// Parses up to `wanted` numbers from a text that starts with white space. Like the portable parser, it
// stops before what it is unsure of, though it may stop a few numbers earlier.
CONTEST_AVX2 inline Progress parse(const char* text, std::size_t size, std::int64_t* out, std::size_t wanted,
                                   const Field field) {
    Progress done;
    if (field.low > field.high) return done;
    for (;;) {
        const Progress run = parse_uniform(text + done.bytes, size - done.bytes, out + done.numbers,
                                           wanted - done.numbers, field);
        done = {done.numbers + run.numbers, done.bytes + run.bytes};
        const char* const rest = text + done.bytes;
        const std::size_t missing = wanted - done.numbers;
        Ends ends;
        find_ends(rest, size - done.bytes, missing, ends);
        if (ends.count > missing) ends.count = missing;
        std::int64_t* const to = out + done.numbers;
        const std::size_t converted = ends.any_sign ? convert_widening<true>(rest, ends, to, field)
                                                    : convert_widening<false>(rest, ends, to, field);
        if (converted > 0) done = {done.numbers + converted, done.bytes + ends.offsets[converted - 1]};
        if (converted < Ends::batch) return done;
    }
}

}  // namespace contest::avx2
#endif
