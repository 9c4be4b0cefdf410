// The part of a text, however long, that a stored run keeps and a report shows. It is safe to print.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gauntlet {

struct Passage {
    std::string before;  // starts with "…" if its line does not
    std::string marked;  // the token at the place of interest
    std::string after;   // ends with "…" if there is more
    std::uint64_t first_line = 1;
    std::uint64_t bytes = 0;  // of the whole text
    bool is_whole = true;

    std::string text() const { return before + marked + after; }
};

Passage opening_of(std::string_view text);
Passage passage_around(std::string_view text, std::size_t offset);

// The start and the end of a message.
std::string abridged(std::string_view text);

}  // namespace gauntlet
