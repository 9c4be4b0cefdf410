// Characters that come with text pasted from a statement, and that the eye takes for ASCII or for nothing.
#pragma once

#include <optional>
#include <string_view>

namespace gauntlet {

struct Lookalike {
    std::size_t offset = 0;
    std::string_view name;  // "a no-break space (U+00A0)"
};

std::optional<Lookalike> first_lookalike(std::string_view text);

}  // namespace gauntlet
