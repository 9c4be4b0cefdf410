// Choosing the sizes at which a program is measured: up in long strides until it gets too slow, then into
// the gaps where its time changes most, then over all again. Noise only adds, so a rung keeps its least time.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "findings/speed.h"

namespace gauntlet::timing {

struct Step {
    enum class Outcome : std::uint8_t { finished, too_slow, no_input };

    Outcome outcome = Outcome::no_input;
    Rung rung;  // its size may differ from the one asked for
    Seconds cost{0};
};

struct LadderPlan {
    std::uint64_t least = 1;
    std::uint64_t full = 1;
    Seconds budget{0};
    Seconds longest_run{0};
    std::optional<Seconds> at_full;  // if that is known already
};

// `measure` stops a run after `longest_run`.
std::vector<Rung> climb(const LadderPlan& plan, const std::function<Step(std::uint64_t size)>& measure);

}  // namespace gauntlet::timing
