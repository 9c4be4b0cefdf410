#include <algorithm>

#include "generators/draw/arrays.h"
#include "generators/edit.h"
#include "generators/language/letters.h"
#include "generators/mutate/moves.h"

namespace gauntlet::mutating {
namespace {

constexpr std::uint32_t most_digits = 18;

// Of a column with `ends`.
std::size_t occurrence_at(const Column& column, std::size_t index) {
    return std::ranges::upper_bound(column.ends, index) - column.ends.begin();
}

Slot whole_occurrence(const Input& input, NodeId node, std::size_t occurrence) {
    const Column& column = input.columns[node];
    return {node, static_cast<std::uint32_t>(column.start(occurrence)),
            static_cast<std::uint32_t>(column.length(occurrence))};
}

// In a grid or an edge list, one value more or less would shift all the others.
bool can_change_length(const Node& node) {
    return node.rank == 1 && node.kind != Kind::edges && !node.is_size;
}

}  // namespace

// From 0 to `length`. Much depends on what comes first and last.
std::size_t Moves::place_in(std::size_t length) {
    const std::uint64_t way = rng.below(6);
    return way == 0 ? 0 : way <= 2 ? length : rng.below(length + 1);
}

Slot Moves::sequence_around(Slot slot) const {
    const Column& column = input.columns[slot.node];
    if (column.ends.empty()) return {slot.node, 0, static_cast<std::uint32_t>(column.values.size())};
    return whole_occurrence(input, slot.node, occurrence_at(column, slot.index));
}

Slot Moves::piece_of(Slot whole) {
    if (rng.one_in(4)) return whole;
    const auto count = static_cast<std::uint32_t>(1 + rng.below(whole.count));
    return {whole.node, static_cast<std::uint32_t>(whole.index + place_in(whole.count - count)), count};
}

void Moves::replace_piece(Slot sequence, Slot piece, Values values) {
    Column& column = input.columns[sequence.node];
    for (std::size_t at = occurrence_at(column, sequence.index); at < column.ends.size(); ++at)
        column.ends[at] += values.size() - piece.count;
    const auto first = column.values.begin() + piece.index;
    column.values.insert(column.values.erase(first, first + piece.count), values.begin(), values.end());
}

// As the whole sequence, as an insertion, or over what is there.
bool Moves::put_piece(Slot sequence, Values values) {
    const Node& field = node(sequence.node);
    const std::uint64_t way = rng.below(4);
    const bool replaces = way == 0 || (way >= 2 && values.size() > sequence.count);
    const std::size_t length = values.size() + (replaces ? 0 : sequence.count);
    if ((replaces || way == 1) && can_change_length(field) && field.widest_length.holds(length)) {
        const Slot gap{sequence.node, static_cast<std::uint32_t>(sequence.index + place_in(sequence.count)),
                       0};
        replace_piece(sequence, replaces ? sequence : gap, values);
        return resize();
    }
    values = values.first(std::min<std::size_t>(values.size(), sequence.count));
    std::ranges::copy(values, sequence.values(input).begin() + place_in(sequence.count - values.size()));
    return true;
}

bool Moves::reorder_piece() {
    const Slot slot = pick_slot(mutator.outline().contents);
    if (slot.node == absent) return false;
    const std::span<std::int64_t> values = piece_of(sequence_around(slot)).values(input);
    switch (rng.below(6)) {
        case 0: std::ranges::reverse(values); break;
        case 1: std::ranges::sort(values); break;
        case 2: rng.shuffle(values); break;
        case 3: std::ranges::fill(values, slot.in(input)); break;
        case 4: std::swap(values.front(), values.back()); break;
        default: std::rotate(values.begin(), values.begin() + rng.below(values.size()), values.end());
    }
    return values.size() > 1;
}

bool Moves::copy_piece() {
    const Outline& outline = mutator.outline();
    const Slot target = pick_slot(outline.contents);
    if (target.node == absent) return false;
    const Node& field = node(target.node);
    const Input& donor = guidance.other != nullptr && rng.one_in(2) ? *guidance.other : input;
    const std::vector<NodeId>& peers = field.kind == Kind::text ? outline.letters : outline.amounts;
    const NodeId source = peers.empty() || field.is_size || rng.one_in(3) ? target.node : rng.pick(peers);
    const Column& column = donor.columns[source];
    const Slot whole = column.ends.empty() ? Slot{source, 0, static_cast<std::uint32_t>(column.values.size())}
                                           : whole_occurrence(donor, source, rng.below(column.ends.size()));
    if (whole.count == 0) return false;
    const Values piece = piece_of(whole).values(donor);
    Numbers values(piece.begin(), piece.end());
    if (field.kind == Kind::text)
        std::erase_if(values, [&](std::int64_t letter) {
            return field.alphabet.find(static_cast<char>(letter)) == std::string::npos;
        });
    if (rng.one_in(6)) std::ranges::reverse(values);
    return !values.empty() && put_piece(sequence_around(target), values);
}

// The string that holds the slot, and mostly those that go with it: of the other fields, in the same repeat.
Slots Moves::strings_like(Slot slot) {
    if (slot.node == absent || !can_change_length(node(slot.node))) return {};
    const Column& column = input.columns[slot.node];
    const std::size_t occurrence = occurrence_at(column, slot.index);
    const bool with_others = !rng.one_in(4);
    Slots strings;
    for (const NodeId id : mutator.outline().letters) {
        const bool is_alike =
            can_change_length(node(id)) && input.columns[id].ends.size() == column.ends.size();
        if (id == slot.node || (with_others && is_alike && input.columns[id].length(occurrence) > 0))
            strings.push_back(whole_occurrence(input, id, occurrence));
    }
    return strings;
}

// The same letter goes into each string, at a place of its own.
bool Moves::insert_letter() {
    const Slot slot = pick_slot(mutator.outline().letters);
    const Slots strings = strings_like(slot);
    if (strings.empty()) return false;
    const std::int64_t letter = rng.one_in(4) ? rng.pick(node(slot.node).alphabet) : slot.in(input);
    for (const Slot string : strings)
        replace_piece(string,
                      {string.node, static_cast<std::uint32_t>(string.index + place_in(string.count)), 0},
                      {&letter, 1});
    return resize();
}

bool Moves::erase_letter() {
    const Slot slot = pick_slot(mutator.outline().letters);
    const Slots strings = strings_like(slot);
    if (strings.empty()) return false;
    const std::int64_t letter = slot.in(input);
    for (const Slot string : strings) {
        std::uint32_t at = rng.below(string.count);
        for (std::uint32_t left = string.count; left > 0 && string.values(input)[at] != letter; --left)
            at = (at + 1) % string.count;
        replace_piece(string, {string.node, string.index + at}, {});
    }
    return resize();
}

bool Moves::put_word() {
    if (mutator.outline().texts.empty()) return false;
    const NodeId id = rng.pick(mutator.outline().texts);
    const Node& field = node(id);
    const std::size_t count = input.columns[id].ends.size();
    if (count == 0) return false;
    const std::size_t occurrence = rng.below(count);
    if (mutator.spec().syntax().draws_from_bag(field)) return false;
    if (field.pool != absent) {
        const Column& pool = input.columns[mutator.spec().syntax().windows[field.pool].field];
        replace_values(input, id, occurrence, pool.at(rng.below(pool.ends.size())));
        return true;
    }
    const Slot sequence = whole_occurrence(input, id, occurrence);
    const Numbers word = specs::as_letters(field.alphabet.empty()
                                               ? field.words[rng.below(field.words.size())]
                                               : specs::pick_word(rng, mutator.spec(), mutator.hints(), id));
    if (!field.alphabet.empty() && sequence.count > 0) return !word.empty() && put_piece(sequence, word);
    replace_values(input, id, occurrence, word.empty() ? Numbers{rng.pick(field.alphabet)} : word);
    return field.rank == 1 && resize();
}

bool Moves::put_number() {
    const Slot slot = pick_slot(mutator.outline().letters);
    if (slot.node == absent || node(slot.node).alphabet.find('1') == std::string::npos) return false;
    const Numbers& constants = mutator.hints().constants;
    const Wide number = constants.empty() || rng.one_in(2)
                            ? Wide{specs::draw_any_scale(rng, 10'000)}
                            : magnitude(rng.pick(constants)) + rng.between(-1, 1);
    return put_piece(sequence_around(slot), specs::as_letters(specs::decimal(number)));
}

// A shorter number gets leading zeros, and a longer one mostly takes the room before it, so that what stands
// around it stays in place.
bool Moves::spell(Slot sequence, Slot digits, Wide number) {
    if (number < 0) return false;
    Numbers letters = specs::as_letters(specs::decimal(number));
    if (!can_change_length(node(sequence.node)) || !rng.one_in(4)) {
        if (letters.size() < digits.count)
            letters.insert(letters.begin(), digits.count - letters.size(), '0');
        for (; digits.count < letters.size() && digits.index > sequence.index; ++digits.count) --digits.index;
    }
    const bool keeps_length = letters.size() == digits.count;
    if (!keeps_length && !can_change_length(node(sequence.node))) return false;
    replace_piece(sequence, digits, letters);
    return keeps_length || resize();
}

bool Moves::replace_digits(Wide from, Wide to) {
    if (from < 0 || mutator.outline().letters.empty()) return false;
    const std::string digits = specs::decimal(from);
    Slot chosen;
    std::size_t found = 0;
    for (const NodeId id : mutator.outline().letters) {
        const Numbers& letters = input.columns[id].values;
        for (std::uint32_t at = 0; at + digits.size() <= letters.size(); ++at) {
            if (!std::equal(digits.begin(), digits.end(), letters.begin() + at)) continue;
            const Slot sequence = sequence_around({id, at});
            if (at + digits.size() <= sequence.index + sequence.count && rng.one_in(++found))
                chosen = {id, at, static_cast<std::uint32_t>(digits.size())};
        }
    }
    return found > 0 && spell(sequence_around(chosen), chosen, to);
}

// To the number whose last digit is the slot.
bool Moves::add_to_digits(Slot slot, Wide amount) {
    const Slot sequence = sequence_around(slot);
    const Numbers& letters = input.columns[slot.node].values;
    Slot digits{slot.node, slot.index + 1, 0};
    Wide number = 0;
    for (; digits.index > sequence.index && digits.count < most_digits &&
           specs::is_digit(letters[digits.index - 1]);
         ++digits.count)
        number += (letters[--digits.index] - '0') * specs::power_of_ten(static_cast<int>(digits.count));
    return digits.count > 0 && spell(sequence, digits, number + amount);
}

}  // namespace gauntlet::mutating
