// Arithmetic on intervals. A result holds every value that the operator can give without a fault.
#pragma once

#include "generators/language/arithmetic.h"

namespace gauntlet::specs {

struct Interval {
    Wide low = -wide_max;
    Wide high = wide_max;

    static constexpr Interval of(Wide value) { return {value, value}; }
    static constexpr Interval of(Range range) { return {range.low, range.high}; }

    bool empty() const { return low > high; }
    bool is_point() const { return low == high; }
    bool may_be_true() const { return low != 0 || high != 0; }
    bool may_be_false() const { return low <= 0 && high >= 0; }
    Interval within(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
    Interval hull(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    Range clamped() const { return {clamped_64(low), clamped_64(high)}; }
};

Interval apply(Op op, Interval left, Interval right);

}  // namespace gauntlet::specs
