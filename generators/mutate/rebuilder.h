// Changing the shape of an input. It walks the spec and copies from an old input, so that
// whatever depends on a change follows it: lengths are worked out anew, indices and vertices are renumbered,
// values are pulled into their bounds. A repeat that needs a value which is no longer in a bag, or a running
// number that is no longer high enough, is dropped. It does its best and no more; check_input has the last
// word. rebuild.cpp has the blocks and loops, rebuild_fields.cpp the fields. Each step takes a node and which
// of its old occurrences to copy from.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "generators/mutate/outline.h"
#include "generators/walk/rules.h"

namespace gauntlet::mutating {

// Stands for the old occurrence of something that is new.
constexpr std::size_t fresh = SIZE_MAX;

// Maps the items of a sequence to old ones. One that has grown starts over from its beginning.
struct Sources {
    std::size_t old_length = 0;
    std::size_t length = 0;
    const Renumbering* renumbering = nullptr;

    std::size_t operator[](std::size_t index) const {
        if (renumbering != nullptr) index = renumbering->source_of(index, old_length, length);
        if (index < old_length) return index;
        return old_length == 0 ? fresh : index % old_length;
    }
};

class Rebuilder : specs::Rules {
public:
    Rebuilder(const InputSpec& spec, const Outline& outline, const Input& source, const Change& change);

    std::optional<Input> run();

private:
    void visit(NodeId id, std::size_t old);
    void visit_children(const Node& node, std::size_t old);
    void activate(NodeId id, std::size_t old);
    Renumbering* active(NodeId axis);
    Renumbering* active_among(const std::vector<NodeId>& axes);
    Wide value_or(ExprId expr, Wide guess);
    // Where the rules of a spec with state fail, the repeat at hand is dropped.
    void insist(bool holds) { is_broken_ = is_broken_ || (has_stores_ && !holds); }
    // Takes room for that many items; 0 once there is none.
    std::size_t granted(Wide items);
    Sources sources_along(NodeId id, std::size_t old_length);
    // Restores `distinct`, `increasing` and the like over the repeats that have just been written.
    void mend_across(NodeId loop, std::size_t repeats);
    void repeat(NodeId id, std::size_t old);
    // Which occurrence of its branch an occurrence of an `either` is.
    std::size_t branch_place(NodeId id, std::size_t old);
    void either(NodeId id, std::size_t old);

    Range range_of(const Node& node);
    bool takes_held(const Node& node, std::size_t old);
    std::int64_t fitted(NodeId id, Range range, std::int64_t value);
    void scalar(NodeId id, std::size_t old);
    std::int64_t inherited(const std::string& name) const;
    Values old_values(NodeId id, std::size_t old) const;
    // Ends an occurrence.
    void close(NodeId id);
    void copy_cells(NodeId id, std::size_t old);
    void word(NodeId id, std::size_t old);
    void sequence(NodeId id, std::size_t old);
    void mend_numbers(NodeId id, std::span<std::int64_t> values);
    void permutation(NodeId id, Values old, std::span<std::int64_t> copied);
    // The selection of exactly these vertices, if there is one.
    Renumbering* active_vertices(NodeId id, Wide vertices);
    void parents(NodeId id, std::size_t old);
    void edges(NodeId id, std::size_t old);
    // Edges come and go with vertices, which is known only after their count was written.
    bool recounted(NodeId id, std::size_t edge_count);

    const InputSpec& spec_;
    const Outline& outline_;
    const Input& source_;
    const Change& change_;
    Input result_;
    Wide room_;
    bool has_stores_;
    bool is_broken_ = false;
    bool has_lost_items_ = false;                     // so that a count before them is wrong
    std::vector<std::optional<Renumbering>> active_;  // by axis, while within the selected occurrence
    std::vector<std::vector<std::uint32_t>> branch_places_;
    std::vector<std::pair<NodeId, std::int64_t>> left_branch_;
};

}  // namespace gauntlet::mutating
