// What follows from a spec before any value is drawn.
#pragma once

#include <cstdint>
#include <vector>

#include "generators/walk/outlook.h"

namespace gauntlet {

// Lengths that nest, so that their product is a number of values.
struct SizeUse {
    std::vector<ExprId> own;     // those that the field takes part in
    std::vector<ExprId> others;  // of a free length: its least
    bool is_plain = false;       // `own` is one length, within a constant of the field
};

struct NodeFacts {
    std::vector<specs::Condition> ahead;  // later conditions that its values or its length bear on
    std::vector<int> goals;               // the tallies in those that it feeds
    std::vector<ExprId> paths;            // the reaches(…) that those demand
    std::vector<specs::Condition> pins;   // of `ahead`: those on single elements of it, and on no aggregate
    std::vector<SizeUse> uses;            // of a size field
    std::vector<NodeId> later_rivals;     // sorted: the later fields that it competes with
    bool follows_size = false;            // its range is about as wide as a length: it is an index
    bool starts_range = false;            // it is the lower bound of a later field
    bool ends_range = false;              // its lower bound is an earlier field
    bool is_column = false;               // a scalar with the same range in each repeat of its parent
    bool counts_vertices = false;         // of a graph
    NodeId counted_graph = absent;        // it is the number of edges of this one
    NodeId across = absent;               // a rule on this field, alone or as the first of several
    std::uint64_t volume = 1;             // the greatest product of nested lengths from here down
    std::uint64_t repeat_volume = 1;      // of a loop: likewise, within one repeat
};

struct Analysis {
    std::vector<NodeFacts> nodes;
    std::vector<NodeId> rivals;      // the fields that cannot all be at their maximum together
    std::vector<std::string> words;  // quoted in the spec, with two letters or more
    std::string common_letters;      // those that every string and grid may have
    bool has_cases = false;
};

namespace specs {

// Also sets is_size, widest, widest_length and ambiguous. Throws a UserError if it finds that no input
// exists.
Analysis analyse(Syntax& syntax);

// The steps of analyse, in order.
void find_conditions(Syntax& syntax, Analysis& analysis);
void find_sizes(Syntax& syntax, Analysis& analysis);
void find_rivals(Syntax& syntax, Analysis& analysis);

}  // namespace specs
}  // namespace gauntlet
