// Trees and graphs. Vertices count from 0 until the last step adds the base.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "generators/draw/numbers.h"

namespace gauntlet::specs {

enum class TreeShape : std::uint8_t {
    random,
    path,
    star,
    caterpillar,
    binary,
    deep,    // each parent is one of the few vertices before
    bushy,   // a few hubs
    broom,   // a path that ends in a star
    spider,  // paths that meet at the root
    k_ary,
};

struct GraphStyle {
    TreeShape shape = TreeShape::random;  // of a graph: that of its spanning tree
    bool shuffles_labels = false;
    bool shuffles_edges = false;  // their order, and which end comes first
    bool is_plain = false;        // further edges are uniform
};

using Edge = std::pair<std::uint32_t, std::uint32_t>;

struct GraphRequest {
    GraphRules rules;
    std::uint32_t vertices = 0;
    int base = 1;
    std::vector<Edge> paths;  // each first vertex is to reach its second
};

GraphStyle pick_graph_style(Rng& rng);

// The parent of each vertex; it is smaller than the vertex, and 0 for the root.
std::vector<std::uint32_t> draw_tree(Rng& rng, TreeShape shape, std::uint32_t vertices);

void draw_parents(Rng& rng, const GraphStyle& style, const Node& field, Slots out);

// Fills `out` with u, v, u, v, …. False if no graph has that many edges.
bool draw_graph(Rng& rng, const GraphStyle& style, const GraphRequest& request, Slots out);

}  // namespace gauntlet::specs
