// Which positions of one size stay, and what becomes of whatever pointed at the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "generators/input.h"

namespace gauntlet::mutating {

// What happens to links to a position that goes.
enum class Links : std::uint8_t {
    merge,  // they pass to a neighbour: the index before, an adjacent vertex, the next in a cycle
    cut,    // a graph's edges go with it, an index moves on, a permutation closes its ranks
    keep,   // as `merge`, but plain numbers are taken for amounts, not for indices
    fold,   // as `merge`, but the vertices of a graph merge by their numbers, not along its edges
};

struct Selection {
    NodeId axis = absent;  // a size field, or a string or repeat whose length the input does not give
    std::size_t occurrence = 0;
    std::vector<std::uint32_t> kept;  // old positions from 0, in their new order; one may come twice
    Links links = Links::merge;
};

// One occurrence of an `either` takes another branch; fields of the same name keep their values.
struct BranchSwitch {
    NodeId either = absent;
    std::size_t occurrence = 0;
    std::size_t branch = 0;
};

struct Change {
    std::vector<Selection> selections;  // on different axes
    BranchSwitch branch_switch;
};

// 0..extent-1 without the `count` positions from `first` on.
std::vector<std::uint32_t> all_but(std::size_t extent, std::size_t first, std::size_t count);

// A Selection at work: it maps old positions to new ones.
class Renumbering {
public:
    using Arc = std::pair<std::uint32_t, std::uint32_t>;

    Renumbering(const Selection& selection, std::size_t extent);

    const Selection& selection() const { return *selection_; }
    std::size_t extent() const { return labels_.size(); }
    std::size_t new_extent() const { return selection_->kept.size(); }
    bool stays(std::int64_t position) const { return in_range(position) && stays_[position] != 0; }
    std::int64_t label(std::int64_t position) const;

    // Each position that goes joins the nearest staying one from which arcs lead to it.
    void contract(const std::vector<Arc>& arcs);

    // Where item `index` of a sequence comes from, if its length follows the size (as n, n-1, 2*n and so on).
    std::size_t source_of(std::size_t index, std::size_t old_length, std::size_t new_length) const;

private:
    bool in_range(std::int64_t position) const { return static_cast<std::size_t>(position) < extent(); }

    const Selection* selection_;
    std::vector<std::uint32_t> labels_;
    std::vector<std::uint8_t> stays_;
};

}  // namespace gauntlet::mutating
