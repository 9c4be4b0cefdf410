// Time against size, on logarithmic axes, with the limit drawn in.
#pragma once

#include <string>
#include <vector>

#include "findings/outcome.h"
#include "report/style.h"

namespace gauntlet {

struct Plot {
    struct Series {
        std::string name;
        std::vector<Rung> points;  // by size
    };

    std::string title;
    std::string size_name;
    Seconds limit{0};
    std::vector<Series> series;
};

// Of the programs that have a ladder.
Plot plot_of(const ProblemResult& problem);

constexpr int wide_plot_width = 640;
constexpr int narrow_plot_width = 360;

// One <svg> element, which is also a whole file. It scales with its box, has no ids and no background, and
// draws text and axes in `currentColor`, so any number fit into a light or a dark page. Empty without points.
std::string svg_text(const Plot& plot, int width = wide_plot_width);

std::string terminal_text(const Plot& plot, const Style& style);

}  // namespace gauntlet
