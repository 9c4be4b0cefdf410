#include "timing/killers/graphs.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <unordered_set>

#include "generators/random.h"

namespace gauntlet::killers {
namespace {

struct Edge {
    std::int64_t from;
    std::int64_t to;
    std::int64_t weight;
};

// Vertices count from 0. It passes over edges that would break a rule.
class EdgeList {
public:
    explicit EdgeList(const EdgeSlot& slot)
        : slot_(slot),
          vertices_(static_cast<std::int64_t>(slot.vertices.width())),
          sets_(vertices_),
          parts_(vertices_) {}

    std::int64_t vertices() const { return vertices_; }
    std::int64_t room() const { return static_cast<std::int64_t>(slot_.count - edges_.size()); }
    std::vector<Edge>& edges() { return edges_; }

    // The edges that are not needed to connect the graph.
    std::int64_t spare() const { return room() - (slot_.rules.connected ? parts_ - 1 : 0); }

    void add(std::int64_t from, std::int64_t to, std::int64_t weight) {
        const GraphRules& rules = slot_.rules;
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
        std::size_t tries = most_refusals * slot_.count;
        for (std::int64_t before = room() + 1; room() > 0 && room() < before;) {
            before = room();
            for (std::int64_t from = first; from < vertices_ && room() > 0; ++from) {
                for (std::int64_t to = from + 1; to < vertices_ && room() > 0 && tries > 0; ++to, --tries)
                    add(from, to, weight);
            }
        }
    }

    void complete(std::int64_t first, std::int64_t weight) {
        for (std::int64_t to = 1; slot_.rules.connected && to < vertices_; ++to) {
            if (sets_.find_set(to - 1) != sets_.find_set(to)) add(to - 1, to, weight);
        }
        fill_from(first, weight);
        fill_from(0, weight);
    }

    void write() const {
        if (room() > 0) return;
        Numbers weights;
        for (std::size_t at = 0; at < edges_.size(); ++at) {
            slot_.from[at * slot_.stride] = slot_.vertices.low + edges_[at].from;
            slot_.to[at * slot_.stride] = slot_.vertices.low + edges_[at].to;
            weights.push_back(edges_[at].weight);
        }
        if (slot_.weights) slot_.weights->fill(std::move(weights));
    }

private:
    const EdgeSlot& slot_;
    std::int64_t vertices_;
    boost::disjoint_sets_with_storage<> sets_;
    std::int64_t parts_;
    std::unordered_set<std::int64_t> seen_;
    std::vector<Edge> edges_;
};

// Positive where they may be, so that there is no negative cycle; small, so that no sum overflows.
Range weights_of(const EdgeSlot& slot) {
    constexpr std::int64_t widest = 1'000'000'000;
    if (!slot.weights) return {1, 1};
    const Range allowed = slot.weights->demand.range;
    const std::int64_t low = std::clamp<std::int64_t>(1, allowed.low, allowed.high);
    return {low, static_cast<std::int64_t>(std::min<Wide>(allowed.high, Wide{low} + widest))};
}

}  // namespace

void put_chain(const EdgeSlot& slot, const Chain& chain) {
    EdgeList list(slot);
    // Some of the edges are kept for asking.
    const std::int64_t links =
        std::min(list.vertices() - 1, slot.rules.tree ? list.room() : list.room() * 2 / 3);
    for (std::int64_t to = 1; !chain.from_one_end && to <= links; ++to) list.add(to - 1, to, 0);
    list.fill_from(0, 0);
    list.complete(0, 0);
    const Range weights = weights_of(slot);
    std::int64_t weight = weights.low;
    for (Edge& edge : list.edges()) {
        if (chain.swaps_ends) std::swap(edge.from, edge.to);
        if (chain.descends) edge = {list.vertices() - 1 - edge.from, list.vertices() - 1 - edge.to, 0};
        edge.weight = weight < weights.high ? weight++ : weight;
    }
    list.write();
}

void put_shortcuts(const EdgeSlot& slot) {
    EdgeList list(slot);
    const Range weights = weights_of(slot);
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

void put_grid(const EdgeSlot& slot, std::int64_t rows, std::uint64_t seed) {
    EdgeList list(slot);
    const Range weights = weights_of(slot);
    const std::int64_t edges_a_cell = slot.rules.directed && !slot.rules.acyclic ? 3 : 2;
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

}  // namespace gauntlet::killers
