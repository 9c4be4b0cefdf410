#include "report/style.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "base/places.h"
#include "base/text.h"

namespace gauntlet {
namespace {

std::size_t visible_width(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t escape = text.find('\x1b'); escape != std::string_view::npos;
         escape = text.find('\x1b')) {
        width += character_count(text.substr(0, escape));
        text.remove_prefix(text.find('m', escape) + 1);
    }
    return width + character_count(text);
}

}  // namespace

Style Style::of_standard_output() {
    constexpr std::size_t narrowest = 60;
    Style style;
    if (isatty(STDOUT_FILENO) == 0) return style;
    style.colour = environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        style.width = std::max<std::size_t>(size.ws_col, narrowest);
        style.height = size.ws_row;
    }
    return style;
}

std::string Style::painted(std::string_view code, std::string_view text) const {
    return colour && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string Style::verdict(Verdict verdict, bool declared) const {
    return verdict == Verdict::ac ? good(name_of(verdict))
           : declared             ? caution(name_of(verdict))
                                  : bad(name_of(verdict));
}

std::vector<std::string> Style::lines_of(std::string_view line, std::size_t indent) const {
    return wrapped(line, height ? width - std::min(indent, width / 2) : SIZE_MAX);
}

std::string Style::paragraph(std::string_view label, std::string_view line) const {
    const std::size_t indent = visible_width(label);
    return std::string(label) + joined(lines_of(line, indent), "\n" + std::string(indent, ' ')) + "\n";
}

std::string Style::aside(std::string_view line) const {
    return dim(joined(lines_of(line, 0), "\n")) + "\n";
}

bool Style::overflows(std::string_view text) const {
    return height && split_lines(text).size() >= *height;
}

std::string one_line(std::string_view text) {
    return replaced(replaced(printable(text), "\n", "\\n"), "\t", "\\t");
}

std::string name_tail(const std::string& name, std::size_t limit) {
    if (name.size() <= limit) return name;
    std::size_t start = name.size() - limit + 1;
    while (start < name.size() && utf8_length(std::string_view(name).substr(start)) == 0) ++start;
    return "…" + name.substr(start);
}

void Table::add_heading(const std::vector<std::string>& names, const Style& style) {
    rows_.emplace_back();
    for (const std::string& name : names) rows_.back().push_back(style.dim(name));
}

void Table::fit(const Style& style, const std::vector<std::size_t>& spare, std::size_t indent) {
    const auto fits = [&](std::string_view line) { return indent + visible_width(line) <= style.width; };
    for (const std::size_t column : spare) {
        const std::string whole = text();
        if (!style.height || std::ranges::all_of(split_lines(whole), fits)) return;
        for (std::vector<std::string>& row : rows_) {
            if (column < row.size()) row[column].clear();
        }
    }
}

std::string Table::text(std::string_view indent) const {
    std::vector<std::size_t> widths(alignment_.size());
    for (const std::vector<std::string>& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], visible_width(row[column]));
    }
    std::string text;
    for (const std::vector<std::string>& row : rows_) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (widths[column] == 0) continue;
            const std::string padding(widths[column] - visible_width(row[column]), ' ');
            line += (alignment_[column] == 'r' ? padding + row[column] : row[column] + padding) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

}  // namespace gauntlet
