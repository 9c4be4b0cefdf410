#include "timing/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace gauntlet::timing {
namespace {

constexpr double confidence = 0.99;
constexpr double worst_noise = 1.5;     // what a busy neighbour on the same physical core can cost
constexpr double shortest_time = 1e-6;  // the clock's step

double ratio_of(double time, double other) {
    return std::max(time, shortest_time) / std::max(other, shortest_time);
}

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

double quantile(std::span<const double> values, double share) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - below);
}

double spread(std::span<const double> values) {
    return (quantile(values, 0.75) - quantile(values, 0.25)) / 2 / std::max(median(values), shortest_time);
}

Estimate paired_ratio(std::span<const double> times, std::span<const double> others) {
    const std::size_t count = std::min(times.size(), others.size());
    if (count < fewest_pairs) {
        return {ratio_of(median(times), median(others)),
                ratio_of(quantile(times, 0.25), quantile(others, 0.75)) / worst_noise,
                ratio_of(quantile(times, 0.75), quantile(others, 0.25)) * worst_noise};
    }
    std::vector<double> logs(count);
    for (std::size_t at = 0; at < count; ++at) logs[at] = std::log(ratio_of(times[at], others[at]));
    std::ranges::sort(logs);
    const std::size_t trimmed = count / 5;
    const std::size_t kept = count - 2 * trimmed;
    const double centre = mean(std::span(logs).subspan(trimmed, kept));

    const double lowest = logs[trimmed];
    const double highest = logs[count - trimmed - 1];
    for (double& value : logs) value = std::clamp(value, lowest, highest);
    const double winsorised_mean = mean(logs);
    double squares = 0;
    for (const double value : logs) squares += (value - winsorised_mean) * (value - winsorised_mean);
    const double error = std::sqrt(squares / static_cast<double>(kept * (kept - 1)));
    const boost::math::students_t distribution(static_cast<double>(kept - 1));
    const double margin = boost::math::quantile(distribution, (1 + confidence) / 2) * error + layout_bias;
    return {std::exp(centre), std::exp(centre - margin), std::exp(centre + margin)};
}

}  // namespace gauntlet::timing
