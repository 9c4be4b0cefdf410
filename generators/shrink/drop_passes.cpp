#include <algorithm>
#include <bit>

#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"

namespace gauntlet::shrinking {
namespace {

// One occurrence of an axis.
struct Stretch {
    const Axis* axis;
    std::size_t occurrence;

    std::size_t extent(const Shrinker& shrinker) const {
        return extent_of(shrinker.input(), axis->node, occurrence);
    }

    Selection without(const Input& input, std::size_t first, std::size_t count, Links links) const {
        return {axis->node, occurrence, all_but(extent_of(input, axis->node, occurrence), first, count),
                links};
    }
};

template <class Visit>
void for_each_stretch(Shrinker& shrinker, const Visit& visit) {
    for (const Axis& axis : shrinker.outline().axes) {
        shrinker.refresh();
        for (std::size_t at = 0; at < shrinker.input().columns[axis.node].occurrences(); ++at) {
            if (shrinker.tired()) break;
            if (extent_of(shrinker.input(), axis.node, at) > 0) visit(Stretch{&axis, at});
        }
    }
}

Candidate dropped(const Shrinker& shrinker, const Input& base, Stretch stretch, std::size_t first,
                  std::size_t count, Links links = Links::merge) {
    return shrinker.rebuilt(base, {{stretch.without(base, first, count, links)}});
}

// Drops `length` positions at every multiple of `step`, in each way that links can go.
void drop_windows(Shrinker& shrinker, Stretch stretch, std::size_t length, std::size_t step) {
    const std::vector<Links>& links = stretch.axis->links;
    shrinker.sweep([&] { return (stretch.extent(shrinker) + step - 1) / step * links.size(); },
                   [&](std::size_t at) {
                       return dropped(shrinker, shrinker.input(), stretch, at / links.size() * step, length,
                                      links[at % links.size()]);
                   });
}

// Two positions of one stretch, or one of each of two.
void drop_two(Shrinker& shrinker, Stretch one, Stretch other) {
    const bool same_axis = one.axis == other.axis;
    const bool same = same_axis && one.occurrence == other.occurrence;
    const auto count = [&] { return one.extent(shrinker) * other.extent(shrinker); };
    shrinker.sweep(count, [&](std::size_t at) -> Candidate {
        const std::size_t first = at / other.extent(shrinker);
        const std::size_t second = at % other.extent(shrinker);
        const Input& input = shrinker.input();
        if (!same_axis)
            return shrinker.rebuilt(input, {{one.without(input, first, 1, Links::merge),
                                             other.without(input, second, 1, Links::merge)}});
        if (same && second <= first) return std::nullopt;
        const Links links = one.axis->links.size() > 1 ? Links::cut : Links::merge;
        const Candidate half = dropped(shrinker, input, other, second, 1, links);
        return half ? dropped(shrinker, *half, one, first, 1, links) : std::nullopt;
    });
}

struct Amendment {
    Slots slots;
    Wide value = 0;
};

// Ways to make up in `after` for the values that it lacks: a neighbour takes them over, a parameter
// goes down with them, or all that are left go to a bound.
std::vector<Amendment> amendments(const Shrinker& shrinker, const Input& after) {
    std::vector<Amendment> ways(1);  // the first changes nothing
    std::vector<Wide> losses{1};
    for (const NodeId node : shrinker.outline().amounts) {
        const std::vector<std::int64_t>& left = after.columns[node].values;
        if (left.size() == shrinker.values(node).size()) continue;
        Wide sum = 0;
        std::int64_t bits = 0;
        for (const std::int64_t value : shrinker.values(node)) sum += value, bits ^= value;
        for (const std::int64_t value : left) sum -= value, bits ^= value;
        losses.push_back(sum);
        const Slots slots = slots_of(after, {node});
        ways.push_back({slots, at_top});
        ways.push_back({slots, at_bottom});
        for (const Slot slot : slots) ways.push_back({{slot}, slot.in(after) + sum});
        if (slots.empty()) continue;
        ways.push_back({{slots[0]}, left[0] ^ bits});
        if (sum == bits) ways.push_back({{slots[0]}, left[0] * sum});
    }
    for (const NodeId node : shrinker.outline().amounts) {
        if (after.columns[node].values.size() != 1) continue;
        const Slot parameter{node, 0};
        for (const Wide loss : losses) ways.push_back({{parameter}, parameter.in(after)-loss});
    }
    return ways;
}

bool drop_one_and_make_up(Shrinker& shrinker, Stretch stretch, std::size_t position) {
    const Candidate after = dropped(shrinker, shrinker.input(), stretch, position, 1);
    if (!after) return false;
    const std::vector<Amendment> ways = amendments(shrinker, *after);
    const auto amended = [&](std::size_t at) {
        return filled(shrinker, *after, ways[at].slots, ways[at].value);
    };
    return shrinker.first_simpler(ways.size(), amended).has_value();
}

}  // namespace

void trim_ends(Shrinker& shrinker) {
    for_each_stretch(shrinker, [&](Stretch stretch) {
        for (const bool from_end : {true, false}) {
            const SpecimenPtr base = shrinker.current();
            const std::size_t extent = stretch.extent(shrinker);
            shrinker.least(least_extent(shrinker.node(stretch.axis->node)), extent, [&](Wide left) {
                return dropped(shrinker, base->input, stretch, from_end ? left : 0, extent - left);
            });
        }
    });
}

void drop_chunks(Shrinker& shrinker) {
    for_each_stretch(shrinker, [&](Stretch stretch) {
        const auto half = [&] {
            return std::bit_floor(std::max<std::size_t>(stretch.extent(shrinker) / 2, 1));
        };
        for (std::size_t length = half(); length > 0; length = std::min(length / 2, half()))
            drop_windows(shrinker, stretch, length, length);
    });
}

void drop_runs(Shrinker& shrinker) {
    for_each_stretch(shrinker, [&](Stretch stretch) {
        for (std::size_t length = 2; length < stretch.extent(shrinker) && !shrinker.tired(); ++length)
            drop_windows(shrinker, stretch, length, 1);
    });
}

void drop_pairs(Shrinker& shrinker) {
    const std::vector<Axis>& axes = shrinker.outline().axes;
    for_each_stretch(shrinker, [&](Stretch stretch) {
        // An axis's partner is the same occurrence of another (in the same case), or its own next one.
        for (const Axis* axis = stretch.axis; axis != axes.data() + axes.size(); ++axis)
            drop_two(shrinker, stretch, {axis, stretch.occurrence});
        drop_two(shrinker, stretch, {stretch.axis, stretch.occurrence + 1});
    });
}

void drop_and_make_up(Shrinker& shrinker) {
    if (shrinker.outline().amounts.empty()) return;
    for_each_stretch(shrinker, [&](Stretch stretch) {
        const std::size_t least = least_extent(shrinker.node(stretch.axis->node));
        for (std::size_t at = 0; at < stretch.extent(shrinker) && least < stretch.extent(shrinker);) {
            if (shrinker.tired()) return;
            if (!drop_one_and_make_up(shrinker, stretch, at)) ++at;
        }
    });
}

// An overflow needs the fewest values when all are at a bound, so this goes uphill first.
void drop_at_extremes(Shrinker& shrinker) {
    for (const std::vector<NodeId>& nodes : groups_of_amounts(shrinker)) {
        for (const std::int64_t bound : {at_top, at_bottom}) {
            shrinker.detour(
                [&] {
                    return filled(shrinker, shrinker.input(), columns_of(shrinker.input(), nodes), bound);
                },
                [&] {
                    trim_ends(shrinker);
                    drop_chunks(shrinker);
                });
        }
    }
}

}  // namespace gauntlet::shrinking
