// The bounds within which the enumerator lists every input. They grow with its level.
#pragma once

#include <string>
#include <vector>

#include "generators/input_spec.h"

namespace gauntlet::specs {

struct Box {
    // By NodeId. For text, `values` are places in its alphabet.
    std::vector<Range> values;
    std::vector<Range> lengths;  // that are free
};

Box box_at(const InputSpec& spec, int level);

// Such as "n ≤ 4, a in -2..2". Fields that the box does not narrow go unmentioned.
std::string describe(const InputSpec& spec, const Box& box);

}  // namespace gauntlet::specs
