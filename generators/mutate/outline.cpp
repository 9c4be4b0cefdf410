#include "generators/mutate/outline.h"

#include <algorithm>
#include <set>

namespace gauntlet::mutating {
namespace {

constexpr std::int64_t longest_axis = 1 << 24;

void collect_fields(const Syntax& syntax, ExprId id, std::vector<NodeId>& fields) {
    if (id == absent) return;
    const Expr& expr = syntax.exprs[id];
    if (expr.op == Op::field) fields.push_back(expr.node);
    if (expr.op == Op::counter) collect_fields(syntax, syntax.nodes[expr.node].length, fields);
    if (expr.op == Op::tally && syntax.tallies[expr.tally].fold == Fold::len)
        for (const int window : syntax.tallies[expr.tally].windows)
            fields.push_back(syntax.windows[window].field);
    for (const ExprId argument : expr.args) collect_fields(syntax, argument, fields);
}

std::vector<NodeId> fields_in(const Syntax& syntax, ExprId id) {
    std::vector<NodeId> fields;
    collect_fields(syntax, id, fields);
    return fields;
}

bool is_axis(const Node& node) {
    if (node.is_scalar()) return node.is_size && !node.hidden;
    return node.max_length != absent && (node.kind == Kind::repeat || node.words.empty());
}

bool is_amount(const Node& node) {
    return node.kind == Kind::number && !node.is_size && !node.hidden;
}

bool is_linked(const Syntax& syntax, const Outline& outline, NodeId axis) {
    for (std::size_t id = 0; id < syntax.nodes.size(); ++id) {
        const bool permuted = syntax.nodes[id].kind == Kind::permutation;
        const std::vector<NodeId>& sizes = permuted ? outline.length_axes[id] : outline.vertex_axes[id];
        if (outline.index_into[id] == axis || std::ranges::count(sizes, axis) > 0) return true;
    }
    return false;
}

std::vector<Axis> axes_of(const Syntax& syntax, const Outline& outline) {
    std::vector<Axis> axes;
    for (NodeId id = static_cast<NodeId>(syntax.nodes.size()) - 1; id >= 0; --id) {
        if (!is_axis(syntax.nodes[id])) continue;
        axes.push_back({id, {Links::merge}});
        if (is_linked(syntax, outline, id)) axes.back().links = {Links::merge, Links::cut, Links::keep};
    }
    std::stable_partition(axes.begin(), axes.end(), [&](const Axis& axis) {
        return syntax.nodes[axis.node].kind == Kind::repeat || syntax.counts_cases(axis.node);
    });
    return axes;
}

// In `int n; repeat q { int v in 1..n }`, n is the length of nothing, and still v is an index into it.
void find_label_counts(const Syntax& syntax, Outline& outline) {
    for (const NodeId id : outline.amounts) {
        const Node& node = syntax.nodes[id];
        if (node.is_real || node.widest.low < 0) continue;
        for (const NodeId field : fields_in(syntax, node.high)) {
            const Node& bound = syntax.nodes[field];
            if (outline.index_into[id] != absent || field >= id || !bound.is_scalar()) continue;
            const bool bounds_many = node.rank > 0 || bound.parent != node.parent;
            outline.index_into[id] =
                outline.index_into[field] == absent && bounds_many ? field : outline.index_into[field];
        }
    }
    std::set<NodeId> counts(outline.index_into.begin(), outline.index_into.end());
    for (const std::vector<NodeId>& fields : outline.vertex_axes) counts.insert(fields.begin(), fields.end());
    counts.erase(absent);
    outline.label_counts.assign(counts.begin(), counts.end());
}

}  // namespace

Outline::Outline(const Syntax& syntax) {
    for (NodeId id = 0; id < static_cast<NodeId>(syntax.nodes.size()); ++id) {
        const Node& node = syntax.nodes[id];
        length_axes.push_back(node.max_length == absent ? fields_in(syntax, node.length) : std::vector{id});
        row_axes.push_back(fields_in(syntax, node.rows));
        vertex_axes.push_back(fields_in(syntax, node.vertices));
        index_into.push_back(absent);
        if (!is_amount(node) || node.is_real || node.widest.low < 0) continue;
        for (const NodeId field : fields_in(syntax, node.high))
            if (index_into[id] == absent && field < id)
                index_into[id] = is_axis(syntax.nodes[field]) ? field : index_into[field];
    }
    axes = axes_of(syntax, *this);
    const auto where = [&](const auto& test) {
        std::vector<NodeId> nodes;
        for (NodeId id = 0; id < syntax.nodes[0].end; ++id)
            if (!syntax.nodes[id].hidden && test(syntax.nodes[id])) nodes.push_back(id);
        return nodes;
    };
    amounts = where(is_amount);
    numbers = where([](const Node& node) { return node.is_field() && node.kind != Kind::text; });
    letters = where([](const Node& node) { return !node.alphabet.empty(); });
    texts = where([](const Node& node) { return node.kind == Kind::text; });
    loops = where([](const Node& node) { return node.is_loop(); });
    eithers = where([](const Node& node) { return node.kind == Kind::either; });
    contents = letters;
    for (const NodeId id : numbers)
        if (!is_axis(syntax.nodes[id])) contents.push_back(id);
    find_label_counts(syntax, *this);
}

std::size_t least_extent(const Node& axis) {
    return std::max<std::int64_t>(axis.extent().low, 0);
}

std::size_t extent_of(const Input& input, NodeId axis, std::size_t occurrence) {
    const Column& column = input.columns[axis];
    if (occurrence >= column.occurrences()) return 0;
    if (!column.ends.empty()) return column.length(occurrence);
    const std::int64_t size = column.values[occurrence];
    return size < 0 || size > longest_axis ? 0 : size;
}

}  // namespace gauntlet::mutating
