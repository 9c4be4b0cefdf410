// What the two AVX2 parsers share. Both work on four numbers at once, one to a 64-bit lane.
#pragma once

#include "cpu.h"
#include "field.h"

#ifdef CONTEST_AVX2
namespace contest::avx2 {

CONTEST_AVX2 inline __m256i twice(__m128i half) {
    return _mm256_broadcastsi128_si256(half);
}

// The 16 bytes before each of two places.
CONTEST_AVX2 inline __m256i load_before(const char* low_end, const char* high_end) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(load128(low_end - 16)), load128(high_end - 16), 1);
}

// The bounds of a field that is not empty. With the top bits flipped, one signed comparison tests whether
// value - low ≤ high - low, unsigned.
class Range {
public:
    CONTEST_AVX2 explicit Range(const Field& field)
        : low_(_mm256_set1_epi64x(field.low ^ INT64_MIN)),
          span_(_mm256_sub_epi64(_mm256_set1_epi64x(field.high), low_)) {}

    CONTEST_AVX2 __m256i outside(__m256i values) const {
        return _mm256_cmpgt_epi64(_mm256_sub_epi64(values, low_), span_);
    }

private:
    __m256i low_;
    __m256i span_;
};

}  // namespace contest::avx2
#endif
