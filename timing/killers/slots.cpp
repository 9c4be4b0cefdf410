#include "timing/killers/slots.h"

#include <algorithm>
#include <numeric>

#include "generators/analysis/analysis.h"
#include "generators/language/expressions.h"
#include "generators/spec_limits.h"

namespace gauntlet::killers {
namespace {

constexpr std::size_t many = 32;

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
        if (total < many * occurrences && node.kind != Kind::edges) continue;
        Cuts cuts(occurrences + 1);
        std::iota(cuts.begin(), cuts.end(), 0);
        return cuts_below(syntax, input, level, field, std::move(cuts));
    }
    return {0, total};
}

bool is_constant(const Syntax& syntax, ExprId bound) {
    return bound != absent && specs::constant(syntax, bound);
}

// Where a bound depends on other fields, the values that are there tell how far it goes.
Range range_of(const Syntax& syntax, const Node& node, std::span<const std::int64_t> values) {
    const auto [least, most] = std::ranges::minmax(values);
    return {is_constant(syntax, node.low) ? node.widest.low : least,
            is_constant(syntax, node.high) ? node.widest.high : most};
}

bool is_free_number(const Node& node) {
    return (node.kind == Kind::number || node.kind == Kind::permutation) && !node.hidden && !node.is_size &&
           node.choices.empty();
}

bool look_like_ends(const Node& first, const Node& second) {
    const auto is_near = [](Wide a, Wide b) { return a - b <= 1 && b - a <= 1; };
    return first.parent == second.parent && first.rank == second.rank && first.kind == Kind::number &&
           second.kind == Kind::number && is_near(first.widest.low, second.widest.low) &&
           is_near(first.widest.high, second.widest.high);
}

}  // namespace

void Slot::fill(Numbers numbers) const {
    if (order != Order::any) std::ranges::sort(numbers);
    if (order == Order::decreasing || order == Order::nonincreasing) std::ranges::reverse(numbers);
    if (numbers.size() == values.size()) std::ranges::copy(numbers, values.begin());
}

std::vector<Slot> slots_of(const InputSpec& spec, Input& input, NodeId field) {
    const Syntax& syntax = spec.syntax();
    const Node& node = syntax.nodes[field];
    const NodeId across = spec.analysis().nodes[field].across;
    const Node& rules = across != absent && node.is_scalar() ? syntax.nodes[across] : node;
    const bool distinct = rules.distinct || rules.order == Order::increasing ||
                          rules.order == Order::decreasing || node.kind == Kind::permutation;
    const Cuts cuts = cuts_of(spec, input, field);
    std::vector<Slot> slots;
    for (std::size_t at = 1; at < cuts.size(); ++at) {
        const auto values =
            std::span(input.columns[field].values).subspan(cuts[at - 1], cuts[at] - cuts[at - 1]);
        if (values.empty()) continue;
        const Range range = range_of(syntax, node, values);
        slots.push_back(
            {values, {values.size(), range, distinct && range.width() >= values.size()}, rules.order});
    }
    return slots;
}

std::vector<NodeId> value_fields(const InputSpec& spec, const Input& input) {
    std::vector<NodeId> fields;
    for (NodeId id = 1; id < spec.syntax().nodes[0].end; ++id) {
        const Node& node = spec.syntax().nodes[id];
        if (is_free_number(node) && input.columns[id].values.size() >= (node.rank > 0 ? 2 : many))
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
        if (is_free_number(node) && node.is_scalar() && count > 0 && (count < many || parent.is_cases))
            fields.push_back(id);
    }
    return fields;
}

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
        } else if (!is_value(id) || node.widest.width() < many || node.widest.width() > spec_limits::length) {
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

std::vector<EdgeSlot> slots_of(const InputSpec& spec, Input& input, const EdgeField& field) {
    const auto slots_if_any = [&](NodeId id) {
        return id == absent ? std::vector<Slot>() : slots_of(spec, input, id);
    };
    const std::vector<Slot> from = slots_if_any(field.from);
    const std::vector<Slot> to = slots_if_any(field.to);
    const std::vector<Slot> weights = slots_if_any(field.weight);
    const Node& node = spec.syntax().nodes[field.from];
    std::vector<EdgeSlot> slots;
    for (std::size_t at = 0; at < from.size(); ++at) {
        EdgeSlot slot{from[at].values,
                      from[at].values.subspan(1),
                      2,
                      from[at].values.size() / 2,
                      from[at].demand.range,
                      node.kind == Kind::edges ? node.graph : GraphRules{.directed = true}};
        if (field.to != absent) {
            if (to.size() != from.size() || to[at].values.size() != slot.from.size()) continue;
            slot.to = to[at].values;
            slot.stride = 1;
            slot.count = slot.to.size();
            slot.vertices.high = std::max(slot.vertices.high, to[at].demand.range.high);
        }
        if (weights.size() == from.size() && weights[at].values.size() == slot.count)
            slot.weights = weights[at];
        if (slot.vertices.width() > 1) slots.push_back(slot);
    }
    return slots;
}

}  // namespace gauntlet::killers
