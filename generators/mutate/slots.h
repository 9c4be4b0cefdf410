// Places in an input that hold values, whatever the spec calls them.
#pragma once

#include <span>
#include <vector>

#include "generators/input.h"
#include "generators/language/arithmetic.h"

namespace gauntlet::mutating {

using Numbers = std::vector<std::int64_t>;
using specs::magnitude;

// One value of a column, or several in a row.
struct Slot {
    NodeId node = absent;
    std::uint32_t index = 0;
    std::uint32_t count = 1;

    bool is_in(const Input& input) const { return index + count <= input.columns[node].values.size(); }
    std::int64_t in(const Input& input) const { return is_in(input) ? input.columns[node].values[index] : 0; }
    Values values(const Input& input) const {
        return Values(input.columns[node].values).subspan(index, count);
    }
    std::span<std::int64_t> values(Input& input) const {
        return std::span(input.columns[node].values).subspan(index, count);
    }
};

using Slots = std::vector<Slot>;

// One for each value.
Slots slots_of(const Input& input, const std::vector<NodeId>& nodes);

// Values that a program is likely to process together: one array, or one field over the repeats of a loop.
Slots groups_of(const InputSpec& spec, const Input& input, NodeId field);

// Where the values of a field within a loop start for each repeat of that loop, and where they end.
std::vector<std::size_t> starts_by_repeat(const Syntax& syntax, const Input& input, NodeId loop,
                                          NodeId field);

// One for each field: all its values.
Slots columns_of(const Input& input, const std::vector<NodeId>& nodes);

// What the spec asks of the values of a group.
struct Demand {
    std::size_t count = 0;
    Range range;
    bool distinct = false;
    Order order = Order::any;

    // Writes the numbers in that order, unless there are too few or too many.
    void fill(std::span<std::int64_t> values, Numbers numbers) const;
};

Demand demand_of(const InputSpec& spec, const Input& input, Slot group);

// The int, real and perm fields that have many values in this input.
std::vector<NodeId> value_fields(const InputSpec& spec, const Input& input);
constexpr std::size_t many_values = 32;

// The other numbers that are no sizes.
std::vector<NodeId> lone_fields(const InputSpec& spec, const Input& input);

// `size` with the sign of `value`.
inline Wide signed_like(Wide value, Wide size) {
    return value < 0 ? -size : size;
}

// The value nearest to zero that a field can have, or its first letter.
inline std::int64_t simplest_value(const Node& node) {
    if (node.kind == Kind::text) return static_cast<unsigned char>(node.alphabet[0]);
    if (node.kind != Kind::number) return node.base;
    return node.widest.nearest_to_zero();
}

// Rebuilding pulls these to whatever bound holds at their place.
constexpr std::int64_t at_top = INT64_MAX;
constexpr std::int64_t at_bottom = INT64_MIN;

inline void assign(Input& input, Slot slot, Wide value) {
    if (slot.is_in(input)) input.columns[slot.node].values[slot.index] = specs::clamped_64(value);
}

}  // namespace gauntlet::mutating
