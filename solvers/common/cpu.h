// The run-time choice between AVX2 and portable code.
#pragma once

#include <cstdint>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define CONTEST_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

// Inlined code is compiled for its caller's instruction set, so one body can serve both paths.
#define CONTEST_INLINE inline __attribute__((always_inline))

namespace contest {

enum class Isa { portable, avx2 };

inline Isa best_isa() {
#ifdef CONTEST_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("popcnt")) {
        return Isa::avx2;
    }
#endif
    return Isa::portable;
}

#ifdef CONTEST_AVX2
CONTEST_AVX2 inline __m128i load128(const void* from) {
    return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

CONTEST_AVX2 inline __m256i load256(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

CONTEST_AVX2 inline void store256(void* to, __m256i value) {
    _mm256_storeu_si256(static_cast<__m256i*>(to), value);
}

// Bit i is the top bit of byte i.
CONTEST_AVX2 inline std::uint32_t byte_mask(__m256i bytes) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
}

// Bit i is the top bit of 64-bit lane i.
CONTEST_AVX2 inline unsigned lane_mask(__m256i lanes) {
    return static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(lanes)));
}

// Whether a comparison held in every byte.
CONTEST_AVX2 inline bool all_set(__m256i comparison) {
    return byte_mask(comparison) == UINT32_MAX;
}
#endif

}  // namespace contest
