// An example input, cut into lines of tokens.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace gauntlet::inference {

struct Token {
    std::string_view text;
    std::int64_t value = 0;  // times 10^digits
    int digits = -1;         // after the point; -1 for a word, which 007 and numbers beyond 64 bits are too

    bool is_word() const { return digits < 0; }
    bool is_int() const { return digits == 0; }
};

using Tokens = std::span<const Token>;

struct Line {
    Tokens tokens;  // never empty
    bool after_blank = false;
};

// Points into the text that it was made from.
class Sample {
public:
    explicit Sample(std::string_view text);
    Sample(Sample&&) noexcept = default;

    const std::vector<Line>& lines() const { return lines_; }

private:
    std::vector<Token> tokens_;
    std::vector<Line> lines_;
};

}  // namespace gauntlet::inference
