// Seeded random numbers for tests and benchmarks, the same with every standard library.
#pragma once

#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace contest {

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }

    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(engine_() % (high - low + 1));
    }

    // Of 1..size.
    std::vector<std::int64_t> permutation(std::int64_t size) {
        std::vector<std::int64_t> values(size);
        std::iota(values.begin(), values.end(), 1);
        for (std::int64_t i = 1; i < size; ++i) std::swap(values[i], values[between(0, i)]);
        return values;
    }

private:
    std::mt19937_64 engine_;
};

// Their count on one line and the values on the next.
inline std::string counted_line(const std::vector<std::int64_t>& values) {
    std::string text = std::to_string(values.size()) + '\n';
    for (const std::int64_t value : values) text += std::to_string(value) + ' ';
    text.back() = '\n';
    return text;
}

}  // namespace contest
