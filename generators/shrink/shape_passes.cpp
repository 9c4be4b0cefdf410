#include <algorithm>
#include <numeric>
#include <span>

#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"
#include "generators/spec_limits.h"

namespace gauntlet::shrinking {
namespace {

// `base` is the simplest value.
using Reshape = void (*)(std::span<std::int64_t> values, std::int64_t base);

void make_star(std::span<std::int64_t> ends, std::int64_t base) {
    for (std::int64_t at = 0; at < std::ssize(ends); ++at) ends[at] = base + (at % 2 == 0 ? 0 : (at + 1) / 2);
}

void make_path(std::span<std::int64_t> ends, std::int64_t base) {
    for (std::int64_t at = 0; at < std::ssize(ends); ++at) ends[at] = base + (at + 1) / 2;
}

void make_chain(std::span<std::int64_t> parents, std::int64_t base) {
    std::iota(parents.begin(), parents.end(), base);
}

void put_lower_end_first(std::span<std::int64_t> ends, std::int64_t /*base*/) {
    for (std::size_t at = 0; at < ends.size(); at += 2)
        if (ends[at] > ends[at + 1]) std::swap(ends[at], ends[at + 1]);
}

void sort_values(std::span<std::int64_t> values, std::int64_t /*base*/) {
    std::ranges::sort(values);
}

// Each axis of a figure by itself: it starts at `base`, and its distances from there are divided.
template <std::int64_t AcrossDivisor, std::int64_t UpDivisor>
void move_to_origin(std::span<std::int64_t> coordinates, std::int64_t base) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        std::int64_t least = INT64_MAX;
        for (std::size_t at = axis; at < coordinates.size(); at += 2)
            least = std::min(least, coordinates[at]);
        for (std::size_t at = axis; at < coordinates.size(); at += 2)
            coordinates[at] = base + (coordinates[at] - least) / (axis == 0 ? AcrossDivisor : UpDivisor);
    }
}

// Undoes a shear: takes from each y the multiple of its x that leaves the figure lowest, and turns it a
// quarter.
void straighten(std::span<std::int64_t> coordinates, std::int64_t base) {
    move_to_origin<1, 1>(coordinates, 0);
    std::size_t first = 0;
    std::size_t last = 0;
    for (std::size_t at = 0; at < coordinates.size(); at += 2) {
        if (coordinates[at] < coordinates[first]) first = at;
        if (coordinates[at] > coordinates[last]) last = at;
    }
    const Wide run = coordinates.empty() ? 0 : coordinates[last];
    const Wide slope =
        run == 0 ? 0 : specs::floor_divide(coordinates[last + 1] - coordinates[first + 1] + run / 2, run);
    for (std::size_t at = 0; at < coordinates.size(); at += 2) {
        const Wide height = std::clamp<Wide>(slope * coordinates[at] - coordinates[at + 1],
                                             -spec_limits::coordinate, spec_limits::coordinate);
        coordinates[at + 1] = std::exchange(coordinates[at], static_cast<std::int64_t>(height));
    }
    move_to_origin<1, 1>(coordinates, base);
}

void sort_backwards(std::span<std::int64_t> values, std::int64_t /*base*/) {
    std::ranges::sort(values, std::greater{});
}

std::vector<Reshape> reshapes_for(const Node& node) {
    if (node.kind == Kind::edges) return {make_star, make_path, put_lower_end_first};
    if (node.figure.points)
        return {straighten, move_to_origin<2, 2>, move_to_origin<2, 1>, move_to_origin<1, 2>,
                move_to_origin<1, 1>};
    if (node.rank > 0) return {sort_values, sort_backwards};
    return {};
}

Candidate reshaped(const Shrinker& shrinker, NodeId node, Reshape reshape) {
    Input changed = shrinker.input();
    Column& column = changed.columns[node];
    for (std::size_t at = 0; at < column.ends.size(); ++at)
        reshape(std::span(column.values).subspan(column.start(at), column.length(at)),
                simplest_value(shrinker.node(node)));
    return shrinker.rebuilt(changed);
}

