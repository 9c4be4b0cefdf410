#include "generators/mutate/links.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <unordered_set>

namespace gauntlet::mutating {
namespace {

void drop_parallel(bool directed, std::vector<Edge>& edges) {
    std::unordered_set<std::uint64_t> seen(edges.size());
    std::vector<Edge> firsts;
    for (const Edge& edge : edges) {
        const bool turned = !directed && edge.to < edge.from;
        const auto from = static_cast<std::uint64_t>(turned ? edge.to : edge.from);
        const auto to = static_cast<std::uint64_t>(turned ? edge.from : edge.to);
        if (seen.insert(from << 32U | to).second) firsts.push_back(edge);
    }
    edges = std::move(firsts);
}

}  // namespace

void renumber_edges(const GraphRules& rules, Renumbering& vertices, std::vector<Edge>& edges) {
    const bool cut = vertices.selection().links == Links::cut && !rules.tree;
    if (rules.tree || (!cut && vertices.selection().links != Links::fold)) {
        std::vector<Renumbering::Arc> arcs;
        arcs.reserve(2 * edges.size());
        for (const Edge& edge : edges) {
            arcs.emplace_back(edge.from, edge.to);
            arcs.emplace_back(edge.to, edge.from);
        }
        vertices.contract(arcs);
    }
    std::erase_if(edges, [&](const Edge& edge) {
        if (vertices.stays(edge.from) && vertices.stays(edge.to)) return false;
        return cut || vertices.label(edge.from) == vertices.label(edge.to);
    });
    for (Edge& edge : edges) {
        const bool rising = edge.from < edge.to;
        edge = {vertices.label(edge.from), vertices.label(edge.to), edge.source};
        if (!rules.directed && rising != (edge.from < edge.to)) std::swap(edge.from, edge.to);
    }
    if (rules.simple && !rules.tree && !cut) drop_parallel(rules.directed, edges);

    const std::vector<std::uint32_t>& kept = vertices.selection().kept;
    for (std::int64_t vertex = 0; vertex < std::ssize(kept); ++vertex)
        if (vertices.label(kept[vertex]) != vertex)
            edges.push_back({vertices.label(kept[vertex]), vertex, 0});
}

void connect_parts(std::size_t vertices, std::vector<Edge>& edges) {
    boost::disjoint_sets_with_storage<> parts(vertices);
    const auto count = static_cast<std::int64_t>(vertices);
    for (const Edge& edge : edges)
        if (std::max(edge.from, edge.to) < count) parts.union_set(edge.from, edge.to);
    for (std::int64_t vertex = 1; vertex < count; ++vertex) {
        if (parts.find_set(vertex - 1) == parts.find_set(vertex)) continue;
        parts.union_set(vertex - 1, vertex);
        edges.push_back({vertex - 1, vertex, 0});
    }
}

std::vector<std::int64_t> renumbered_parents(Values parents, int base, Renumbering& vertices) {
    std::vector<Renumbering::Arc> arcs;
    arcs.reserve(parents.size());
    for (const std::int64_t parent : parents) arcs.emplace_back(parent - base, arcs.size() + 1);
    vertices.contract(arcs);

    std::vector<std::int64_t> renumbered;
    const std::vector<std::uint32_t>& kept = vertices.selection().kept;
    for (std::size_t at = 1; at < kept.size(); ++at) {
        const bool had_parent = kept[at] > 0 && kept[at] <= parents.size();
        renumbered.push_back(base + (had_parent ? vertices.label(parents[kept[at] - 1] - base) : 0));
    }
    return renumbered;
}

std::vector<std::int64_t> spliced_cycles(Values permutation, int base, const Renumbering& positions) {
    std::vector<std::int64_t> spliced;
    for (const std::uint32_t position : positions.selection().kept) {
        std::int64_t next = permutation[position] - base;
        while (!positions.stays(next)) next = permutation[next] - base;
        spliced.push_back(positions.label(next) + base);
    }
    return spliced;
}

}  // namespace gauntlet::mutating
