// Estimates from run times, whose noise is heavy-tailed and drifts.
#pragma once

#include <span>

#include "findings/speed.h"

namespace gauntlet::timing {

// Even two copies of one executable differ this much, by where their pages lie. Every interval allows for it.
constexpr double layout_bias = 0.01;

// With fewer pairs than this, an interval rests on what noise can do at worst.
constexpr std::size_t fewest_pairs = 5;

// Interpolated; `values` must not be empty.
double quantile(std::span<const double> values, double share);
inline double median(std::span<const double> values) {
    return quantile(values, 0.5);
}

// Half the width of the middle half, as a share of the median.
double spread(std::span<const double> values);

// How many times longer `times` are than `others`. Entries at one place were measured side by side, so that
// drift cancels. It is the 20% trimmed mean of their log ratios, with the interval of Tukey and McLaughlin.
Estimate paired_ratio(std::span<const double> times, std::span<const double> others);

}  // namespace gauntlet::timing