// Numbers the vertices in the order in which a search from the first one meets them.
std::vector<std::uint32_t> search_order(Values ends, int base, std::size_t vertices) {
    std::vector<std::vector<std::uint32_t>> neighbours(vertices);
    for (std::size_t at = 0; at < ends.size(); ++at)
        if (std::max(ends[at], ends[at ^ 1U]) - base < std::ssize(neighbours))
            neighbours[ends[at] - base].push_back(ends[at ^ 1U] - base);
    std::vector<std::uint32_t> order;
    std::vector<bool> met(vertices);
    const auto meet = [&](std::uint32_t vertex) {
        if (!met[vertex]) order.push_back(vertex);
        met[vertex] = true;
    };
    for (std::uint32_t root = 0, head = 0; root < vertices; ++root)
        for (meet(root); head < order.size(); ++head) std::ranges::for_each(neighbours[order[head]], meet);
    return order;
}

void relabel_vertices(Shrinker& shrinker, NodeId graph) {
    const std::vector<NodeId>& axes = shrinker.outline().vertex_axes[graph];
    if (axes.size() != 1) return;
    shrinker.sweep([&] { return shrinker.input().columns[graph].ends.size(); },
                   [&](std::size_t at) {
                       const Input& input = shrinker.input();
                       const std::size_t vertices = extent_of(input, axes[0], at);
                       auto order =
                           search_order(input.columns[graph].at(at), shrinker.node(graph).base, vertices);
                       return shrinker.rebuilt(input, {{{axes[0], at, std::move(order)}}});
                   });
}

void swap_positions(Shrinker& shrinker, const Axis& axis, std::size_t occurrence) {
    const std::size_t extent = extent_of(shrinker.input(), axis.node, occurrence);
    for (std::size_t gap = 1; gap < extent && !shrinker.tired(); ++gap) {
        shrinker.sweep([&] { return (extent - gap) * axis.links.size(); },
                       [&](std::size_t at) -> Candidate {
                           if (extent_of(shrinker.input(), axis.node, occurrence) != extent)
                               return std::nullopt;
                           Selection selection{axis.node, occurrence, all_but(extent, 0, 0),
                                               axis.links[at % axis.links.size()]};
                           const std::size_t first = at / axis.links.size();
                           std::swap(selection.kept[first], selection.kept[first + gap]);
                           return shrinker.rebuilt(shrinker.input(), {{std::move(selection)}});
                       });
    }
}

}  // namespace

void simplify_branches(Shrinker& shrinker) {
    for (const NodeId node : shrinker.outline().eithers) {
        const std::size_t branches = shrinker.node(node).children.size();
        shrinker.refresh();
        shrinker.sweep(
            [&] { return shrinker.values(node).size() * branches; },
            [&](std::size_t at) {
                return shrinker.rebuilt(shrinker.input(), {{}, {node, at / branches, at % branches}});
            });
    }
}

void simplify_shapes(Shrinker& shrinker) {
    for (const NodeId node : shrinker.outline().numbers) {
        shrinker.refresh();
        if (shrinker.node(node).kind == Kind::edges) relabel_vertices(shrinker, node);
        const std::vector<Reshape> reshapes = reshapes_for(shrinker.node(node));
        shrinker.sweep([&] { return reshapes.size(); },
                       [&](std::size_t at) { return reshaped(shrinker, node, reshapes[at]); });
    }
}

// A failure by depth needs the fewest vertices on a path, and a path can be bisected.
void trim_as_path(Shrinker& shrinker) {
    for (const NodeId node : shrinker.outline().numbers) {
        const Kind kind = shrinker.node(node).kind;
        if (kind != Kind::edges && kind != Kind::parents) continue;
        shrinker.detour(
            [&] { return reshaped(shrinker, node, kind == Kind::edges ? make_path : make_chain); },
            [&] { trim_ends(shrinker); });
    }
}

// Swaps elements (of parallel arrays alike), rows, repeats and the labels of vertices.
void sort_positions(Shrinker& shrinker) {
    for (const Axis& axis : shrinker.outline().axes) {
        shrinker.refresh();
        for (std::size_t at = 0; at < shrinker.input().columns[axis.node].occurrences(); ++at)
            swap_positions(shrinker, axis, at);
    }
}

}  // namespace gauntlet::shrinking
