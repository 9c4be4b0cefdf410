// Of sizes that compete, the first would take all that their bound allows. So it leaves some to later ones.
#include <algorithm>

#include "generators/draw/drawer.h"

namespace gauntlet::specs {
namespace {

// The greatest value that passes, or `low` if none does. All below one that passes must pass too.
template <class Test>
std::int64_t greatest_passing(std::int64_t low, std::int64_t high, Test passes) {
    if (high <= low || passes(high)) return high;
    while (Wide{high} - low > 1) {
        const auto middle = static_cast<std::int64_t>((Wide{low} + high) / 2);
        (passes(middle) ? low : high) = middle;
    }
    return low;
}

}  // namespace

bool Drawer::yields_to_favoured(NodeId id) const {
    return std::ranges::binary_search(facts(id).later_rivals, plan_.favoured);
}

// What a field could be by itself, within the scale.
Range Drawer::reach_of(NodeId id) const {
    const Node& field = node(id);
    if (field.is_scalar() && !field.is_size) return modest(id, field.widest);
    const Range widest = field.extent();
    return {widest.low, std::max(widest.low, std::min(widest.high, clamped_64(longest())))};
}

// `soft`, less the values at its top that would crowd the later rivals which the plan looks after.
Range Drawer::leave_to_rivals(NodeId id, Range soft) {
    if (tries_ > 0 || soft.low == soft.high) return soft;
    const Conditions ahead = facts(id).ahead;
    if (plan_.balances) {
        soft.high = greatest_passing(soft.low, soft.high, [&](std::int64_t value) {
            outlook_.stand_at(id);
            outlook_.suppose_value(id) = {value, soft.high};
            for (const NodeId rival : facts(id).later_rivals)
                outlook_.claim(rival, std::min(value, reach_of(rival).high));
            return outlook_.blocked(ahead) == nullptr;
        });
    } else if (yields_to_favoured(id)) {
        Wide most = soft.high;
        const Range reach = reach_of(plan_.favoured);
        greatest_passing(reach.low, reach.high, [&](std::int64_t claimed) {
            outlook_.stand_at(id);
            outlook_.claim(plan_.favoured, claimed);
            const auto found = outlook_.search(ahead, outlook_.suppose_value(id), soft.high, soft.low);
            most = found.value_or(most);
            return found.has_value();
        });
        soft.high = clamped_64(most);
    }
    return soft;
}

}  // namespace gauntlet::specs
