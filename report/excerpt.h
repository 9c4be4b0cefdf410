// The part of a text, however long, that is worth a place on one screen. The lines are safe to print.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

struct Frame {
    std::size_t lines = 10;
    std::size_t columns = 80;
};

// The start, and how much there is in all if that is more.
std::vector<std::string> head_of(std::string_view text, Frame frame);

// The start and the end.
std::vector<std::string> ends_of(std::string_view text, Frame frame);

// All of a short text; of a longer one, the lines around `offset`, with their numbers.
std::vector<std::string> around(std::string_view text, std::size_t offset, Frame frame);

}  // namespace gauntlet
