#include "generators/mutate/killers/graphs.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <unordered_set>

#include "generators/random.h"
#include "generators/spec_limits.h"

namespace gauntlet::mutating {
namespace {

struct WeightedEdge {
    std::int64_t from;
    std::int64_t to;
    std::int64_t weight;
};

// Vertices count from 0. It passes over edges that would break a rule.
class EdgeList {
public:
    explicit EdgeList(const EdgeGroup& group)
        : group_(group),
          vertices_(static_cast<std::int64_t>(group.vertices.width())),
          sets_(vertices_),
          parts_(vertices_) {}

    std::int64_t vertices() const { return vertices_; }
    std::int64_t room() const { return static_cast<std::int64_t>(group_.count - edges_.size()); }
    std::vector<WeightedEdge>& edges() { return edges_; }

    // The edges that are not needed to connect the graph.
    std::int64_t spare() const { return room() - (group_.rules.connected ? parts_ - 1 : 0); }

    void add(std::int64_t from, std::int64_t to, std::int64_t weight) {
        const GraphRules& rules = group_.rules;
        if (room() == 0 || (rules.bipartite && (from + to) % 2 == 0)) return;
        if (from > to && (!rules.directed || rules.acyclic)) return;
        const bool joins = sets_.find_set(from) != sets_.find_set(to);
        if (!joins && (spare() <= 0 || (rules.acyclic && !rules.directed))) return;
        if (rules.simple && !seen_.insert(from * vertices_ + to).second) return;
        if (joins) sets_.union_set(from, to);
        parts_ -= joins ? 1 : 0;
        edges_.push_back({from, to, weight});
    }

    // Adds all pairs from the vertex `first` on, in order, until the list is full.
    void fill_from(std::int64_t first, std::int64_t weight) {
        constexpr std::size_t most_refusals = 8;  // for each edge
        std::size_t tries = most_refusals * group_.count;
        for (std::int64_t before = room() + 1; room() > 0 && room() < before;) {
            before = room();
            for (std::int64_t from = first; from < vertices_ && room() > 0; ++from) {
                for (std::int64_t to = from + 1; to < vertices_ && room() > 0 && tries > 0; ++to, --tries)
                    add(from, to, weight);
            }
        }
    }

    void complete(std::int64_t first, std::int64_t weight) {
        for (std::int64_t to = 1; group_.rules.connected && to < vertices_; ++to) {
            if (sets_.find_set(to - 1) != sets_.find_set(to)) add(to - 1, to, weight);
        }
        fill_from(first, weight);
        fill_from(0, weight);
    }

