// Changing drawn values as little as need be for an aggregate to come out right. The callers check the
// result.
#pragma once

#include <functional>
#include <vector>

#include "generators/draw/arrays.h"
#include "generators/walk/interval.h"

namespace gauntlet::specs {

struct WantedCount {
    std::int64_t value = 0;
    std::int64_t times = 0;
};

// The sums that `count` values can have.
Interval possible_sums(Range range, ArrayRules rules, std::size_t count);

void repair_sum(Rng& rng, Range range, ArrayRules rules, Wide sum, Slots values);
void repair_product(Rng& rng, Range range, Interval products, Slots values);
void repair_counts(Rng& rng, Range range, const std::vector<WantedCount>& wanted, Slots values);

// Values that were drawn before, and that an aggregate has taken in.
struct Earlier {
    std::function<bool(std::int64_t)> holds;
    std::function<std::int64_t()> pick;  // empty if there are none
};

// Brings the number of different values that are new into `fresh`.
void repair_variety(Rng& rng, Range range, const Earlier& earlier, Range fresh, Slots values);

void restore_order(Order order, Slots values);

}  // namespace gauntlet::specs
