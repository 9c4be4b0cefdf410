// Text as an input holds it: one value in 0..255 for each byte.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::specs {

constexpr bool is_digit(std::int64_t letter) {
    return letter >= '0' && letter <= '9';
}

inline std::vector<std::int64_t> as_letters(std::string_view text) {
    std::vector<std::int64_t> letters(text.size());
    std::ranges::transform(text, letters.begin(), [](char byte) { return static_cast<unsigned char>(byte); });
    return letters;
}

inline std::string as_text(std::span<const std::int64_t> letters) {
    std::string text(letters.size(), ' ');
    std::ranges::transform(letters, text.begin(), [](std::int64_t code) { return static_cast<char>(code); });
    return text;
}

}  // namespace gauntlet::specs