    void write() const {
        if (room() > 0) return;
        Numbers weights;
        for (std::size_t at = 0; at < edges_.size(); ++at) {
            group_.from[at * group_.stride] = group_.vertices.low + edges_[at].from;
            group_.to[at * group_.stride] = group_.vertices.low + edges_[at].to;
            weights.push_back(edges_[at].weight);
        }
        group_.weight_demand.fill(group_.weights, std::move(weights));
    }

private:
    const EdgeGroup& group_;
    std::int64_t vertices_;
    boost::disjoint_sets_with_storage<> sets_;
    std::int64_t parts_;
    std::unordered_set<std::int64_t> seen_;
    std::vector<WeightedEdge> edges_;
};

// Positive where they may be, so that there is no negative cycle; small, so that no sum overflows.
Range weights_of(const EdgeGroup& group) {
    constexpr std::int64_t widest = 1'000'000'000;
    const Range allowed = group.weight_demand.range;
    const std::int64_t low = std::clamp<std::int64_t>(1, allowed.low, allowed.high);
    return {low, static_cast<std::int64_t>(std::min<Wide>(allowed.high, Wide{low} + widest))};
}

bool look_like_ends(const Node& first, const Node& second) {
    const auto is_near = [](Wide a, Wide b) { return a - b <= 1 && b - a <= 1; };
    return first.parent == second.parent && first.rank == second.rank && first.kind == Kind::number &&
           second.kind == Kind::number && is_near(first.widest.low, second.widest.low) &&
           is_near(first.widest.high, second.widest.high);
}

}  // namespace

std::vector<EdgeField> edge_fields(const InputSpec& spec, const Input& input) {
    const std::vector<Node>& nodes = spec.syntax().nodes;
    const std::vector<NodeId> values = value_fields(spec, input);
    const auto is_value = [&](NodeId id) { return std::ranges::count(values, id) > 0; };
    const auto weight_after = [&](NodeId last, NodeId parent) {
        const auto next = std::ranges::upper_bound(values, last);
        return next != values.end() && nodes[*next].parent == parent ? *next : absent;
    };
    std::vector<EdgeField> fields;
    for (NodeId id = 1; id < nodes[0].end; ++id) {
        const Node& node = nodes[id];
        if (node.kind == Kind::edges) {
            fields.push_back({id, absent, weight_after(id, id)});
            id = node.end - 1;
        } else if (!is_value(id) || node.widest.width() < many_values ||
                   node.widest.width() > spec_limits::length) {
            continue;
        } else if (node.rank > 0 && node.widest_length.low == 2 && node.widest_length.high == 2) {
            fields.push_back({id, absent, weight_after(id, node.parent)});
        } else if (is_value(id + 1) && look_like_ends(node, nodes[id + 1])) {
            fields.push_back({id, id + 1, weight_after(id + 1, node.parent)});
            ++id;
        }
    }
    return fields;
}

std::vector<EdgeGroup> edge_groups(const InputSpec& spec, Input& input, const EdgeField& field) {
    const auto groups_if_any = [&](NodeId id) { return id == absent ? Slots() : groups_of(spec, input, id); };
    const Slots from = groups_if_any(field.from);
    const Slots to = groups_if_any(field.to);
    const Slots weights = groups_if_any(field.weight);
    const Node& node = spec.syntax().nodes[field.from];
    std::vector<EdgeGroup> groups;
    for (std::size_t at = 0; at < from.size(); ++at) {
        const auto ends = from[at].values(input);
        EdgeGroup group{ends,
                        ends.subspan(1),
                        2,
                        ends.size() / 2,
                        demand_of(spec, input, from[at]).range,
                        node.kind == Kind::edges ? node.graph : GraphRules{.directed = true}};
        if (field.to != absent) {
            if (to.size() != from.size() || to[at].count != ends.size()) continue;
            group.to = to[at].values(input);
            group.stride = 1;
            group.count = ends.size();
            group.vertices.high = std::max(group.vertices.high, demand_of(spec, input, to[at]).range.high);
        }
        if (weights.size() == from.size() && weights[at].count == group.count) {
            group.weights = weights[at].values(input);
            group.weight_demand = demand_of(spec, input, weights[at]);
        }
        if (group.vertices.width() > 1) groups.push_back(group);
    }
    return groups;
}

void put_chain(const EdgeGroup& group, const Chain& chain) {
    EdgeList list(group);
    // Some of the edges are kept for asking.
    const std::int64_t links =
        std::min(list.vertices() - 1, group.rules.tree ? list.room() : list.room() * 2 / 3);
    for (std::int64_t to = 1; !chain.from_one_end && to <= links; ++to) list.add(to - 1, to, 0);
    list.fill_from(0, 0);
    list.complete(0, 0);
    const Range weights = weights_of(group);
    std::int64_t weight = weights.low;
    for (WeightedEdge& edge : list.edges()) {
        if (chain.swaps_ends) std::swap(edge.from, edge.to);
        if (chain.descends) edge = {list.vertices() - 1 - edge.from, list.vertices() - 1 - edge.to, 0};
        edge.weight = weight < weights.high ? weight++ : weight;
    }
    list.write();
}

void put_shortcuts(const EdgeGroup& group) {
    EdgeList list(group);
    const Range weights = weights_of(group);
    if (weights.low < 1 || weights.width() <= weights.low) return;
    const std::int64_t drop = weights.low + 1;
    const std::int64_t hub = std::min(
        {list.vertices() / 2, list.room() / 4, list.spare() + 1, (weights.high - weights.low) / drop + 1});
    if (hub < 2) return;
    // From the far end, which also makes each pass of Bellman and Ford advance by one edge.
    for (std::int64_t from = hub - 1; from >= 0; --from) {
        list.add(from, hub, weights.low + (hub - 1 - from) * drop);
        if (from > 0) list.add(from - 1, from, weights.low);
    }
    for (std::int64_t to = hub + 1; to < list.vertices(); ++to) list.add(hub, to, weights.low);
    list.complete(hub + 1, weights.low);
    list.write();
}

void put_grid(const EdgeGroup& group, std::int64_t rows, std::uint64_t seed) {
    EdgeList list(group);
    const Range weights = weights_of(group);
    const std::int64_t edges_a_cell = group.rules.directed && !group.rules.acyclic ? 3 : 2;
    const std::int64_t cells =
        std::min({list.vertices(), list.room() / edges_a_cell, list.spare() / (edges_a_cell - 1)}) / rows *
        rows;
    if (cells < 2 * rows) return;
    constexpr std::int64_t heaviest = 100'000;
    const std::int64_t high = weights.width() > heaviest ? weights.low + heaviest : weights.high;
    Rng rng(seed);
    for (std::int64_t cell = 0; cell < cells; ++cell) {
        if (cell % rows > 0) list.add(cell - 1, cell, weights.low);
        if (cell % rows > 0) list.add(cell, cell - 1, weights.low);
        if (cell >= rows) list.add(cell - rows, cell, rng.between(weights.low, high));
    }
    // What is left must not offer a way round the grid.
    for (std::int64_t reach = rows + 1; reach <= 2 * rows; ++reach) {
        for (std::int64_t cell = reach; cell < cells && list.spare() > 0; ++cell)
            list.add(cell - reach, cell, rng.between(weights.low, high));
    }
    list.complete(cells, weights.high);
    rng.shuffle(list.edges());
    list.write();
}

}  // namespace gauntlet::mutating
