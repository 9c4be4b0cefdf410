#include "generators/mutate/mutator.h"

#include <algorithm>

#include "generators/edit.h"
#include "generators/mutate/rebuilder.h"

namespace gauntlet::mutating {
namespace {

enum class Move : std::uint8_t { drop, repeat, swap };

std::optional<Input> with_positions(const Mutator& mutator, const Input& base, Move move, Rng& rng) {
    const std::vector<Axis>& axes = mutator.outline().axes;
    // An axis may be at its least, so a few are tried.
    for (std::size_t tries = 0; tries < 2 * axes.size(); ++tries) {
        const Axis& axis = axes[rng.below(axes.size())];
        const std::size_t occurrence = rng.below(base.columns[axis.node].occurrences());
        const std::size_t extent = extent_of(base, axis.node, occurrence);
        if (extent <= (move == Move::drop ? least_extent(mutator.node(axis.node)) : 0)) continue;
        const std::size_t position = rng.below(extent);
        std::vector<std::uint32_t> kept = all_but(extent, position, move == Move::drop ? 1 : 0);
        if (move == Move::repeat) kept.insert(kept.begin() + rng.below(extent + 1), position);
        if (move == Move::swap) std::swap(kept[position], kept[rng.below(extent)]);
        return mutator.rebuilt(base, {{{axis.node, occurrence, std::move(kept), rng.pick(axis.links)}}});
    }
    return base;
}

Wide other_number(const Node& node, Wide value, Wide peer, Rng& rng) {
    switch (rng.below(12)) {
        case 0: return node.kind == Kind::number ? at_top : peer;
        case 1: return at_bottom;
        case 2: return peer;
        case 3: return peer + rng.between(-1, 1);
        case 4: return rng.one_in(2) ? value + peer : value - peer;
        case 5: return node.widest.low < 0 ? -value : value / 2;
        case 6: return value + 1;
        case 7: return value - 1;
        case 8:
            return signed_like(value,
                               static_cast<Wide>(rng.next() >> rng.below(64)) % (magnitude(value) + 2));
        case 9: return signed_like(value, static_cast<Wide>(rng.next() >> (1 + rng.below(63))));
        default: return Wide{simplest_value(node)} + rng.between(node.widest.low < 0 ? -4 : 0, 6);
    }
}

void change_value(const Mutator& mutator, Input& input, const Slots& slots, Rng& rng) {
    const Slot slot = rng.pick(slots);
    const Node& node = mutator.node(slot.node);
    const std::vector<std::int64_t>& column = input.columns[slot.node].values;
    const std::int64_t sibling = rng.pick(column);
    if (node.kind == Kind::text) {
        const auto early = static_cast<unsigned char>(
            node.alphabet[rng.below(std::min<std::size_t>(node.alphabet.size(), 3))]);
        assign(input, slot, rng.one_in(2) ? sibling : early);
    } else if (node.kind != Kind::number) {
        assign(input, slot, sibling + rng.between(-1, 1));
    } else {
        const std::int64_t peer = rng.one_in(2) ? sibling : rng.pick(slots).in(input);
        assign(input, slot, other_number(node, slot.in(input), peer, rng));
    }
}

std::optional<Input> with_values(const Mutator& mutator, Input input, Rng& rng) {
    std::vector<NodeId> nodes = mutator.outline().letters;
    for (const NodeId node : mutator.outline().numbers)
        if (!mutator.node(node).is_size || mutator.node(node).rank > 0) nodes.push_back(node);
    const Slots slots = slots_of(input, nodes);
    if (slots.empty()) return input;
    const std::size_t changes = 1 + rng.below(rng.one_in(4) ? slots.size() : 2);
    for (std::size_t done = 0; done < changes; ++done) change_value(mutator, input, slots, rng);
    return mutator.rebuilt(input);
}

std::optional<Input> with_branch(const Mutator& mutator, const Input& base, Rng& rng) {
    std::vector<NodeId> eithers;
    for (NodeId node = 0; node < std::ssize(base.columns); ++node)
        if (mutator.node(node).kind == Kind::either) eithers.push_back(node);
    const Slots slots = slots_of(base, eithers);
    if (slots.empty()) return base;
    const Slot slot = rng.pick(slots);
    return mutator.rebuilt(base,
                           {{}, {slot.node, slot.index, rng.below(mutator.node(slot.node).children.size())}});
}

}  // namespace
}  // namespace gauntlet::mutating

namespace gauntlet {

std::optional<Input> Mutator::rebuilt(const Input& source, const mutating::Change& change) const {
    return mutating::Rebuilder(spec_.syntax(), outline_, source, change).run();
}

std::optional<Input> Mutator::apply(Input base, std::span<const Mutation> mutations) const {
    for (const Mutation& mutation : mutations) mutation.apply(base);
    if (mutations.empty() || !check_input(spec_, base)) return base;
    std::optional<Input> mended = rebuilt(base);
    if (mended && check_input(spec_, *mended)) mended.reset();
    return mended;
}

std::optional<Input> Mutator::varied(const Input& base, int drops, Rng& rng) const {
    using namespace mutating;
    std::optional<Input> input = base;
    for (; input && drops < 0; ++drops) input = with_positions(*this, *input, Move::repeat, rng);
    if (input && rng.one_in(4)) input = with_positions(*this, *input, Move::swap, rng);
    if (input && rng.one_in(4)) input = with_branch(*this, *input, rng);
    for (; input && drops > 0; --drops) input = with_positions(*this, *input, Move::drop, rng);
    if (input && !rng.one_in(8)) input = with_values(*this, std::move(*input), rng);
    return input;
}

}  // namespace gauntlet
