#include "generators/mutate/slots.h"

#include <algorithm>
#include <numeric>

#include "generators/analysis/analysis.h"
#include "generators/draw/repair.h"
#include "generators/language/expressions.h"

namespace gauntlet::mutating {
namespace {

using Cuts = std::vector<std::size_t>;

// From places among the occurrences of `level` to places among the values of `field`.
Cuts cuts_below(const Syntax& syntax, const Input& input, NodeId level, NodeId field, Cuts cuts) {
    for (NodeId id = level;;) {
        const Node& node = syntax.nodes[id];
        const Column& column = input.columns[id];
        if (node.rank > 0 || node.kind == Kind::repeat) {
            for (std::size_t& cut : cuts)
                cut = column.start(cut) / (node.kind == Kind::edges && id != field ? 2 : 1);
        }
        if (id == field) return cuts;
        const auto child = std::ranges::find_if(
            node.children, [&](NodeId next) { return next == field || syntax.contains(next, field); });
        if (node.kind == Kind::either) {
            Cuts taken = {0};
            for (const std::int64_t branch : column.values)
                taken.push_back(taken.back() + (branch == child - node.children.begin() ? 1 : 0));
            for (std::size_t& cut : cuts) cut = taken[cut];
        }
        id = *child;
    }
}

// The innermost array or loop that holds many values at a time.
Cuts cuts_of(const InputSpec& spec, const Input& input, NodeId field) {
    const Syntax& syntax = spec.syntax();
    const std::size_t total = input.columns[field].values.size();
    for (NodeId level = field; level != 0; level = syntax.nodes[level].parent) {
        const Node& node = syntax.nodes[level];
        if (node.rank == 0 && !node.is_loop()) continue;
        const std::size_t occurrences = input.columns[level].occurrences();
        if (total < many_values * occurrences && node.kind != Kind::edges) continue;
        Cuts cuts(occurrences + 1);
        std::iota(cuts.begin(), cuts.end(), 0);
        return cuts_below(syntax, input, level, field, std::move(cuts));
    }
    return {0, total};
}

// Where a bound depends on other fields, the values that are there tell how far it goes.
Range range_of(const Syntax& syntax, const Node& node, std::span<const std::int64_t> values) {
    const auto [least, most] = std::ranges::minmax(values);
    return {specs::constant(syntax, node.low) ? node.widest.low : least,
            specs::constant(syntax, node.high) ? node.widest.high : most};
}

bool is_free_number(const Node& node) {
    return (node.kind == Kind::number || node.kind == Kind::permutation) && !node.hidden && !node.is_size &&
           node.choices.empty();
}

}  // namespace

Slots slots_of(const Input& input, const std::vector<NodeId>& nodes) {
    Slots slots;
    for (const NodeId node : nodes)
        for (std::uint32_t at = 0; at < input.columns[node].values.size(); ++at) slots.push_back({node, at});
    return slots;
}

Slots groups_of(const InputSpec& spec, const Input& input, NodeId field) {
    Slots groups;
    std::uint32_t start = 0;
    for (const std::uint32_t end : cuts_of(spec, input, field)) {
        if (end > start) groups.push_back({field, start, end - start});
        start = end;
    }
    return groups;
}

std::vector<std::size_t> starts_by_repeat(const Syntax& syntax, const Input& input, NodeId loop,
                                          NodeId field) {
    NodeId child = field;
    while (syntax.nodes[child].parent != loop) child = syntax.nodes[child].parent;
    Cuts cuts(input.columns[child].occurrences() + 1);
    std::iota(cuts.begin(), cuts.end(), 0);
    return cuts_below(syntax, input, child, field, std::move(cuts));
}

Slots columns_of(const Input& input, const std::vector<NodeId>& nodes) {
    Slots slots;
    for (const NodeId node : nodes)
        slots.push_back({node, 0, static_cast<std::uint32_t>(input.columns[node].values.size())});
    return slots;
}

void Demand::fill(std::span<std::int64_t> values, Numbers numbers) const {
    specs::restore_order(order, numbers);
    if (numbers.size() == values.size()) std::ranges::copy(numbers, values.begin());
}

Demand demand_of(const InputSpec& spec, const Input& input, Slot group) {
    const Syntax& syntax = spec.syntax();
    const Node& node = syntax.nodes[group.node];
    const NodeId across = spec.analysis().nodes[group.node].across;
    const Node& rules = across != absent && node.is_scalar() ? syntax.nodes[across] : node;
    const bool distinct = rules.all_differ() || node.kind == Kind::permutation;
    const Range range = range_of(syntax, node, group.values(input));
    return {group.count, range, distinct && range.width() >= group.count, rules.order};
}

std::vector<NodeId> value_fields(const InputSpec& spec, const Input& input) {
    std::vector<NodeId> fields;
    for (NodeId id = 1; id < spec.syntax().nodes[0].end; ++id) {
        const Node& node = spec.syntax().nodes[id];
        if (is_free_number(node) && input.columns[id].values.size() >= (node.rank > 0 ? 2 : many_values))
            fields.push_back(id);
    }
    return fields;
}

std::vector<NodeId> lone_fields(const InputSpec& spec, const Input& input) {
    std::vector<NodeId> fields;
    for (NodeId id = 1; id < spec.syntax().nodes[0].end; ++id) {
        const Node& node = spec.syntax().nodes[id];
        const Node& parent = spec.syntax().nodes[node.parent];
        const std::size_t count = input.columns[id].values.size();
        if (is_free_number(node) && node.is_scalar() && count > 0 && (count < many_values || parent.is_cases))
            fields.push_back(id);
    }
    return fields;
}

}  // namespace gauntlet::mutating
