// Every input within a box. An input is a sequence of choices; the next one turns the last choice that can
// still turn, and takes the first option at each after it. A broken rule skips all that starts that way.
#pragma once

#include <cstdint>
#include <vector>

#include "generators/enumerate/box.h"
#include "generators/walk/traversal.h"

namespace gauntlet::specs {

class Odometer : public Traversal<Odometer> {
public:
    explicit Odometer(const Syntax& source) : Traversal(source) {}

    // Starts again in a box that holds the one before.
    void widen(Box box);
    const Box& box() const { return box_; }

    // Builds the input of the present choices. False if it breaks a rule.
    bool build(Input& input);
    // False once all choices in the box have been made.
    bool turn();

    // Whether the input just built lies outside the box before.
    bool is_new() const { return is_new_; }
    // Whether the box has left out a value, or a limit an input.
    bool has_clipped() const { return has_clipped_; }

    bool scalar(NodeId id);
    bool sequence(NodeId id, const Shape& shape);
    bool edges(NodeId id, const Shape& shape);
    bool repeat(NodeId id, const Shape& shape);
    bool either(NodeId id);

private:
    struct Choice {
        std::int64_t value = 0;
        std::int64_t last = 0;
    };

    bool choose(Range options, std::int64_t& value);
    bool choose_boxed(Range options, NodeId id, std::vector<Range> Box::*part, std::int64_t& value);
    bool choose_length(NodeId id, const Shape& shape, std::int64_t& length);
    bool choose_value(NodeId id, Range bounds, std::int64_t& value);
    bool word(NodeId id);
    bool may_go_on(NodeId id, Values so_far, std::size_t left);

    Box box_;
    Box before_;
    std::vector<Choice> choices_;
    std::size_t made_ = 0;
    bool is_new_ = false;
    bool has_clipped_ = false;
};

}  // namespace gauntlet::specs
