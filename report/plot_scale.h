// The logarithmic axes that the plots share.
#pragma once

#include <string>
#include <vector>

#include "report/plot.h"

namespace gauntlet {

struct LogScale {
    double low = 1;
    double high = 10;

    double place(double value) const;  // from 0 to 1

    // Round values within the scale; at most about that many.
    std::vector<double> ticks(std::size_t most) const;
};

struct PlotScales {
    LogScale size;
    LogScale time;  // in seconds
};

// Nothing if the plot has no points.
std::optional<PlotScales> scales_of(const Plot& plot);

std::string size_label(double size);     // "42,000", "10^6"
std::string time_label(double seconds);  // "1 ms", "10 s"

}  // namespace gauntlet
