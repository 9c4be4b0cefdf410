// Staircase Nim as in linear.h, with the fast reader and two pairs of coins to a vector. O(n).
#pragma once

#include "../common/fast_main.h"
#include "game.h"

namespace coin_game {

// Pairs of coins: cells[0] and cells[1], cells[2] and cells[3], and so on; cells[-1] bounds the first.
struct Pairs {
    const std::int64_t* cells;
    std::size_t size;

    // The free cells to the left of a coin.
    std::int64_t room(std::size_t coin) const { return cells[coin] - (cells - 1)[coin] - 1; }
};

// What a pass over the coins before `next` found. `rooms` is the OR of their rooms.
struct Survey {
    std::size_t next = 0;
    std::int64_t nim_sum = 0;
    std::int64_t rooms = 0;
};

#ifdef CONTEST_AVX2
CONTEST_AVX2 inline __m256i four_rooms(const std::int64_t* cells) {
    const __m256i distances = _mm256_sub_epi64(contest::load256(cells), contest::load256(cells - 1));
    return _mm256_sub_epi64(distances, _mm256_set1_epi64x(1));
}

CONTEST_AVX2 inline Survey survey_avx2(Pairs pairs) {
    Survey survey;
    __m256i sums = _mm256_setzero_si256();
    __m256i rooms = sums;
    for (; survey.next + 4 <= pairs.size; survey.next += 4) {
        const __m256i four = four_rooms(pairs.cells + survey.next);
        sums ^= four;
        rooms |= four;
    }
    survey.nim_sum = sums[1] ^ sums[3];
    survey.rooms = rooms[0] | rooms[1] | rooms[2] | rooms[3];
    return survey;
}

// Skips coins, four at a time, that have no winning move.
CONTEST_AVX2 inline std::size_t skip_avx2(Pairs pairs, std::int64_t nim_sum) {
    std::size_t coin = 0;
    for (; coin + 4 <= pairs.size; coin += 4) {
        const __m256i rooms = four_rooms(pairs.cells + coin);
        const __m256i heaps = _mm256_unpackhi_epi64(rooms, rooms);
        const __m256i growth = _mm256_sub_epi64(heaps ^ _mm256_set1_epi64x(nim_sum), heaps);
        // A heap that must shrink always can, and its negative growth is below any room.
        const __m256i stuck = _mm256_cmpgt_epi64(growth, _mm256_unpacklo_epi64(rooms, rooms));
        if (!contest::all_set(stuck)) break;
    }
    return coin;
}
#endif

inline Survey survey_pairs(Pairs pairs, [[maybe_unused]] contest::Isa isa) {
    Survey survey;
#ifdef CONTEST_AVX2
    if (isa == contest::Isa::avx2) survey = survey_avx2(pairs);
#endif
    for (; survey.next < pairs.size; survey.next += 2) {
        survey.nim_sum ^= pairs.room(survey.next + 1);
        survey.rooms |= pairs.room(survey.next) | pairs.room(survey.next + 1);
    }
    return survey;
}

inline std::optional<Move> first_move(Pairs pairs, std::int64_t nim_sum, [[maybe_unused]] contest::Isa isa) {
    if (nim_sum == 0) return std::nullopt;
    std::size_t left = 0;
#ifdef CONTEST_AVX2
    if (isa == contest::Isa::avx2) left = skip_avx2(pairs, nim_sum);
#endif
    for (; left < pairs.size; left += 2) {
        const std::int64_t heap = pairs.room(left + 1);
        const std::int64_t growth = (heap ^ nim_sum) - heap;
        if (growth > pairs.room(left)) continue;
        const auto from = static_cast<int>(pairs.cells[growth > 0 ? left : left + 1]);
        return Move{from, from - static_cast<int>(growth > 0 ? growth : -growth)};
    }
    return std::nullopt;
}

inline bool solve_simd(contest::Reader& in, contest::Writer& out) {
    // An odd coin out pairs with one on cell 0, which another on cell -1 keeps from moving.
    std::int64_t strip[2 + max_coins];
    strip[0] = -1;
    strip[1] = 0;
    std::int64_t* const coins = strip + 2;
    std::int64_t cases = 0;
    if (!in.read(cases, {"t", 1, max_cases})) return false;
    for (; cases > 0; --cases) {
        std::int64_t count = 0;
        if (!in.read(count, {"n", 1, max_coins})) return false;
        if (!in.read(coins, count, {"a position", 1, max_cell})) return false;
        const Pairs pairs{coins - count % 2, static_cast<std::size_t>(count + count % 2)};
        const Survey survey = survey_pairs(pairs, in.isa());
        if (survey.rooms < 0) return in.reject("the positions that end here do not increase");
        print(out, first_move(pairs, survey.nim_sum, in.isa()));
    }
    return true;
}

}  // namespace coin_game
