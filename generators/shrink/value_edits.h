// Candidates that differ from an input in some values.
#pragma once

#include "generators/shrink/shrinker.h"

namespace gauntlet::shrinking {

// All the amounts together, and then each by itself.
inline std::vector<std::vector<NodeId>> groups_of_amounts(const Shrinker& shrinker) {
    const std::vector<NodeId>& amounts = shrinker.outline().amounts;
    std::vector<std::vector<NodeId>> groups{amounts};
    if (amounts.size() > 1)
        for (const NodeId node : amounts) groups.push_back({node});
    return groups;
}

// `base` with each of the slots' values passed through `map`, and rebuilt.
template <class Map>
Candidate mapped(const Shrinker& shrinker, Input base, const Slots& slots, const Map& map) {
    for (const Slot slot : slots)
        for (std::int64_t& value : slot.is_in(base) ? slot.values(base) : std::span<std::int64_t>())
            value = specs::clamped_64(map(Wide{value}));
    return shrinker.rebuilt(base);
}

inline Candidate filled(const Shrinker& shrinker, const Input& base, const Slots& slots, Wide value) {
    return mapped(shrinker, base, slots, [&](Wide) { return value; });
}

}  // namespace gauntlet::shrinking
