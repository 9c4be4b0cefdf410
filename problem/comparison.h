// The built-in checkers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

struct Comparison {
    enum class Unordered : std::uint8_t { nothing, lines, tokens };

    bool exact = false;  // byte for byte; otherwise token by token
    bool ignore_case = false;
    // A number passes if it is within either.
    std::optional<long double> absolute_error;
    std::optional<long double> relative_error;
    bool integers_exact = true;  // two integers get no tolerance
    bool exact_spaces = false;   // what lies between the tokens must be the same
    Unordered unordered = Unordered::nothing;

    // tokens or exact; or any of nocase, float:1e-6 and unordered[:lines|:tokens], with commas between them.
    // Nothing if it starts with another word; a UserError for any later mistake.
    static std::optional<Comparison> parse(std::string_view name);
};

// The first place where an output is wrong.
struct Difference {
    std::size_t expected_offset = 0;
    std::size_t got_offset = 0;
    std::string message;  // "line 2, token 3: expected 5, got 6"
};

std::optional<Difference> compare(const Comparison& rules, std::string_view expected, std::string_view got);

// The parts that compare() is made of.
bool tokens_match(const Comparison& rules, std::string_view expected, std::string_view got);
std::optional<long double> number_of(std::string_view token);  // the whole of it, finite and decimal
std::optional<Difference> compare_unordered(const Comparison& rules, std::string_view expected,
                                            std::string_view got);

}  // namespace gauntlet
