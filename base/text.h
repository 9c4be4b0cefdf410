// Small jobs on text, most of them about showing other people's bytes safely.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

// Removes the first token from `text` and returns it; empty at the end.
inline std::string_view take_token(std::string_view& text) {
    std::size_t from = 0;
    while (from < text.size() && is_space(text[from])) ++from;
    std::size_t to = from;
    while (to < text.size() && !is_space(text[to])) ++to;
    const std::string_view token = text.substr(from, to - from);
    text.remove_prefix(to);
    return token;
}

std::size_t token_count(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string> split_words(std::string_view text);
std::vector<std::string_view> split_lines(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string lowered(std::string_view text);

// The length of the well-formed UTF-8 character that starts `text`, or 0.
std::size_t utf8_length(std::string_view text);
std::size_t character_count(std::string_view text);

// Valid UTF-8 that cannot drive a terminal: control characters other than tab and line feed,
// direction overrides and stray bytes become \xNN.
std::string printable(std::string_view bytes);

// At most about `limit` bytes of `text`, with "…" for the rest.
std::string shortened(std::string_view text, std::size_t limit);

// A line broken at blanks into lines of at most `width` characters, as far as its words allow.
std::vector<std::string> wrapped(std::string_view line, std::size_t width);

// One word of a shell command, quoted only where it has to be.
std::string shell_quoted(std::string_view word);

// "; did you mean 'x'?" for the candidate that `word` is most likely a slip for, or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

// "1 case", "1,200 cases".
std::string counted(std::uint64_t number, std::string_view noun);

}  // namespace gauntlet
