// The places in an input where a killer can put its values, whatever the spec calls them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "generators/input.h"

namespace gauntlet::killers {

using Numbers = std::vector<std::int64_t>;

struct Demand {
    std::size_t count = 0;
    Range range;
    bool distinct = false;
};

// Values that a program is likely to process together: one array, or one field over the repeats of a loop.
struct Slot {
    std::span<std::int64_t> values;
    Demand demand;
    Order order = Order::any;

    // Puts them in the order that the spec demands, if it does.
    void fill(Numbers numbers) const;
};

std::vector<Slot> slots_of(const InputSpec& spec, Input& input, NodeId field);

// The int, real and perm fields that have many values in this input.
std::vector<NodeId> value_fields(const InputSpec& spec, const Input& input);

// The other numbers that are no sizes.
std::vector<NodeId> lone_fields(const InputSpec& spec, const Input& input);

// A tree or graph, or what looks like one: two neighbouring fields with one range, or rows of two.
struct EdgeField {
    NodeId from = absent;
    NodeId to = absent;  // absent if `from` holds both ends
    NodeId weight = absent;
};

struct EdgeSlot {
    std::span<std::int64_t> from;
    std::span<std::int64_t> to;
    std::size_t stride = 1;
    std::size_t count = 0;
    Range vertices;
    GraphRules rules;
    std::optional<Slot> weights;
};

std::vector<EdgeField> edge_fields(const InputSpec& spec, const Input& input);
std::vector<EdgeSlot> slots_of(const InputSpec& spec, Input& input, const EdgeField& field);

}  // namespace gauntlet::killers
