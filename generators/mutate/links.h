// Edges, parents and permutations under a Renumbering. Vertices count from 0 here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/input.h"
#include "generators/mutate/selection.h"

namespace gauntlet::mutating {

struct Edge {
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::size_t source = 0;  // the old edge whose fields follow it
};

// Contracts or cuts the edges at the vertices that go. A vertex kept twice gets an edge to its twin.
void renumber_edges(const GraphRules& rules, Renumbering& vertices, std::vector<Edge>& edges);

// Adds an edge for each part of the graph that is not connected to the others.
void connect_parts(std::size_t vertices, std::vector<Edge>& edges);

// A vertex whose parent goes passes to its nearest ancestor that stays. Both lists count from `base`.
std::vector<std::int64_t> renumbered_parents(Values parents, int base, Renumbering& vertices);

// Closes each cycle over the positions that go.
std::vector<std::int64_t> spliced_cycles(Values permutation, int base, const Renumbering& positions);

}  // namespace gauntlet::mutating
