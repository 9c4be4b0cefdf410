#include "generators/language/set_slips.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "generators/language/letters.h"

namespace gauntlet::specs {
namespace {

using Slip = std::optional<std::string>;

// The first of the digits, small letters or capitals that it is among; otherwise 0.
char class_of(char c) {
    return is_digit(c) ? '0' : c >= 'a' && c <= 'z' ? 'a' : c >= 'A' && c <= 'Z' ? 'A' : '\0';
}

bool has_class(char c) {
    return class_of(c) != '\0';
}

bool has_range(std::string_view text) {
    for (std::size_t at = 1; at + 1 < text.size(); ++at)
        if (text[at] == '-' && has_class(text[at - 1]) && has_class(text[at + 1])) return true;
    return false;
}

// The set with more characters, put where they make no range.
std::string with_added(std::string set, std::string_view more) {
    return set.insert(set.size() - (set.ends_with('-') && !set.ends_with("\\-") ? 1 : 0), more);
}

std::string advice(std::string_view rule, const std::string& meant, std::string_view what,
                   const std::string& literal) {
    return fmt::format(R"({}; write "{}", or "{}" if {})", rule, printable(meant), printable(literal), what);
}

Slip dotted_range(const std::string& set) {
    std::string meant = set;
    std::string literal = set;
    for (std::size_t at = meant.find("..", 1); at != std::string::npos; at = meant.find("..", at + 1)) {
        const std::size_t end = meant.find_first_not_of('.', at);
        if (end != std::string::npos && has_class(meant[at - 1]) && has_class(meant[end]))
            meant.replace(at, end - at, "-");
    }
    if (meant == set) return std::nullopt;
    while (literal.find("..") != std::string::npos) literal = replaced(literal, "..", ".");
    return advice("a range of characters has a dash", meant, "the dot is one of them", literal);
}

Slip bracketed(const std::string& set, const std::string& pair) {
    const std::size_t open = set.find(pair[0]);
    const std::size_t close = set.rfind(pair[1]);
    if (open == std::string::npos || close == std::string::npos || close < open) return std::nullopt;
    const std::string inside = set.substr(open + 1, close - open - 1);
    const std::string after = set.substr(close + 1);
    const bool is_whole = open == 0 && (after.empty() || after == "+" || after == "*");
    const bool has_cells = std::ranges::any_of(inside, [](char c) { return has_class(c) || c == '#'; });
    if (!has_range(inside) && !(is_whole && has_cells)) return std::nullopt;
    const auto bare = [&](std::string text) {
        std::erase_if(text, [&](char c) { return c == pair[0] || c == pair[1] || (is_whole && c == ','); });
        return text;
    };
    return advice("a set needs no brackets", bare(is_whole ? inside : set), "they are among its characters",
                  with_added(bare(set), pair));
}

Slip square_bracketed(const std::string& set) {
    return bracketed(set, "[]");
}

Slip braced(const std::string& set) {
    return bracketed(set, "{}");
}

Slip comma_separated(const std::string& set) {
    const std::size_t comma = set.find(',', 1);
    if (comma == std::string::npos || comma + 1 == set.size()) return std::nullopt;
    const bool parts_letters = has_class(set[comma - 1]) && has_class(set[comma + 1]);
    if (!parts_letters && set.find(',', comma + 1) == std::string::npos) return std::nullopt;
    std::string meant = replaced(set, ",-,", ",\\-,");
    std::erase(meant, ',');
    return advice("a set needs no commas", meant, "the comma is one of its characters",
                  with_added(meant, ","));
}

Slip range_of_numbers(const std::string& set) {
    if (set.size() < 4 || !is_digit(set[0]) || set[1] != '-' || !std::ranges::all_of(set.substr(2), is_digit))
        return std::nullopt;
    return fmt::format(
        R"(a set holds single characters; write an int in {}..{} for numbers, or list the digits)", set[0],
        set.substr(2));
}

Slip quoted_letters(const std::string& set) {
    const bool is_quoted = set.size() > 2 && set[0] == '\'' && set[2] == '\'';
    if (!is_quoted) return std::nullopt;
    std::string meant = replaced(replaced(set, "','", ""), "'", "");
    return advice("a set needs no inner quotes", meant, "the quote is one of its characters",
                  with_added(meant, "'"));
}

}  // namespace

std::optional<std::string> slip_in_set(const std::string& set) {
    for (const auto find :
         {quoted_letters, square_bracketed, braced, dotted_range, comma_separated, range_of_numbers})
        if (Slip slip = find(set)) return slip;
    return std::nullopt;
}

std::optional<std::string> slip_in_range(char first, char last) {
    if (first == last || (has_class(first) && class_of(first) == class_of(last)) ||
        (first <= '!' && last == '~'))
        return std::nullopt;
    if (first == 'A' && last == 'z') return "A-z also contains the symbols between Z and a; write A-Za-z";
    return fmt::format(
        R"({0}-{1} would be a range of symbols; write {0}\-{1} for a dash, or list the symbols)", first,
        last);
}

}  // namespace gauntlet::specs
