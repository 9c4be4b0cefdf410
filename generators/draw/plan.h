// What holds for a whole input. A named edge case fixes some of it, and a random input draws it.
#pragma once

#include <cstdint>
#include <optional>

#include "generators/draw/arrays.h"
#include "generators/draw/graphs.h"

namespace gauntlet::specs {

enum class Sizes : std::uint8_t { any, least, most };
enum class CaseCount : std::uint8_t { any, fewest, most };
enum class EdgeCount : std::uint8_t { any, fewest, spanning, most };

// What is left open is drawn for each field.
struct Plan {
    Sizes sizes = Sizes::any;
    std::optional<Spread> spread;
    std::optional<Spread> lone_spread;    // of the scalars that occur once a case, in place of `spread`
    std::optional<Spread> letter_spread;  // likewise, of strings and grids
    std::optional<std::size_t> letter;    // the one letter or word to use: its place as written, or the last
    std::optional<Layout> layout;
    std::optional<PermutationShape> permutation;
    std::optional<BracketShape> brackets;
    std::optional<TreeShape> tree;
    CaseCount cases = CaseCount::any;
    EdgeCount edges = EdgeCount::any;
    NodeId favoured = absent;   // of sizes that compete, this one may reach its maximum
    bool balances = false;      // or all get about as much
    bool spans_ranges = false;  // in `l in 1..n, r in l..n`, l is 1 and r is n
    bool is_named = false;      // an edge case: nothing is added to what it says
};

}  // namespace gauntlet::specs
