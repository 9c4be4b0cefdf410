#include "runner/build/source_text.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

namespace gauntlet {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// An apostrophe after a number separates its digits. After any other word, as in case'x', it is a quote.
bool ends_in_number(std::string_view code) {
    std::size_t start = code.size();
    while (start > 0 && (is_word_character(code[start - 1]) || code[start - 1] == '\'')) --start;
    return start < code.size() && is_digit(code[start]);
}

// Just past the comment or quotation that starts at `at`; `at` itself if none does.
std::size_t end_of_non_code(std::string_view source, std::size_t at) {
    const std::string_view rest = source.substr(at);
    const auto past = [&](std::string_view closer, std::size_t opener) {
        return std::min(source.find(closer, at + opener), source.size() - closer.size()) + closer.size();
    };
    if (rest.starts_with("//")) return std::min(source.find('\n', at), source.size());
    if (rest.starts_with("/*")) return past("*/", 2);
    if (rest.starts_with(R"(""")")) return past(R"(""")", 3);
    if (rest[0] != '"' && (rest[0] != '\'' || ends_in_number(source.substr(0, at)))) return at;
    std::size_t end = at + 1;
    while (end < source.size() && source[end] != rest[0] && source[end] != '\n')
        end += source[end] == '\\' ? 2 : 1;
    return std::min(end + 1, source.size());
}

std::optional<std::int64_t> literal_value(std::string_view word) {
    if (word.empty() || !is_digit(word[0])) return std::nullopt;
    word = word.substr(0, word.find_last_not_of("uUlL") + 1);
    if (word.starts_with("0x") && word.size() <= 18)
        return std::strtoll(std::string(word).c_str(), nullptr, 16);
    try {
        return parse_integer(word);
    } catch (const UserError&) {
        return std::nullopt;
    }
}

// The value of `left` and the operation that follows it, for the few that spell constants.
std::optional<std::int64_t> combined(std::int64_t left, const std::vector<std::string_view>& words,
                                     std::size_t& at) {
    const auto word = [&](std::size_t ahead) { return at + ahead < words.size() ? words[at + ahead] : ""; };
    const bool is_double = word(1) == word(2);
    const std::optional<std::int64_t> right = literal_value(word(is_double ? 3 : 2));
    if (!right) return std::nullopt;
    const std::string operation = std::string(word(1)) + std::string(is_double ? word(2) : "");
    __int128 value = -1;
    if (operation == "+") value = __int128{left} + *right;
    if (operation == "-") value = __int128{left} - *right;
    if (operation == "*") value = __int128{left} * *right;
    if (operation == "<<" && *right < 63) value = __int128{left} << *right;
    if (operation == "**" && *right < 63) {
        value = 1;
        for (std::int64_t step = 0; step < *right && value <= INT64_MAX; ++step) value *= left;
    }
    if (value < 0 || value > INT64_MAX) return std::nullopt;
    at += is_double ? 3 : 2;
    return static_cast<std::int64_t>(value);
}

}  // namespace

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || (c & 0x80) != 0;
}

std::string without_comments(std::string_view source, bool keep_strings) {
    std::string code(source);
    for (std::size_t at = 0; at < source.size();) {
        const std::size_t end = end_of_non_code(source, at);
        if (source[at] == '/' || !keep_strings)
            std::replace_if(
                code.begin() + at, code.begin() + end, [](char c) { return c != '\n'; }, ' ');
        at = std::max(end, at + 1);
    }
    return code;
}

Directive directive_in(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('#')) return {};
    line = trimmed(line.substr(1));
    const std::size_t length = std::ranges::find_if_not(line, is_word_character) - line.begin();
    return {line.substr(0, length), trimmed(line.substr(length))};
}

std::vector<std::string_view> lexemes(std::string_view code) {
    std::vector<std::string_view> found;
    for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
        const auto continues = [&](char c) {
            return is_word_character(c) || (is_digit(code[at]) && (c == '\'' || c == '.'));
        };
        for (end = at + 1; is_word_character(code[at]) && end < code.size() && continues(code[end]);) ++end;
        if (!is_space(code[at])) found.push_back(code.substr(at, end - at));
    }
    return found;
}

std::vector<std::int64_t> constants_in(std::string_view source) {
    constexpr std::int64_t least_of_interest = 8;
    const std::vector<std::string_view> words = lexemes(source);
    std::set<std::int64_t> constants;
    for (std::size_t at = 0; at < words.size(); ++at) {
        for (auto value = literal_value(words[at]); value; value = combined(*value, words, at)) {
            if (*value >= least_of_interest) constants.insert(*value);
        }
    }
    return {constants.begin(), constants.end()};
}

std::vector<std::string> quoted_words_in(std::string_view source) {
    constexpr std::size_t longest = 40;
    std::set<std::string> words;
    for (const std::string_view line : split_lines(source)) {
        std::string spelled;  // letter by letter, as in s[i] == 'n' && s[i + 1] == 'o'
        for (std::size_t at = 0, end = 0; at < line.size() && directive_in(line).name != "include";
             at = std::max(end, at + 1)) {
            end = end_of_non_code(line, at);
            if (end < at + 2 || line[at] == '/') continue;
            if (end == at + 3 && std::isalnum(static_cast<unsigned char>(line[at + 1])) != 0)
                spelled += line[at + 1];
            for (const std::string& word : split_words(line.substr(at + 1, end - at - 2))) {
                if (word.size() >= 2 && word.size() <= longest &&
                    word.find_first_of("%\\") == std::string::npos)
                    words.insert(word);
            }
        }
        if (spelled.size() >= 2 && spelled.size() <= longest) words.insert(spelled);
    }
    return {words.begin(), words.end()};
}

}  // namespace gauntlet
