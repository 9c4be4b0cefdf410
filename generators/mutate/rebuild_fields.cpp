#include <algorithm>

#include "generators/draw/repair.h"
#include "generators/geometry/figure.h"
#include "generators/language/arithmetic.h"
#include "generators/language/word_pattern.h"
#include "generators/mutate/links.h"
#include "generators/mutate/mend.h"
#include "generators/mutate/rebuilder.h"

namespace gauntlet::mutating {

Range Rebuilder::range_of(const Node& node) {
    const auto bound = [&](ExprId expr, std::int64_t widest) {
        return static_cast<std::int64_t>(
            std::max<Wide>(node.widest.low, std::min<Wide>(value_or(expr, widest), node.widest.high)));
    };
    return {bound(node.low, node.widest.low), bound(node.high, node.widest.high)};
}

std::int64_t Rebuilder::fitted(NodeId id, Range range, std::int64_t value) {
    const Node& node = syntax.nodes[id];
    const Renumbering* indices = active(outline_.index_into[id]);
    if (indices != nullptr && indices->selection().links != Links::keep) {
        const int base = node.widest.low == 0 ? 0 : 1;
        value = indices->label(value - base) + base;
    }
    value = std::max(range.low, std::min(value, range.high));
    if (node.sieve != Sieve::any && !range.empty())
        value = specs::passing_near(node.sieve, value, range).value_or(value);
    if (node.choices.empty()) return value;
    const auto distance = [&](ExprId choice) { return specs::magnitude(value_or(choice, value) - value); };
    return static_cast<std::int64_t>(value_or(std::ranges::min(node.choices, {}, distance), value));
}

// Whether a value that its bag no longer has gives way to one that it has. Not where what added it was
// dropped.
bool Rebuilder::takes_held(const Node& node, std::size_t old) {
    return syntax.draws_from_bag(node) && (old == fresh || change_.selections.empty()) &&
           bag(tally_of(node.pool)).size > 0;
}

void Rebuilder::scalar(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    const std::vector<std::int64_t>& before = source_.columns[id].values;
    std::int64_t value = old < before.size() ? before[old] : inherited(node.name);
    const Range range = range_of(node);
    if (const Renumbering* selected = active(id))
        value = static_cast<std::int64_t>(selected->new_extent());
    else
        value = takes_held(node, old) ? bag(tally_of(node.pool)).held_near(value) : fitted(id, range, value);
    result_.columns[id].values.push_back(value);
    pass(id);
    if (Range bounds; has_stores_) insist(room_ >= 0 && bounds_of(id, bounds) && check_scalar(id, bounds));
}

std::int64_t Rebuilder::inherited(const std::string& name) const {
    for (const auto& [field, value] : left_branch_)
        if (syntax.nodes[field].name == name) return value;
    return 0;
}

Values Rebuilder::old_values(NodeId id, std::size_t old) const {
    return old == fresh ? Values{} : source_.columns[id].at(old);
}

void Rebuilder::close(NodeId id) {
    Column& column = result_.columns[id];
    column.ends.push_back(column.values.size());
    pass(id);
}

void Rebuilder::copy_cells(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    Column& column = result_.columns[id];
    const Values values = old_values(id, old);
    Sources rows{1, 1};
    if (node.rank == 2) {
        rows.old_length = old == fresh ? 0 : source_.columns[id].rows[old];
        rows.length = granted(value_or(node.rows, rows.old_length));
        rows.renumbering = active_among(outline_.row_axes[id]);
        column.rows.push_back(rows.length);
    }
    const Sources cells = sources_along(id, values.size() / std::max<std::size_t>(rows.old_length, 1));
    if (rows.length > 1) granted(Wide{cells.length} * (rows.length - 1));
    const std::int64_t filler = node.alphabet.empty() ? 0 : static_cast<unsigned char>(node.alphabet[0]);
    for (std::size_t row = 0; row < rows.length && room_ >= 0; ++row) {
        const std::size_t start = rows[row] * cells.old_length;
        for (std::size_t cell = 0; cell < cells.length; ++cell)
            column.values.push_back(values.empty() ? filler : values[start + cells[cell]]);
    }
}

void Rebuilder::word(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    Values letters = old_values(id, old);
    if (takes_held(node, old)) letters = item(bag(tally_of(node.pool)).held_near(specs::key_of(letters)));
    if (syntax.draws_from_bag(node)) insist(times_seen(tally_of(node.pool), specs::key_of(letters)) > 0);
    std::vector<std::int64_t>& values = result_.columns[id].values;
    values.insert(values.end(), letters.begin(), letters.end());
    if (old == fresh && !node.words.empty())
        std::ranges::copy(specs::as_letters(node.words[0]), std::back_inserter(values));
    close(id);
}

void Rebuilder::mend_numbers(NodeId id, std::span<std::int64_t> values) {
    const Range range = range_of(node(id));
    for (std::int64_t& value : values) value = fitted(id, range, value);
    mend_order(node(id), range, values);
    if (node(id).all_differ() && !range.empty()) specs::sift(node(id).sieve, range, true, values);
    if (!node(id).figure.points || room_ < 0) return;

    const specs::Points points = specs::mended_figure(specs::points_of(values), node(id).figure, range);
    Column& column = result_.columns[id];
    column.values.resize(column.values.size() - values.size());
    specs::append_points(points, column.values);
    has_lost_items_ = has_lost_items_ || column.rows.back() != points.size();
    column.rows.back() = points.size();
}

void Rebuilder::sequence(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    if (node.kind == Kind::text && node.alphabet.empty()) return word(id, old);
    Column& column = result_.columns[id];
    const std::size_t first = column.values.size();
    copy_cells(id, old);
    const std::span<std::int64_t> copied = std::span(column.values).subspan(first);
    if (node.symmetric) specs::mirror_upper_half(column.rows.back(), copied);
    if (node.balanced) mend_brackets(node.alphabet, copied);
    if (node.kind == Kind::permutation) permutation(id, old_values(id, old), copied);
    if (node.kind == Kind::number) mend_numbers(id, copied);
    if (node.pattern) {
        const std::vector<std::int64_t> letters = specs::fitted_to_pattern(*node.pattern, copied);
        column.values.resize(first);
        column.values.insert(column.values.end(), letters.begin(), letters.end());
    }
    close(id);
}

void Rebuilder::permutation(NodeId id, Values old, std::span<std::int64_t> copied) {
    const int base = syntax.nodes[id].base;
    const Renumbering* positions = active_among(outline_.length_axes[id]);
    if (positions != nullptr && positions->selection().links == Links::merge &&
        positions->extent() == old.size() && positions->new_extent() == copied.size())
        std::ranges::copy(spliced_cycles(old, base, *positions), copied.begin());
    mend_permutation(base, copied);
}

Renumbering* Rebuilder::active_vertices(NodeId id, Wide vertices) {
    Renumbering* renumbering = active_among(outline_.vertex_axes[id]);
    return renumbering != nullptr && renumbering->new_extent() == vertices ? renumbering : nullptr;
}

void Rebuilder::parents(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    const Values before = old_values(id, old);
    const Wide vertices = value_or(node.vertices, before.size() + 1);
    Renumbering* renumbering = active_vertices(id, vertices);
    std::vector<std::int64_t> after = renumbering != nullptr
                                          ? renumbered_parents(before, node.base, *renumbering)
                                          : std::vector(before.begin(), before.end());
    after.resize(granted(vertices - 1));
    for (std::size_t at = 0; at < after.size(); ++at) {
        const auto last = static_cast<std::int64_t>(node.unordered ? after.size() : at);
        result_.columns[id].values.push_back(
            std::clamp<std::int64_t>(after[at], node.base, node.base + last));
    }
    close(id);
}

void Rebuilder::edges(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    const Values ends = old_values(id, old);
    const Wide vertices = std::min<Wide>(value_or(node.vertices, INT64_MAX), INT64_MAX - 1);
    Renumbering* renumbering = active_vertices(id, vertices);
    Sources sources = sources_along(id, ends.size() / 2);
    const std::size_t wanted = sources.length;
    if (renumbering != nullptr && (sources.renumbering == nullptr || sources.renumbering == renumbering))
        sources = {sources.old_length, sources.old_length};

    std::vector<Edge> list;
    list.reserve(sources.length);
    for (std::size_t at = 0; at < sources.length && !ends.empty(); ++at) {
        const auto vertex = [&](std::size_t end) {
            return std::max<std::int64_t>(ends[2 * sources[at] + end], node.base) - node.base;
        };
        list.push_back({vertex(0), vertex(1), sources[at]});
    }
    if (renumbering != nullptr) renumber_edges(node.graph, *renumbering, list);
    if (renumbering != nullptr && node.graph.connected && !node.graph.tree)
        connect_parts(renumbering->new_extent(), list);
    if (renumbering == nullptr || !recounted(id, list.size())) list.resize(wanted);

    std::int64_t number = 0;
    for (Edge edge : list) {
        if (node.graph.ordered && edge.from > edge.to) std::swap(edge.from, edge.to);
        enter(id, ++number);
        for (const std::int64_t vertex : {edge.from, edge.to})
            result_.columns[id].values.push_back(node.base + std::min<Wide>(vertex, vertices - 1));
        visit_children(node, ends.empty() ? fresh : source_.columns[id].start(old) / 2 + edge.source);
    }
    mend_across(id, list.size());
    close(id);
}

bool Rebuilder::recounted(NodeId id, std::size_t edge_count) {
    const Expr& count = syntax.exprs[syntax.nodes[id].length];
    if (count.op != Op::field || std::ranges::count(outline_.vertex_axes[id], count.node) > 0) return false;
    result_.columns[count.node].values.back() = static_cast<std::int64_t>(edge_count);
    return true;
}

}  // namespace gauntlet::mutating
