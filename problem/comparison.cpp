#include "problem/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/text.h"

namespace gauntlet {
namespace {

// An integer of any length in one spelling.
std::optional<std::string> integer_of(std::string_view token) {
    const bool negative = token.starts_with('-');
    if (negative || token.starts_with('+')) token.remove_prefix(1);
    if (token.empty() || token.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
    token.remove_prefix(std::min(token.find_first_not_of('0'), token.size()));
    return std::string(negative && !token.empty() ? "-" : "").append(token);
}

bool is_close(const Comparison& rules, std::string_view expected, std::string_view got) {
    if (rules.integers_exact) {
        const auto expected_integer = integer_of(expected);
        const auto got_integer = integer_of(got);
        if (expected_integer && got_integer) return expected_integer == got_integer;
    }
    const auto right = number_of(expected);
    const auto given = number_of(got);
    if (!right || !given) return false;
    const long double allowed =
        std::max(rules.absolute_error.value_or(0), rules.relative_error.value_or(0) * std::abs(*right));
    // An error exactly at the bound passes, though binary fractions may put it a hair beyond.
    const long double rounding =
        4 * std::numeric_limits<long double>::epsilon() * (std::abs(*right) + allowed);
    return std::abs(*right - *given) <= allowed + rounding;
}

// A long token is shown from just before the character that differs.
std::string token_for_message(std::string_view token, std::size_t differs_at) {
    constexpr std::size_t longest = 40;
    if (token.empty()) return "the end of the output";
    const std::size_t from =
        token.size() > longest && differs_at > longest / 2 ? differs_at - longest / 2 : 0;
    return (from > 0 ? "…" : "") + printable(shortened(token.substr(from), longest));
}

std::string byte_for_message(std::string_view text, std::size_t at) {
    if (at == text.size()) return "the end of the output";
    if (text[at] == ' ') return "a space";
    if (text[at] == '\n') return "a line feed (\\n)";
    if (text[at] == '\r') return "a carriage return (\\r)";
    if (text[at] == '\t') return "a tab (\\t)";
    return "'" + printable(text.substr(at, std::max<std::size_t>(1, utf8_length(text.substr(at))))) + "'";
}

std::size_t common_prefix(std::string_view a, std::string_view b) {
    return std::ranges::mismatch(a, b).in1 - a.begin();
}

Difference differing_byte(std::string_view expected, std::size_t expected_at, std::string_view got,
                          std::size_t at) {
    const Place place = place_of(got, at);
    return {expected_at, at,
            fmt::format("line {}, column {}: expected {}, got {}", place.line, place.column,
                        byte_for_message(expected, expected_at), byte_for_message(got, at))};
}

// In the white space that starts the rest of each text.
std::optional<Difference> differing_space(std::string_view expected, std::string_view expected_rest,
                                          std::string_view got, std::string_view got_rest) {
    const auto space_of = [](std::string_view rest) {
        return rest.substr(0, rest.find_first_not_of(" \t\n\v\f\r"));
    };
    if (space_of(expected_rest) == space_of(got_rest)) return std::nullopt;
    const std::size_t same = common_prefix(space_of(expected_rest), space_of(got_rest));
    return differing_byte(expected, expected.size() - expected_rest.size() + same, got,
                          got.size() - got_rest.size() + same);
}

// False if it is no rule.
bool add_rule(const std::string& rule, Comparison& rules) {
    if (rule == "nocase") {
        rules.ignore_case = true;
    } else if (rule == "unordered" || rule == "unordered:lines") {
        rules.unordered = Comparison::Unordered::lines;
    } else if (rule == "unordered:tokens") {
        rules.unordered = Comparison::Unordered::tokens;
    } else if (rule.starts_with("unordered:")) {
        throw UserError(fmt::format("'{}' is neither unordered:lines nor unordered:tokens", rule));
    } else if (rule == "float" || rule.starts_with("float:")) {
        const long double error = number_of(rule.substr(std::min(rule.size(), sizeof "float"))).value_or(-1);
        if (error < 0 || error >= 1)
            throw UserError(fmt::format("'{}' needs a tolerance from 0 to below 1; write float:1e-6", rule));
        rules.absolute_error = rules.relative_error = error;
    } else {
        return rule == "tokens";
    }
    return true;
}

}  // namespace

std::optional<long double> number_of(std::string_view token) {
    if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        return std::nullopt;
    const std::string text(token);
    char* end = nullptr;
    const long double value = std::strtold(text.c_str(), &end);
    return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool tokens_match(const Comparison& rules, std::string_view expected, std::string_view got) {
    if (expected == got) return true;
    if (rules.ignore_case && lowered(expected) == lowered(got)) return true;
    return (rules.absolute_error || rules.relative_error) && is_close(rules, expected, got);
}

std::optional<Comparison> Comparison::parse(std::string_view name) {
    if (name == "exact") return Comparison{.exact = true};
    const std::vector<std::string> parts = split_words(replaced(std::string(name), ",", " "));
    Comparison rules;
    if (parts.empty() || !add_rule(parts.front(), rules)) return std::nullopt;
    for (const std::string& part : parts) {
        if (!add_rule(part, rules))
            throw UserError(fmt::format("'{}' in '{}' is not nocase, float:1e-6 or unordered", part, name));
    }
    return rules;
}

std::optional<Difference> compare(const Comparison& rules, std::string_view expected, std::string_view got) {
    if (expected == got) return std::nullopt;
    if (rules.unordered != Comparison::Unordered::nothing) return compare_unordered(rules, expected, got);
    if (rules.exact) {
        const std::size_t at = common_prefix(expected, got);
        return differing_byte(expected, at, got, at);
    }
    for (std::string_view expected_rest = expected, got_rest = got;;) {
        if (rules.exact_spaces) {
            if (auto difference = differing_space(expected, expected_rest, got, got_rest)) return difference;
        }
        const std::string_view right = take_token(expected_rest);
        const std::string_view given = take_token(got_rest);
        if (right.empty() && given.empty()) return std::nullopt;
        if (tokens_match(rules, right, given)) continue;

        const std::size_t at =
            given.empty() ? got.find_last_not_of(" \t\r\n") + 1 : given.data() - got.data();
        const std::size_t line_start = got.substr(0, at).rfind('\n') + 1;
        const std::size_t same = common_prefix(right, given);
        return Difference{right.data() - expected.data() + same, at + same,
                          fmt::format("line {}, token {}: expected {}, got {}", place_of(got, at).line,
                                      token_count(got.substr(line_start, at - line_start)) + 1,
                                      token_for_message(right, same), token_for_message(given, same))};
    }
}

}  // namespace gauntlet
