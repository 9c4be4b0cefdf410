// Inputs for the duel's tests and benchmarks.
#pragma once

#include <algorithm>

#include "../testing/random.h"
#include "game.h"

namespace duel {

// A family of permutations: `image` maps 0..size-1 to itself, for an even size.
struct Shape {
    const char* name;
    std::int64_t (*image)(std::int64_t index, std::int64_t size);
};

// Neighbours lie `stride` apart, as far as the size allows.
template <std::int64_t Stride>
std::int64_t strided(std::int64_t index, std::int64_t size) {
    const std::int64_t rows = size / Stride;
    return index >= rows * Stride ? index : index % rows * Stride + index / rows;
}

constexpr Shape edge_shapes[] = {
    {"one swap", [](std::int64_t i, std::int64_t) { return i < 2 ? 1 - i : i; }},
    {"reversed", [](std::int64_t i, std::int64_t size) { return size - 1 - i; }},
    {"one cycle", [](std::int64_t i, std::int64_t size) { return (i + 1) % size; }},
    {"all swaps", [](std::int64_t i, std::int64_t) { return i ^ 1; }},
    {"alternating ends",
     [](std::int64_t i, std::int64_t size) { return i % 2 == 0 ? i / 2 : size - 1 - i / 2; }},
    {"stride 64", strided<64>},
    {"stride 4096", strided<4096>},
    {"stride 32768", strided<32768>},
};

inline std::string shaped_input(const Shape& shape, int size) {
    std::vector<std::int64_t> values(size);
    for (int i = 0; i < size; ++i) values[i] = shape.image(i, size) + 1;
    return contest::counted_line(values);
}

inline std::string random_input(int size) {
    return contest::counted_line(contest::Random(1).permutation(size));
}

}  // namespace duel
