// The built-in checkers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

struct Comparison {
    bool exact = false;  // byte for byte; otherwise token by token
    bool ignore_case = false;
    // A number passes if it is within either.
    std::optional<long double> absolute_error;
    std::optional<long double> relative_error;
    bool integers_exact = true;  // two integers get no tolerance
    bool exact_spaces = false;   // what lies between the tokens must be the same

    // tokens, exact, nocase or float:1e-6. Nothing for any other word; a UserError for a bad tolerance.
    static std::optional<Comparison> parse(std::string_view name);
};

// The first place where an output is wrong.
struct Difference {
    std::size_t expected_offset = 0;
    std::size_t got_offset = 0;
    std::string message;  // "line 2, token 3: expected 5, got 6"
};

std::optional<Difference> compare(const Comparison& rules, std::string_view expected, std::string_view got);

}  // namespace gauntlet
