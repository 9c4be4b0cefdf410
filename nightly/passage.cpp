#include "nightly/passage.h"

#include <algorithm>

#include "base/text.h"

namespace gauntlet {
namespace {

// Moves `offset` back to the start of its character.
std::size_t aligned(std::string_view text, std::size_t offset) {
    for (int step = 0; step < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xc0) == 0x80;
         ++step)
        --offset;
    return offset;
}

std::size_t end_after(std::string_view text, std::size_t from, std::size_t lines, std::size_t bytes) {
    std::size_t end = from;
    for (; end < text.size() && end - from < bytes && lines > 0; ++end) lines -= text[end] == '\n' ? 1 : 0;
    return std::max(from, aligned(text, end));
}

std::size_t start_before(std::string_view text, std::size_t from, std::size_t lines, std::size_t bytes) {
    std::size_t start = from;
    for (; start > 0 && from - start < bytes; --start) {
        if (text[start - 1] == '\n' && lines-- == 0) break;
    }
    return aligned(text, start);
}

std::string up_to(std::string_view text, std::size_t from, std::size_t end) {
    return printable(text.substr(from, end - from)) + (end < text.size() ? "…" : "");
}

}  // namespace

Passage opening_of(std::string_view text) {
    constexpr std::size_t most_lines = 20;
    constexpr std::size_t most_bytes = 800;
    const std::size_t end = end_after(text, 0, most_lines, most_bytes);
    return {.after = up_to(text, 0, end), .bytes = text.size(), .is_whole = end == text.size()};
}

Passage passage_around(std::string_view text, std::size_t offset) {
    constexpr std::size_t lines_beside = 4;
    constexpr std::size_t bytes_beside = 200;
    offset = aligned(text, std::min(offset, text.size()));
    std::size_t token_end = offset;
    while (token_end < text.size() && token_end - offset < bytes_beside && !is_space(text[token_end]))
        ++token_end;
    token_end = std::max(offset, aligned(text, token_end));
    const std::size_t start = start_before(text, offset, lines_beside, bytes_beside);
    const std::size_t end = end_after(text, token_end, lines_beside + 1, bytes_beside);
    const bool starts_line = start == 0 || text[start - 1] == '\n';
    return {(starts_line ? "" : "…") + printable(text.substr(start, offset - start)),
            printable(text.substr(offset, token_end - offset)),
            up_to(text, token_end, end),
            static_cast<std::uint64_t>(std::ranges::count(text.substr(0, start), '\n')) + 1,
            text.size(),
            start == 0 && end == text.size()};
}

std::string abridged(std::string_view text) {
    constexpr std::size_t lines_an_end = 15;
    constexpr std::size_t bytes_an_end = 1200;
    while (text.ends_with('\n')) text.remove_suffix(1);
    const std::size_t head_end = end_after(text, 0, lines_an_end, bytes_an_end);
    const std::size_t tail_start = start_before(text, text.size(), lines_an_end, bytes_an_end);
    if (tail_start <= head_end) return printable(text);
    return printable(text.substr(0, head_end)) + "…\n" + printable(text.substr(tail_start));
}

}  // namespace gauntlet
