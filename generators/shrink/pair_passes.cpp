#include <algorithm>
#include <numeric>

#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"

namespace gauntlet::shrinking {
namespace {

using Sizes = std::pair<Wide, Wide>;  // two distances from zero

struct Pair {
    Slot first;
    Slot second;

    Sizes sizes(const Input& input) const {
        return {magnitude(first.in(input)), magnitude(second.in(input))};
    }

    Candidate with(const Shrinker& shrinker, Input base, Sizes sizes) const {
        assign(base, first, signed_like(first.in(base), sizes.first));
        assign(base, second, signed_like(second.in(base), sizes.second));
        return shrinker.rebuilt(base);
    }
};

bool can_go_lower(const Shrinker& shrinker, Slot slot) {
    return slot.is_in(shrinker.input()) &&
           slot.in(shrinker.input()) != simplest_value(shrinker.node(slot.node));
}

// Visits each value that can go lower with each other one, near ones first.
template <class Visit>
void for_each_pair(Shrinker& shrinker, const Visit& visit) {
    shrinker.refresh();
    const Slots slots = slots_of(shrinker.input(), shrinker.outline().amounts);
    std::vector<std::size_t> high;
    for (std::size_t at = 0; at < slots.size(); ++at)
        if (can_go_lower(shrinker, slots[at])) high.push_back(at);
    for (std::size_t gap = 1; gap < slots.size(); ++gap) {
        const std::size_t considered = shrinker.trials().considered();
        for (const std::size_t at : high) {
            if (shrinker.tired()) return;
            if (can_go_lower(shrinker, slots[at])) visit(Pair{slots[at], slots[(at + gap) % slots.size()]});
        }
        if (shrinker.trials().considered() == considered && slots.size() > 100) return;
    }
}

// The largest value with as many characters.
Wide nines(Wide size) {
    Wide power = 10;
    while (power <= size) power *= 10;
    return power - 1;
}

void try_sizes(Shrinker& shrinker, Pair pair, const std::vector<Sizes>& choices) {
    shrinker.first_simpler(
        choices.size(), [&](std::size_t at) { return pair.with(shrinker, shrinker.input(), choices[at]); });
}

void lower_both(Shrinker& shrinker, Pair pair) {
    const SpecimenPtr base = shrinker.current();
    const Sizes sizes = pair.sizes(base->input);
    const Wide floor = magnitude(simplest_value(shrinker.node(pair.first.node)));
    if (sizes.first > sizes.second) return;
    const auto shifted = [&](Wide to) {
        return pair.with(shrinker, base->input, {to, sizes.second - sizes.first + to});
    };
    shrinker.least(floor, sizes.first, shifted, true);

    const auto [first, second] = pair.sizes(shrinker.input());
    const Wide common = std::gcd(static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(second));
    std::vector<Sizes> choices;
    for (const Wide divisor : {common, Wide{10}, Wide{3}, Wide{2}})
        if (divisor > 1 && divisor <= first) choices.emplace_back(first / divisor, second / divisor);
    try_sizes(shrinker, pair, choices);
}

// Keeps the sum or the product, while the first gets shorter or the second as full as it can be.
void move_weight(Shrinker& shrinker, Pair pair) {
    const auto [from, to] = pair.sizes(shrinker.input());
    const Range widest = shrinker.node(pair.second.node).widest;
    const Wide bound = magnitude(pair.second.in(shrinker.input()) < 0 ? widest.low : widest.high);
    const Wide floor = magnitude(simplest_value(shrinker.node(pair.first.node)));
    std::vector<Wide> rests{floor, from + to - bound, from + to - nines(to)};
    if (from > 9) rests.push_back(nines(from) / 10);
    std::vector<Sizes> choices;
    for (const Wide rest : rests) {
        if (rest < floor || rest >= from) continue;
        choices.emplace_back(rest, from + to - rest);
        if (rest > 0 && to > 0) choices.emplace_back(rest, (from * to + rest - 1) / rest);
    }
    try_sizes(shrinker, pair, choices);
}

}  // namespace

void lower_pairs(Shrinker& shrinker) {
    for_each_pair(shrinker, [&](Pair pair) { lower_both(shrinker, pair); });
    for_each_pair(shrinker, [&](Pair pair) { move_weight(shrinker, pair); });
}

// One value loses a digit, while all others grow as far as they can without gaining one.
void trade_digits(Shrinker& shrinker) {
    for (const NodeId node : shrinker.outline().amounts) {
        shrinker.refresh();
        const Slots others = slots_of(shrinker.input(), {node});
        shrinker.sweep([&] { return others.size(); },
                       [&](std::size_t at) -> Candidate {
                           const Wide value = others[at].in(shrinker.input());
                           if (magnitude(value) < 10) return std::nullopt;
                           Input traded = shrinker.input();
                           for (const Slot slot : others)
                               assign(traded, slot,
                                      signed_like(slot.in(traded), nines(magnitude(slot.in(traded)))));
                           assign(traded, others[at], signed_like(value, nines(magnitude(value)) / 10));
                           return shrinker.rebuilt(traded);
                       });
    }
}

}  // namespace gauntlet::shrinking
