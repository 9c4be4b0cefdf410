#include "report/plot_scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace gauntlet {

double LogScale::place(double value) const {
    return std::log(std::clamp(value, low, high) / low) / std::log(high / low);
}

std::vector<double> LogScale::ticks(std::size_t most) const {
    constexpr double slack = 1.000001;
    const double decades = std::log10(high / low);
    const int stride = static_cast<int>(std::ceil(decades / static_cast<double>(most)));
    std::vector<double> values;
    for (int power = static_cast<int>(std::floor(std::log10(high * slack))); std::pow(10, power + 1) > low;
         power -= stride) {
        for (const int digit : {5, 2, 1}) {
            const double value = digit * std::pow(10, power);
            if ((digit == 1 || 3 * decades <= most) && value * slack >= low && value <= high * slack)
                values.push_back(value);
        }
    }
    std::ranges::reverse(values);
    return values;
}

Plot plot_of(const ProblemResult& problem) {
    Plot plot{problem.name, problem.size_name, problem.limits.time};
    for (const ProgramResult& program : problem.programs) {
        if (!program.speed.ladder.empty()) plot.series.push_back({program.name, program.speed.ladder});
    }
    return plot;
}

std::optional<PlotScales> scales_of(const Plot& plot) {
    constexpr double shortest = 1e-4;
    LogScale size{INFINITY, 0};
    LogScale time{INFINITY, std::max(plot.limit.count(), shortest)};
    for (const Plot::Series& series : plot.series) {
        for (const Rung& point : series.points) {
            const double at = std::max(static_cast<double>(point.size), 1.0);
            const double cpu = std::max(point.cpu.count(), shortest);
            size = {std::min(size.low, at), std::max(size.high, at)};
            time = {std::min(time.low, cpu), std::max(time.high, cpu)};
        }
    }
    if (size.high == 0) return std::nullopt;
    size.high = std::max(size.high, 2 * size.low);
    time.low = std::min(time.low, time.high / 10);
    return PlotScales{size, time};
}

std::string size_label(double size) {
    const double power = std::floor(std::log10(std::max(size, 1.0) * 1.000001));
    const double lead = size / std::pow(10, power);
    const bool is_round = std::abs(lead - std::round(lead)) < 1e-9;
    if (size < 1e9 && (size < 1e5 || !is_round)) return with_commas(std::llround(size));
    return is_round && std::round(lead) == 1 ? fmt::format("10^{}", power)
                                             : fmt::format("{:.3g}·10^{}", lead, power);
}

std::string time_label(double seconds) {
    return seconds < 0.9995 ? fmt::format("{:.3g} ms", seconds * 1000) : fmt::format("{:.4g} s", seconds);
}

}  // namespace gauntlet
