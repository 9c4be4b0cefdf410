#include "base/passage.h"

#include <algorithm>

#include "base/text.h"

namespace gauntlet {
namespace {

// The start of the line that is `count` above the one that holds `offset`.
std::size_t start_of_line(std::string_view text, std::size_t offset, std::size_t count) {
    std::size_t start = text.substr(0, offset).rfind('\n') + 1;
    for (; count > 0 && start > 0; --count) start = text.substr(0, start - 1).rfind('\n') + 1;
    return start;
}

// The first lines of `text`, the very first within `first_columns`. Clears `is_whole` if anything is left
// out.
std::string first_lines(std::string_view text, Frame frame, std::size_t first_columns, bool& is_whole) {
    std::string kept;
    for (std::size_t line = 0; line < frame.lines && !text.empty(); ++line) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        const std::size_t columns = line == 0 ? first_columns : frame.columns;
        is_whole &= length <= columns;
        kept += printable(shortened(text.substr(0, length), columns)) + (length < text.size() ? "\n" : "");
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    is_whole &= text.empty();
    return kept;
}

std::size_t start_of_character(std::string_view text, std::size_t offset) {
    for (int step = 0; step < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xc0) == 0x80;
         ++step)
        --offset;
    return offset;
}

}  // namespace

Passage Passage::of(std::string_view text, std::optional<std::size_t> offset) {
    if (!offset) return {.after = std::string(text), .bytes = text.size()};
    const std::size_t start = start_of_character(text, std::min(*offset, text.size()));
    const std::size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
    return {std::string(text.substr(0, start)), std::string(text.substr(start, end - start)),
            std::string(text.substr(end)), 1, text.size()};
}

Passage Passage::within(Frame frame) const {
    const auto lines_in = [](std::string_view text) {
        return static_cast<std::size_t>(std::ranges::count(text, '\n'));
    };
    const std::size_t lines_after = lines_in(after) + (after.ends_with('\n') ? 0 : 1);
    const std::size_t own_start = start_of_line(before, before.size(), 0);
    const std::size_t start =
        start_of_line(before, before.size(), frame.lines - std::min(lines_after, (frame.lines + 1) / 2));
    const std::string_view above = std::string_view(before).substr(start, own_start - start);
    Passage part{.first_line = first_line + lines_in(std::string_view(before).substr(0, start)),
                 .bytes = bytes,
                 .is_whole = is_whole && start == 0};
    part.before = first_lines(above, frame, frame.columns, part.is_whole);

    // The line of interest keeps half of its columns for what follows the place.
    std::string_view left = std::string_view(before).substr(own_start);
    const std::size_t right = marked.size() + std::min(after.find('\n'), after.size());
    if (const std::size_t room = frame.columns - std::min(right, frame.columns / 2); left.size() > room) {
        left.remove_prefix(start_of_character(left, left.size() - room));
        part.before += "…";
        part.is_whole = false;
    }
    part.before += printable(left);
    const std::size_t room = frame.columns - std::min(left.size(), frame.columns);
    part.marked = first_lines(marked, frame, room, part.is_whole);
    const std::string_view rest =
        std::string_view(after).substr(marked.size() > room ? right - marked.size() : 0);
    part.after = first_lines(rest, {frame.lines - lines_in(above), frame.columns},
                             room - std::min(marked.size(), room), part.is_whole);
    return part;
}

std::string abridged(std::string_view text, Frame frame) {
    while (text.ends_with('\n')) text.remove_suffix(1);
    bool is_whole = true;
    if (start_of_line(text, text.size(), frame.lines - 1) == 0)
        return first_lines(text, frame, frame.columns, is_whole);
    const std::size_t at_start = frame.lines / 3;
    const std::string_view end = text.substr(start_of_line(text, text.size(), frame.lines - at_start - 2));
    return first_lines(text, {at_start, frame.columns}, frame.columns, is_whole) + "…\n" +
           first_lines(end, frame, frame.columns, is_whole);
}

}  // namespace gauntlet
