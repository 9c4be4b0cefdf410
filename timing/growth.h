// From times at several sizes to a law of growth. The least of the times counts as the start-up.
#pragma once

#include <optional>
#include <vector>

#include "findings/speed.h"

namespace gauntlet::timing {

Seconds start_up_of(const std::vector<Rung>& ladder);

// Work below this is lost in the noise of the start-up.
Seconds least_visible_work(Seconds start_up);

// Nothing if the ladder has too few rungs to tell.
std::optional<Growth> fit_growth(const std::vector<Rung>& ladder);

// Nothing unless the time clearly grows.
std::optional<Prediction> predict(const std::vector<Rung>& ladder, std::uint64_t full_size, Seconds limit);

}  // namespace gauntlet::timing
