#include <algorithm>
#include <numeric>

#include "generators/draw/graphs.h"

namespace gauntlet::specs {

GraphStyle pick_graph_style(Rng& rng) {
    using enum TreeShape;
    constexpr std::array shapes = {random,      random, random, random, path,  path,  path,   star,
                                   caterpillar, binary, deep,   deep,   bushy, broom, spider, k_ary};
    return {rng.pick(shapes), rng.one_in(2), !rng.one_in(3), rng.one_in(3)};
}

std::vector<std::uint32_t> draw_tree(Rng& rng, TreeShape shape, std::uint32_t vertices) {
    using enum TreeShape;
    std::vector<std::uint32_t> parents(vertices);
    const auto few = static_cast<std::uint32_t>(2 + draw_any_scale(rng, square_root(vertices)));
    const std::uint32_t spine = (vertices + 1) / 2;
    const auto parent_of = [&](std::uint32_t child) -> std::uint64_t {
        switch (shape) {
            case path: return child - 1;
            case star: return 0;
            case caterpillar: return child < spine ? child - 1 : child - spine;
            case binary: return (child - 1) / 2;
            case deep: return child - 1 - rng.below(std::min(child, few));
            case bushy: return rng.below(std::min(child, few));
            case broom: return std::min(child, spine) - 1;
            case spider: return child < few ? 0 : child - few;
            case k_ary: return (child - 1) / (few + 1);
            default: return rng.below(child);
        }
    };
    for (std::uint32_t child = 1; child < vertices; ++child) parents[child] = parent_of(child);
    return parents;
}

void draw_parents(Rng& rng, const GraphStyle& style, const Node& field, Slots out) {
    const std::vector<std::uint32_t> parents = draw_tree(rng, style.shape, out.size() + 1);
    std::vector<std::uint32_t> labels(parents.size());
    std::iota(labels.begin(), labels.end(), 0);
    if (field.unordered && style.shuffles_labels) rng.shuffle(std::span(labels).subspan(1));
    for (std::size_t child = 1; child < parents.size(); ++child)
        out[labels[child] - 1] = labels[parents[child]] + field.base;
}

}  // namespace gauntlet::specs
