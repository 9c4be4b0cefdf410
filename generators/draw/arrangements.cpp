// Permutations and balanced brackets.
#include <algorithm>
#include <numeric>
#include <vector>

#include "generators/draw/arrays.h"

namespace gauntlet::specs {
namespace {

void rotate(Slots values, std::size_t by) {
    std::rotate(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(by), values.end());
}

void disturb_blocks(Rng& rng, Slots out) {
    const std::uint64_t longest = 2 + draw_any_scale(rng, out.size() - 2);
    const std::uint64_t way = rng.below(3);
    const bool even = rng.one_in(2);
    for (Slots rest = out; !rest.empty();) {
        const Slots block =
            rest.first(std::min<std::size_t>(rest.size(), even ? longest : 1 + rng.below(longest)));
        if (way == 0) std::ranges::reverse(block);
        if (way == 1) rotate(block, 1);
        if (way == 2) rng.shuffle(block);
        rest = rest.subspan(block.size());
    }
}

}  // namespace

PermutationShape pick_permutation_shape(Rng& rng) {
    constexpr int shapes = static_cast<int>(PermutationShape::mountain) + 1;
    return rng.one_in(2) ? PermutationShape::random : static_cast<PermutationShape>(rng.below(shapes));
}

void draw_permutation(Rng& rng, PermutationShape shape, int base, Slots out) {
    using enum PermutationShape;
    std::iota(out.begin(), out.end(), base);
    const std::size_t count = out.size();
    if (count < 2) return;
    switch (shape) {
        case random: rng.shuffle(out); break;
        case sorted: break;
        case reversed: std::ranges::reverse(out); break;
        case rotated: rotate(out, rng.one_in(2) ? 1 : rng.below(count)); break;
        case blocks: disturb_blocks(rng, out); break;
        case one_cycle:  // Sattolo's shuffle
            for (std::size_t at = count - 1; at > 0; --at) std::swap(out[at], out[rng.below(at)]);
            break;
        case all_swaps:
            for (std::size_t at = 1; at < count; at += 2) std::swap(out[at - 1], out[at]);
            break;
        case few_swaps:
            for (auto left = rng.between(1, 3); left > 0; --left) {
                const std::size_t one = rng.below(count);
                std::swap(out[one], out[rng.below(count)]);
            }
            break;
        case alternating:
        case mountain:
            for (std::size_t at = 0; at < count; ++at) {
                const std::size_t outward = at % 2 == 0 ? at / 2 : count - 1 - at / 2;
                out[shape == mountain ? outward : at] =
                    base + static_cast<std::int64_t>(shape == mountain ? at : outward);
            }
    }
}

BracketShape pick_bracket_shape(Rng& rng) {
    constexpr int shapes = static_cast<int>(BracketShape::hills) + 1;
    return rng.one_in(3) ? BracketShape::random : static_cast<BracketShape>(rng.below(shapes));
}

void draw_brackets(Rng& rng, BracketShape shape, std::string_view pairs, Slots out) {
    using enum BracketShape;
    const std::uint64_t kinds = rng.one_in(4) ? 1 : pairs.size() / 2;
    const std::uint64_t height = 1 + draw_any_scale(rng, out.size() / 2);
    std::vector<char> owed;
    for (std::size_t at = 0; at < out.size(); ++at) {
        const std::uint64_t depth = owed.size();
        const std::uint64_t left = out.size() - at;
        bool opens = shape == nested;
        // With this chance every balanced sequence is equally likely.
        if (shape == random) opens = rng.below(2 * left * (depth + 1)) >= depth * (left + depth + 2);
        if (shape == deep || shape == shallow) opens = rng.one_in(4) == (shape == shallow);
        if (shape == hills) opens = at / height % 2 == 0;
        if (depth == 0 || (opens && depth < left)) {
            const std::size_t kind = 2 * rng.below(kinds);
            out[at] = static_cast<unsigned char>(pairs[kind]);
            owed.push_back(pairs[kind + 1]);
        } else {
            out[at] = static_cast<unsigned char>(owed.back());
            owed.pop_back();
        }
    }
}

}  // namespace gauntlet::specs
