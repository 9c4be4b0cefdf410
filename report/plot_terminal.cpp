#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "report/plot_scale.h"

namespace gauntlet {
namespace {

constexpr std::size_t rows = 12;
constexpr std::size_t axis_label_width = 8;
constexpr std::size_t widest = 64;

char series_mark(std::size_t series) {
    return static_cast<char>('a' + series % 26);
}

std::size_t cell_of(double place, std::size_t cells) {
    return std::lround(place * static_cast<double>(cells - 1));
}

// From the bottom row up. A letter is a measurement, and dots join them.
std::vector<std::string> canvas_of(const Plot& plot, const PlotScales& scales, std::size_t columns) {
    std::vector<std::string> canvas(rows, std::string(columns, ' '));
    if (plot.limit > Seconds(0))
        canvas[cell_of(scales.time.place(plot.limit.count()), rows)].assign(columns, '-');
    const auto column_of = [&](const Rung& point) {
        return cell_of(scales.size.place(static_cast<double>(point.size)), columns);
    };
    const auto height_of = [&](const Rung& point) { return scales.time.place(point.cpu.count()); };
    for (const Plot::Series& series : plot.series) {
        for (std::size_t at = 1; at < series.points.size(); ++at) {
            const std::size_t from = column_of(series.points[at - 1]);
            const std::size_t to = column_of(series.points[at]);
            for (std::size_t column = from + 1; column < to; ++column) {
                const double along = static_cast<double>(column - from) / static_cast<double>(to - from);
                canvas[cell_of(
                    std::lerp(height_of(series.points[at - 1]), height_of(series.points[at]), along), rows)]
                      [column] = '.';
            }
        }
    }
    for (std::size_t index = 0; index < plot.series.size(); ++index) {
        for (const Rung& point : plot.series[index].points) {
            char& cell = canvas[cell_of(height_of(point), rows)][column_of(point)];
            cell = cell == '*' || (cell >= 'a' && cell != series_mark(index)) ? '*' : series_mark(index);
        }
    }
    return canvas;
}

std::string painted(const std::string& row, const Style& style) {
    std::string text;
    const std::size_t end = row.find_last_not_of(' ') + 1;
    for (std::size_t from = 0, to = 0; from < end; from = to) {
        to = std::min(row.find_first_not_of(row[from], from), end);
        const std::string run = row.substr(from, to - from);
        text += row[from] == '-'   ? style.caution(run)
                : row[from] == '.' ? style.dim(run)
                : row[from] == ' ' ? run
                                   : style.bold(run);
    }
    return text;
}

std::string size_axis(const Plot& plot, const LogScale& scale, std::size_t columns) {
    std::vector<std::string> line(columns, "─");
    std::string labels;
    for (const double size : scale.ticks(columns / 9)) {
        const std::size_t column = cell_of(scale.place(size), columns);
        const std::string label = size_label(size);
        const std::size_t start = axis_label_width + 2 + column - character_count(label) / 2;
        if (start <= character_count(labels)) continue;
        line[column] = "┬";
        labels += std::string(start - character_count(labels), ' ') + label;
    }
    return fmt::format("{:{}} └{} {}\n{}\n", "", axis_label_width, joined(line, ""), one_line(plot.size_name),
                       labels);
}

}  // namespace

std::string terminal_text(const Plot& plot, const Style& style) {
    const std::optional<PlotScales> scales = scales_of(plot);
    if (!scales) return "";
    const std::size_t columns = std::min(widest, style.width - axis_label_width - 10);
    const std::vector<std::string> canvas = canvas_of(plot, *scales, columns);
    std::vector<std::string> labels(rows);
    for (const double time : scales->time.ticks(rows / 2))
        labels[cell_of(scales->time.place(time), rows)] = time_label(time);
    std::string text;
    for (std::size_t row = rows; row-- > 0;) {
        const bool is_limit = canvas[row].find('-') != std::string::npos;
        if (is_limit) labels[row] = time_label(plot.limit.count());
        text += fmt::format("{:>{}} {}{}{}\n", labels[row], axis_label_width, labels[row].empty() ? "│" : "┤",
                            painted(canvas[row], style), is_limit ? style.caution(" limit") : "");
    }
    text += size_axis(plot, scales->size, columns);
    std::size_t used = style.width;
    for (std::size_t index = 0; plot.series.size() > 1 && index < plot.series.size(); ++index) {
        const std::string name = one_line(plot.series[index].name);
        if (used + name.size() + 5 > style.width) {
            text += (index == 0 ? "" : "\n") + std::string(axis_label_width - 1, ' ');
            used = axis_label_width;
        }
        text += fmt::format("   {} {}", style.bold(std::string(1, series_mark(index))), name);
        used += name.size() + 5;
    }
    return text + (plot.series.size() > 1 ? "\n" : "");
}

}  // namespace gauntlet
