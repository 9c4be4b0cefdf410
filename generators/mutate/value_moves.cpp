#include <algorithm>
#include <array>

#include "generators/draw/numbers.h"
#include "generators/mutate/moves.h"

namespace gauntlet::mutating {
namespace {

// A row is what stands at one place in each column that has as many values, or a few times as many: the
// fields of a repeat, parallel arrays, an edge with its weight.
Slots row_of(const Input& input, const std::vector<NodeId>& nodes, std::size_t rows, std::size_t row) {
    constexpr std::size_t widest_row = 8;
    Slots slots;
    slots.reserve(widest_row);
    for (const NodeId node : nodes) {
        const std::size_t size = input.columns[node].values.size();
        if (row >= rows || size % rows != 0 || size / rows > widest_row) continue;
        for (std::uint32_t at = row * (size / rows); at < (row + 1) * (size / rows); ++at)
            slots.push_back({node, at});
    }
    return slots;
}

Wide rounded_quotient(Wide dividend, Wide divisor) {
    return specs::floor_divide(dividend + divisor / 2, divisor);
}

}  // namespace

Slot Moves::pick_slot(const std::vector<NodeId>& nodes) {
    std::size_t total = 0;
    for (const NodeId id : nodes) total += input.columns[id].values.size();
    if (total == 0) return {};
    // Half the time every field is as likely as another, or a lone parameter would hardly ever change.
    const NodeId field = rng.pick(nodes);
    if (const std::size_t size = input.columns[field].values.size(); size > 0 && rng.one_in(2))
        return {field, static_cast<std::uint32_t>(rng.below(size))};
    auto index = static_cast<std::uint32_t>(rng.below(total));
    const NodeId* id = nodes.data();
    for (; index >= input.columns[*id].values.size(); ++id) index -= input.columns[*id].values.size();
    return {*id, index};
}

Slot Moves::pick_equal(const std::vector<NodeId>& nodes, std::int64_t value) {
    Slot chosen;
    std::size_t found = 0;
    for (const NodeId id : nodes) {
        const Numbers& values = input.columns[id].values;
        for (std::uint32_t at = 0; at < values.size(); ++at)
            if (values[at] == value && rng.one_in(++found)) chosen = {id, at};
    }
    return chosen;
}

Wide Moves::other_number(Slot slot) {
    const Node& field = node(slot.node);
    const Wide value = slot.in(input);
    const Wide peer = rng.one_in(2) ? rng.pick(input.columns[slot.node].values)
                                    : pick_slot(mutator.outline().numbers).in(input);
    specs::Dice dice{Rng(rng.next()), mutator.hints().constants};
    switch (rng.below(16)) {
        case 0: return at_top;
        case 1: return at_bottom;
        case 2: return peer;
        case 3: return peer + rng.between(-1, 1);
        case 4: return rng.one_in(2) ? value + peer : value - peer;
        case 5: return field.widest.low < 0 && rng.one_in(2) ? -value : rng.one_in(2) ? value / 2 : value * 2;
        case 6: return value + 1;
        case 7: return value - 1;
        case 8: return value + rng.between(-8, 8);
        case 9: return signed_like(value, specs::draw_any_scale(rng, magnitude(value)));
        case 10: return specs::draw_value(dice, {specs::Spread::powers}, field.widest);
        case 11: return specs::draw_value(dice, {specs::Spread::hinted}, field.widest);
        case 12: return specs::draw_value(dice, {specs::Spread::any_scale}, field.widest);
        case 13: return specs::draw_value(dice, {specs::Spread::mixed, 3, rng.next()}, field.widest);
        default: return Wide{simplest_value(field)} + rng.between(field.widest.low < 0 ? -4 : 0, 6);
    }
}

void Moves::change_slot(Slot slot) {
    const Node& field = node(slot.node);
    const Numbers& column = input.columns[slot.node].values;
    if (field.kind == Kind::text) {
        const std::size_t choices =
            rng.one_in(2) ? field.alphabet.size() : std::min<std::size_t>(field.alphabet.size(), 3);
        assign(input, slot, rng.one_in(2) ? rng.pick(column) : field.alphabet[rng.below(choices)]);
    } else if (field.kind != Kind::number) {
        assign(input, slot, std::max<Wide>(Wide{rng.pick(column)} + rng.between(-1, 1), field.base));
    } else if (field.is_size) {
        assign(input, slot, std::max<Wide>(Wide{slot.in(input)} + rng.between(-2, 3), 0));
    } else {
        assign(input, slot, std::clamp<Wide>(other_number(slot), field.widest.low, field.widest.high));
    }
}

bool Moves::change_value() {
    const Slot slot = pick_slot(mutator.outline().contents);
    if (slot.node != absent) change_slot(slot);
    return slot.node != absent;
}

// Unlike the moves of positions, this can add the first element, or a vertex with no edge.
bool Moves::change_size() {
    if (mutator.outline().axes.empty()) return false;
    const NodeId axis = rng.pick(mutator.outline().axes).node;
    const std::size_t count = input.columns[axis].values.size();
    if (!node(axis).is_scalar() || count == 0) return false;
    change_slot({axis, static_cast<std::uint32_t>(rng.below(count))});
    return take(mutator.rebuilt(input));
}

// Keeps the sum.
bool Moves::transfer_amount() {
    const Slot from = pick_slot(mutator.outline().amounts);
    if (from.node == absent) return false;
    const Slot to = pick_slot(mutator.outline().amounts);
    const Wide most = std::min(Wide{from.in(input)} - node(from.node).widest.low,
                               Wide{node(to.node).widest.high} - to.in(input));
    if (most <= 0) return false;
    const Wide amount = 1 + Wide{specs::draw_any_scale(rng, most - 1)};
    assign(input, from, from.in(input)-amount);
    assign(input, to, to.in(input) + amount);
    return true;
}

// One value is changed at will, and the others follow it by the same factor or the same step. The least is
// mostly the one to lead, since the others then lose the least by rounding.
void Moves::derive_row(const Slots& source, const Slots& target) {
    const auto size = [&](Slot slot) { return magnitude(slot.in(input)); };
    const std::size_t leader = rng.one_in(4) ? rng.below(source.size())
                                             : std::ranges::min_element(source, {}, size) - source.begin();
    const Wide before = source[leader].in(input);
    const Range range = node(source[leader].node).widest;
    const bool scales = before > 0 && !rng.one_in(4);
    Wide after = before;
    // Of many factors, the one that rounds the least without being exact gives the nearest ratio.
    Wide least_error = at_top;
    for (int tries = scales && rng.one_in(2) ? 64 : 1; tries > 0; --tries) {
        const Wide step = specs::draw_any_scale(rng, magnitude(before));
        const Wide tried =
            std::clamp<Wide>(rng.one_in(2) ? before + step : before - step, range.low, range.high);
        Wide error = 0;
        for (const Slot slot : scales ? source : Slots())
            error +=
                magnitude(rounded_quotient(slot.in(input)*tried, before) * before - slot.in(input)*tried);
        if (after != before && (error == 0 || error >= least_error)) continue;
        after = tried;
        least_error = error == 0 ? at_top : error;
    }
    for (std::size_t at = 0; at < source.size(); ++at) {
        const Wide value = source[at].in(input);
        assign(input, target[at], scales ? rounded_quotient(value * after, before) : value + after - before);
    }
    const Slot nudged = rng.pick(target);
    if (rng.one_in(3)) assign(input, nudged, Wide{nudged.in(input)} + rng.between(-1, 1));
}

void Moves::raise_row(const Slots& row) {
    for (const Slot slot : row) {
        const Range range = node(slot.node).widest;
        const auto reach = static_cast<std::uint64_t>(range.width() / 8);
        assign(input, slot,
               Wide{range.high} - (rng.one_in(2) ? rng.below(reach) : specs::draw_any_scale(rng, reach)));
    }
}

void Moves::rewrite_row(std::size_t rows, std::size_t row) {
    const std::uint64_t way = rng.below(8);
    const std::vector<NodeId>& amounts = mutator.outline().amounts;
    const Slots numbers = way < 3 ? row_of(input, amounts, rows, row) : Slots();
    if (numbers.empty()) {
        const Slots slots = row_of(input, mutator.outline().contents, rows, row);
        if (slots.empty() || way == 7) change_value();
        for (const Slot slot : slots)
            if (way < 6 || rng.one_in(2)) change_slot(slot);
    } else if (way == 0) {
        raise_row(numbers);
    } else {
        derive_row(row_of(input, amounts, rows, rng.below(rows)), numbers);
    }
}

bool Moves::change_row() {
    const Slot slot = pick_slot(mutator.outline().contents);
    if (slot.node == absent) return false;
    const Column& column = input.columns[slot.node];
    std::size_t rows = column.values.size() / (node(slot.node).kind == Kind::edges ? 2 : 1);
    if (column.rows.size() == 1) rows = column.rows[0];
    if (column.ends.size() > 1 && rng.one_in(2)) rows = column.ends.size();
    const std::size_t row = rng.below(rows);
    const Slots model = rng.one_in(4) ? row_of(input, mutator.outline().amounts, rows, row) : Slots();
    if (model.empty()) rewrite_row(rows, row);
    // Many rows that are all alike make many pairs that nearly tie.
    if (rng.one_in(2)) raise_row(model);
    for (std::size_t other = 0; !model.empty() && other < rows; ++other) {
        if (other != row) derive_row(model, row_of(input, mutator.outline().amounts, rows, other));
    }
    return true;
}

bool Moves::follow_comparison() {
    if (guidance.comparisons.empty()) return false;
    const Outline& outline = mutator.outline();
    auto [seen, wanted] = rng.pick(guidance.comparisons);
    if (rng.one_in(2)) std::swap(seen, wanted);
    // An operand is often a copy of a value, a letter or some digits of the input.
    for (int side = 0; side < 2 && !rng.one_in(8); ++side, std::swap(seen, wanted)) {
        const Wide next = wanted + Wide{seen == wanted || rng.one_in(3) ? rng.pick(std::array{-1, 1}) : 0};
        const Slot slot = pick_equal(rng.one_in(4) ? outline.numbers : outline.contents, seen);
        if ((slot.node == absent || rng.one_in(2)) && replace_digits(seen, next)) return true;
        // A size may not leap, or one move could make the input huge.
        if (slot.node == absent || (node(slot.node).is_size && next > 2 * Wide{seen} + 32)) continue;
        assign(input, slot, next);
        return true;
    }
    // Otherwise it may be a sum that one of them is a term of.
    const Wide difference =
        (Wide{wanted} - seen) * rng.pick(std::array{-1, 1}) + (rng.one_in(4) ? rng.between(-1, 1) : 0);
    const Slot slot = pick_slot(outline.contents);
    if (slot.node == absent || node(slot.node).is_size) return false;
    if (node(slot.node).kind == Kind::text && rng.one_in(2) && add_to_digits(slot, difference)) return true;
    assign(input, slot, slot.in(input) + difference);
    return true;
}

}  // namespace gauntlet::mutating
