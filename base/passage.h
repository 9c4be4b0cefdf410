// A text with a place of interest, and the part of it that fits on a screen or in a stored run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

struct Frame {
    std::size_t lines = 10;
    std::size_t columns = 80;
};

struct Passage {
    std::string before;
    std::string marked;  // the token at the place of interest
    std::string after;
    std::uint64_t first_line = 1;
    std::uint64_t bytes = 0;  // of the whole text
    bool is_whole = true;

    // All of `text`, as it is. Without an offset, the start is what matters.
    static Passage of(std::string_view text, std::optional<std::size_t> offset = std::nullopt);

    // The lines around the place of interest, safe to print. "…" stands where a line is cut.
    Passage within(Frame frame) const;

    std::string text() const { return before + marked + after; }
};

// The first and the last lines of a message, safe to print.
std::string abridged(std::string_view text, Frame frame = {30, 400});

}  // namespace gauntlet
