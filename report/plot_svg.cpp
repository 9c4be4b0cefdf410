#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "report/escaping.h"
#include "report/plot_scale.h"

namespace gauntlet {
namespace {

constexpr int left = 62;
constexpr int right_margin = 24;
constexpr int top = 34;
constexpr int bottom = 300;
constexpr int legend_top = bottom + 62;
constexpr int legend_column_width = 180;
constexpr int size_tick_width = 68;
constexpr int legend_row = 20;
constexpr std::size_t longest_legend = 24;

// Each stands out on white and on black. After the colours, the dashes change.
constexpr std::array colours = {"#2f81f7", "#d9730d", "#1a9e77", "#b86bd9", "#d6548f", "#8f8f1f", "#1ba3b8"};
constexpr std::array dashes = {"none", "6 3", "2 3"};
constexpr std::string_view limit_colour = "#e5484d";

std::string svg_escaped(std::string_view text) {
    return markup_escaped(one_line(text));
}

std::string text_at(double x, double y, std::string_view attributes, std::string_view markup) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, markup);
}

std::string size_markup(double size) {
    std::string label = size_label(size);
    const std::size_t caret = label.find('^');
    if (caret == std::string::npos) return label;
    return fmt::format(R"({}<tspan dy="-5" font-size="10">{}</tspan>)", label.substr(0, caret),
                       label.substr(caret + 1));
}

class Drawing {
public:
    Drawing(const Plot& plot, PlotScales scales, int width)
        : plot_(plot),
          scales_(scales),
          right_(width - right_margin),
          legend_columns_((right_ - left) / legend_column_width) {
        scales_.time.low /= 1.3;
        scales_.time.high *= 1.6;
    }

    std::size_t height() const {
        return legend_top + (plot_.series.size() - 1) / legend_columns_ * legend_row + 12;
    }

    std::string axes() const {
        constexpr std::string_view faint = R"(stroke="currentColor" stroke-opacity="0.15")";
        std::string svg;
        for (const double size : scales_.size.ticks((right_ - left) / size_tick_width)) {
            svg += fmt::format("<path d=\"M{:.1f} {}V{}\" {}/>\n", x(size), top, bottom, faint);
            svg += text_at(x(size), bottom + 19, R"(text-anchor="middle")", size_markup(size));
        }
        for (const double time : scales_.time.ticks(7)) {
            svg += fmt::format("<path d=\"M{} {:.1f}H{}\" {}/>\n", left, y(time), right_, faint);
            svg += text_at(left - 8, y(time) + 4, R"(text-anchor="end")", time_label(time));
        }
        svg += fmt::format(
            "<path d=\"M{} {}V{}H{}\" fill=\"none\" stroke=\"currentColor\" stroke-opacity=\"0.6\"/>\n", left,
            top, bottom, right_);
        return svg + text_at((left + right_) / 2.0, bottom + 38,
                             R"(text-anchor="middle" font-style="italic")", svg_escaped(plot_.size_name));
    }

    std::string limit() const {
        if (plot_.limit <= Seconds(0)) return "";
        const double level = y(plot_.limit.count());
        return fmt::format(
                   "<path d=\"M{} {:.1f}H{}\" stroke=\"{}\" stroke-width=\"1.5\" stroke-dasharray=\"7 "
                   "4\"/>\n",
                   left, level, right_, limit_colour) +
               text_at(left + 8, level + 16, fmt::format("fill=\"{}\"", limit_colour),
                       "limit " + time_label(plot_.limit.count()));
    }

    std::string series(std::size_t index) const {
        const Plot::Series& series = plot_.series[index];
        const char* colour = colours[index % colours.size()];
        const std::string stroke = fmt::format(
            R"(fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round" stroke-dasharray="{}")",
            colour, dashes[index / colours.size() % dashes.size()]);
        std::string points;
        std::string dots;
        for (const Rung& point : series.points) {
            const double across = x(static_cast<double>(point.size));
            const double down = y(point.cpu.count());
            points += fmt::format("{:.1f},{:.1f} ", across, down);
            dots += fmt::format(
                "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3\" fill=\"{}\"><title>{}: {} at "
                "{}</title></circle>\n",
                across, down, colour, svg_escaped(series.name), format_duration(point.cpu),
                with_commas(point.size));
        }
        const int key_x =
            left + static_cast<int>(index % legend_columns_) * (right_ - left) / legend_columns_;
        const int key_y = legend_top + static_cast<int>(index / legend_columns_) * legend_row;
        return fmt::format("<polyline points=\"{}\" {}/>\n{}<path d=\"M{} {}h18\" {}/>\n", trimmed(points),
                           stroke, dots, key_x, key_y - 4, stroke) +
               text_at(key_x + 24, key_y, "", svg_escaped(name_tail(series.name, longest_legend)));
    }

private:
    double x(double size) const { return left + (right_ - left) * scales_.size.place(size); }
    double y(double time) const { return bottom - (bottom - top) * scales_.time.place(time); }

    const Plot& plot_;
    PlotScales scales_;
    int right_;
    int legend_columns_;
};

}  // namespace

std::string svg_text(const Plot& plot, int width) {
    const std::optional<PlotScales> scales = scales_of(plot);
    if (!scales) return "";
    const Drawing drawing(plot, *scales, width);
    const std::string title =
        svg_escaped((plot.title.empty() ? "" : plot.title + ": ") + "CPU time against " + plot.size_name);
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\" "
        "fill=\"currentColor\" font-family=\"system-ui, sans-serif\" font-size=\"13\">\n",
        width, drawing.height(), title);
    svg += text_at(left, top - 14, R"(font-weight="600")", title) + drawing.axes() + drawing.limit();
    for (std::size_t index = 0; index < plot.series.size(); ++index) svg += drawing.series(index);
    return svg + "</svg>\n";
}

}  // namespace gauntlet
