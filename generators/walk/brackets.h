// Matching the brackets of a word.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace gauntlet::specs {

// Places in the word, from 0.
struct BracketMatch {
    std::optional<std::uint32_t> stray;   // the first letter that neither opens a bracket nor closes the last
    std::vector<std::uint32_t> unclosed;  // at that letter, or at the end
};

// `pairs` holds each opening bracket before its closing one.
template <class Letters>
BracketMatch match_brackets(std::string_view pairs, const Letters& letters) {
    BracketMatch match;
    for (std::uint32_t at = 0; at < letters.size() && !match.stray; ++at) {
        const std::size_t kind = pairs.find(static_cast<char>(letters[at]));
        if (kind % 2 == 0)
            match.unclosed.push_back(at);
        else if (kind == std::string_view::npos || match.unclosed.empty() ||
                 letters[match.unclosed.back()] != pairs[kind - 1])
            match.stray = at;
        else
            match.unclosed.pop_back();
    }
    return match;
}

}  // namespace gauntlet::specs
