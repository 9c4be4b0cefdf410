// Parses a run of unsigned numbers that all have the first one's length and white space, as sorted arrays do.
// Nothing has to be searched for then: each number is only held to the first one's pattern.
#pragma once

#include "lanes.h"

#ifdef CONTEST_AVX2
namespace contest::avx2 {

// What the 16 bytes that end with a number must be: byte i lies in lowest[i]..lowest[i] + span[i].
struct Pattern {
    static constexpr std::size_t window = 16;

    std::uint8_t lowest[window] = {};
    std::uint8_t span[window] = {};
    std::uint8_t weights[window] = {};  // 10 or 1 for a digit, else 0.
    std::size_t period = 0;             // 0 if the text does not start with a number that fits.

    Pattern(const char* text, std::size_t size) {
        if (size <= window) return;
        std::size_t spaces = 0;
        while (spaces < window && is_space(text[spaces])) ++spaces;
        std::size_t length = spaces;
        while (length < window && is_digit(text[length])) ++length;
        if (spaces == 0 || length == spaces) return;
        period = length;
        for (std::size_t i = 0; i < window - period; ++i) span[i] = UINT8_MAX;
        for (std::size_t i = 0, at = window - period; i < period; ++i, ++at) {
            lowest[at] = i < spaces ? text[i] : '0';
            span[at] = i < spaces ? 0 : 9;
            weights[at] = i < spaces ? 0 : (at % 2 == 0 ? 10 : 1);
        }
    }
};

CONTEST_AVX2 inline Progress parse_uniform(const char* text, std::size_t size, std::int64_t* out,
                                           std::size_t wanted, const Field& field) {
    const Pattern pattern(text, size);
    const std::size_t period = pattern.period;
    if (period == 0) return {};
    const __m256i lowest = twice(load128(pattern.lowest));
    const __m256i span = twice(load128(pattern.span));
    const __m256i weights = twice(load128(pattern.weights));
    const __m256i hundreds = _mm256_set1_epi32(1 << 16 | 100);
    const Range range(field);
    std::size_t done = 0;
    const char* at = text;
    for (; done + 4 <= wanted && 4 * period < size - (at - text); done += 4, at += 4 * period) {
        const __m256i even = _mm256_sub_epi8(load_before(at + period, at + 3 * period), lowest);
        const __m256i odd = _mm256_sub_epi8(load_before(at + 2 * period, at + 4 * period), lowest);
        const __m256i fours =
            _mm256_packus_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(even, weights), hundreds),
                                _mm256_madd_epi16(_mm256_maddubs_epi16(odd, weights), hundreds));
        const __m256i eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000));
        const __m256i values = _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)),
                                                _mm256_srli_epi64(eights, 32));
        const __m256i bad = _mm256_subs_epu8(_mm256_max_epu8(even, odd), span) | range.outside(values);
        if (_mm256_testz_si256(bad, bad) == 0) break;
        store256(out + done, values);
    }
    // Only the white space of the next number shows that one has ended.
    if (done > 0 && !is_space(*at)) --done;
    return {done, done * period};
}

}  // namespace contest::avx2
#endif
