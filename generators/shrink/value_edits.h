// Candidates that differ from an input in some values.
#pragma once

#include "generators/shrink/shrinker.h"

namespace gauntlet::shrinking {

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
