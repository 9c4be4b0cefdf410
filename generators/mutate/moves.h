// The random moves of a Mutator. Each changes `input` and says whether it found something to change. The
// result need not be valid, but its lengths agree with its sizes, unless a size itself was changed.
#pragma once

#include "generators/mutate/mutator.h"

namespace gauntlet::mutating {

struct Moves {
    const Mutator& mutator;
    const Guidance& guidance;
    Rng& rng;
    Input input;

    // position_moves.cpp: cases, rows, elements, letters, edges and vertices, with all that depends on them.
    bool drop_one() { return rearrange(Rearrangement::drop_one); }
    bool repeat_one() { return rearrange(Rearrangement::repeat_one); }
    bool drop_run() { return rearrange(Rearrangement::drop_run); }
    bool repeat_run() { return rearrange(Rearrangement::repeat_run); }
    bool swap_two() { return rearrange(Rearrangement::swap_two); }
    bool reverse_run() { return rearrange(Rearrangement::reverse_run); }
    bool insert_new() { return rearrange(Rearrangement::insert_new); }
    bool switch_branch();
    bool splice_repeats();

    // value_moves.cpp
    bool change_value();
    bool change_size();
    bool transfer_amount();
    bool change_row();
    bool follow_comparison();

    // piece_moves.cpp: stretches of one string, array or column.
    bool reorder_piece();
    bool copy_piece();
    bool insert_letter();
    bool erase_letter();
    bool put_word();
    bool put_number();

private:
    enum class Rearrangement : std::uint8_t {
        drop_one,
        repeat_one,
        drop_run,
        repeat_run,
        swap_two,
        reverse_run,
        insert_new
    };

    const Node& node(NodeId id) const { return mutator.node(id); }
    bool take(std::optional<Input> rebuilt);
    bool rearrange(Rearrangement how);
    // Makes sizes follow the lengths that were edited, and the other lengths follow those sizes.
    bool resize();

    // A value of one of those fields, or a slot with no node if they have none.
    Slot pick_slot(const std::vector<NodeId>& nodes);
    Slot pick_equal(const std::vector<NodeId>& nodes, std::int64_t value);
    Wide other_number(Slot slot);
    void change_slot(Slot slot);
    void raise_row(const Slots& row);  // to near its upper bounds
    // Makes that one of `rows` rows new: random, or in some relation to another row.
    void rewrite_row(std::size_t rows, std::size_t row);
    void derive_row(const Slots& source, const Slots& target);

    // The string or array that holds the value, or the whole column of a scalar.
    Slot sequence_around(Slot slot) const;
    Slot piece_of(Slot whole);
    std::size_t place_in(std::size_t length);
    Slots strings_like(Slot slot);
    // Replaces the piece, which lies within `sequence`, by any number of values.
    void replace_piece(Slot sequence, Slot piece, Values values);
    bool put_piece(Slot sequence, Values values);
    bool replace_digits(Wide from, Wide to);
    bool add_to_digits(Slot slot, Wide amount);
    bool spell(Slot sequence, Slot digits, Wide number);
};

}  // namespace gauntlet::mutating
