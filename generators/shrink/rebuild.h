// The one way in which shrinking changes an input. It walks the spec and copies from an old input, so that
// whatever depends on a change follows it: lengths are worked out anew, indices and vertices are renumbered,
// values are pulled into their bounds. It does its best and no more; check_input has the last word.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "generators/input.h"
#include "generators/shrink/outline.h"
#include "generators/shrink/selection.h"

namespace gauntlet::shrinking {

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

// The values in `source` may have been edited at will, except the branches taken.
// Nothing if the result would be several times as large.
std::optional<Input> rebuild(const Syntax& syntax, const Outline& outline, const Input& source,
                             const Change& change = {});

}  // namespace gauntlet::shrinking
