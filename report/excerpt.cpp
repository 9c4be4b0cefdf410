#include "report/excerpt.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace gauntlet {
namespace {

std::size_t line_count(std::string_view text) {
    return std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

std::string_view line_at(std::string_view text, std::size_t start) {
    return text.substr(start, text.find('\n', start) - start);
}

// From a little before `focus`, where the line is too long to show whole.
std::string fitted(std::string_view line, std::size_t columns, std::size_t focus = 0) {
    std::size_t from =
        line.size() > columns && focus > columns / 2 ? std::min(focus, line.size()) - columns / 2 : 0;
    while (from > 0 && (line[from] & 0xc0) == 0x80) --from;
    return (from > 0 ? "…" : "") + printable(shortened(line.substr(from), columns));
}

// The start of the line that is `count` above the one that holds `offset`.
std::size_t start_of_line(std::string_view text, std::size_t offset, std::size_t count) {
    std::size_t start = text.substr(0, offset).rfind('\n') + 1;
    for (; count > 0 && start > 0; --count) start = text.substr(0, start - 1).rfind('\n') + 1;
    return start;
}

std::vector<std::string> first_lines(std::string_view text, Frame frame) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size() && lines.size() < frame.lines;
         start += line_at(text, start).size() + 1)
        lines.push_back(fitted(line_at(text, start), frame.columns));
    return lines;
}

bool fits(std::string_view text, Frame frame) {
    return line_count(text) <= frame.lines &&
           std::ranges::all_of(split_lines(text),
                               [&](std::string_view line) { return line.size() <= frame.columns; });
}

}  // namespace

std::vector<std::string> head_of(std::string_view text, Frame frame) {
    if (text.empty()) return {"(nothing)"};
    if (fits(text, frame)) return first_lines(text, frame);
    std::vector<std::string> lines = first_lines(text, {frame.lines - 1, frame.columns});
    lines.push_back(fmt::format("… {} on {} in all", counted(token_count(text), "token"),
                                counted(line_count(text), "line")));
    return lines;
}

std::vector<std::string> ends_of(std::string_view text, Frame frame) {
    while (text.ends_with('\n')) text.remove_suffix(1);
    if (line_count(text) <= frame.lines) return first_lines(text, frame);
    const std::size_t at_start = frame.lines / 3;
    const std::size_t at_end = frame.lines - at_start - 1;
    std::vector<std::string> lines = first_lines(text, {at_start, frame.columns});
    lines.emplace_back("…");
    std::ranges::move(first_lines(text.substr(start_of_line(text, text.size(), at_end - 1)), frame),
                      std::back_inserter(lines));
    return lines;
}

std::vector<std::string> around(std::string_view text, std::size_t offset, Frame frame) {
    if (fits(text, frame)) return head_of(text, frame);
    offset = std::min(offset, text.size() - 1);
    const std::size_t own_start = start_of_line(text, offset, 0);
    std::size_t start = start_of_line(text, offset, frame.lines / 2);
    std::size_t number = line_count(text.substr(0, start)) + 1;
    const std::size_t digits = std::to_string(number + frame.lines).size();
    std::vector<std::string> lines;
    for (; start < text.size() && lines.size() < frame.lines; start += line_at(text, start).size() + 1) {
        const bool is_own = start == own_start;
        lines.push_back(fmt::format(
            "{:>{}}{} {}", number++, digits, is_own ? '>' : '|',
            fitted(line_at(text, start), frame.columns - digits - 3, is_own ? offset - start : 0)));
    }
    return lines;
}

}  // namespace gauntlet
