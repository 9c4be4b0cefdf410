// Naming single values of an input, and changing some of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/language/arithmetic.h"
#include "generators/shrink/shrinker.h"

namespace gauntlet::shrinking {

struct Slot {
    NodeId node = absent;
    std::uint32_t index = 0;  // in the node's column

    bool is_in(const Input& input) const { return index < input.columns[node].values.size(); }
    std::int64_t in(const Input& input) const { return is_in(input) ? input.columns[node].values[index] : 0; }
};

using Slots = std::vector<Slot>;

inline Slots slots_of(const Input& input, const std::vector<NodeId>& nodes) {
    Slots slots;
    for (const NodeId node : nodes)
        for (std::uint32_t at = 0; at < input.columns[node].values.size(); ++at) slots.push_back({node, at});
    return slots;
}

using specs::magnitude;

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

// `base` with each of the slots' values passed through `map`, and rebuilt.
template <class Map>
Candidate mapped(const Shrinker& shrinker, Input base, const Slots& slots, const Map& map) {
    for (const Slot slot : slots) assign(base, slot, map(Wide{slot.in(base)}));
    return shrinker.rebuilt(base);
}

inline Candidate filled(const Shrinker& shrinker, const Input& base, const Slots& slots, Wide value) {
    return mapped(shrinker, base, slots, [&](Wide) { return value; });
}

}  // namespace gauntlet::shrinking
