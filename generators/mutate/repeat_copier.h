// Copies whole repeats of a loop, with all that is nested in them, from one input to another.
#pragma once

#include <vector>

#include "generators/input.h"

namespace gauntlet::mutating {

// Goes through the repeats of all occurrences of the loop in order. The loop's own column is left to the
// caller.
class RepeatCopier {
public:
    RepeatCopier(const Syntax& syntax, const Input& source, NodeId loop)
        : syntax_(syntax), source_(source), loop_(loop), passed_(syntax.nodes.size()) {}

    // The source with nothing in the columns within the loop.
    Input emptied() const;

    void copy(std::size_t repeats, Input& target) { pass_block(loop_, repeats, &target); }
    void skip(std::size_t repeats) { pass_block(loop_, repeats, nullptr); }

private:
    void pass_block(NodeId block, std::size_t times, Input* target);
    void append(NodeId id, std::size_t first, std::size_t end, Column& to) const;

    const Syntax& syntax_;
    const Input& source_;
    NodeId loop_;
    std::vector<std::size_t> passed_;  // occurrences, by node
};

}  // namespace gauntlet::mutating
