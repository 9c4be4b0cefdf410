// Edge lists against union-find and shortest paths. Each keeps to the group's rules and its number of edges,
// or leaves the group as it is.
#pragma once

#include "generators/mutate/slots.h"

namespace gauntlet::mutating {

// A tree or graph, or what looks like one: two neighbouring fields with one range, or rows of two.
struct EdgeField {
    NodeId from = absent;
    NodeId to = absent;  // absent if `from` holds both ends
    NodeId weight = absent;
};

// The edges of one graph.
struct EdgeGroup {
    std::span<std::int64_t> from;
    std::span<std::int64_t> to;
    std::size_t stride = 1;
    std::size_t count = 0;
    Range vertices;
    GraphRules rules;
    std::span<std::int64_t> weights;  // may be empty
    Demand weight_demand{.range = {1, 1}};
};

std::vector<EdgeField> edge_fields(const InputSpec& spec, const Input& input);
std::vector<EdgeGroup> edge_groups(const InputSpec& spec, Input& input, const EdgeField& field);

struct Chain {
    bool from_one_end = true;  // 1–2, 1–3, 1–4, …, so that each union starts at the deepest; or 1–2, 2–3, …
    bool swaps_ends = false;
    bool descends = false;
};

// Makes one long chain of a union-find without ranks, then asks for its deepest vertices. Weights rise
// along the list, so that sorting by them keeps the order.
void put_chain(const EdgeGroup& group, const Chain& chain);

// A light path from the first vertex. Each vertex on it offers a slightly shorter way to a hub, behind which
// lies the rest of the graph; a search that is not ordered by distance goes through all that for each offer.
void put_shortcuts(const EdgeGroup& group);

// A long grid with light edges across and random ones along, against SPFA with a cleverer queue.
void put_grid(const EdgeGroup& group, std::int64_t rows, std::uint64_t seed);

}  // namespace gauntlet::mutating
