// Random numbers that are the same on every machine and compiler: all come from one integer draw.
#pragma once

#include <boost/random/linear_congruential.hpp>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace gauntlet {

class Rng {
public:
    explicit Rng(std::uint64_t seed) : engine_(scrambled(seed)) {}

    std::uint64_t next() { return scrambled(engine_()); }

    // In 0..count-1. The bias is at most count / 2^64.
    std::uint64_t below(std::uint64_t count) {
        return static_cast<std::uint64_t>(static_cast<unsigned __int128>(next()) * count >> 64U);
    }

    // In low..high, which must not be empty.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) +
                                         (count == 0 ? next() : below(count)));
    }

    bool one_in(std::uint64_t count) { return below(count) == 0; }

    template <class Items>
    auto pick(const Items& items) {
        return items[below(std::size(items))];
    }

    template <class Items>
    void shuffle(Items&& items) {
        for (std::size_t left = std::size(items); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
    }

private:
    // The low bits of a congruential engine are weak, and near seeds give near states; this hides both.
    static std::uint64_t scrambled(std::uint64_t bits) {
        bits = (bits ^ bits >> 32U) * 0xbf58476d1ce4e5b9U;
        return bits ^ bits >> 29U;
    }

    // One word of state, so that seeding a case costs nothing. The constants are those of Knuth's MMIX.
    boost::random::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>
        engine_;
};

}  // namespace gauntlet
