// A binary search whose steps can run side by side.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "generators/syntax.h"

namespace gauntlet::shrinking {

// Looks for the least point in low..high-1 that fails; `high` is known to. `first_failing` gets the points
// that a binary search would visit if none of them failed, and returns the index of the first that does.
template <class FirstFailing>
void bisect(Wide low, Wide high, const FirstFailing& first_failing) {
    while (low < high) {
        std::vector<Wide> points;
        for (Wide from = low; from < high; from = points.back() + 1)
            points.push_back(from + (high - from) / 2);
        const std::optional<std::size_t> found = first_failing(points);
        if (!found) return;
        high = points[*found];
        if (*found > 0) low = points[*found - 1] + 1;
    }
}

}  // namespace gauntlet::shrinking
