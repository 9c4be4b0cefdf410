#include "base/lookalikes.h"

#include <utility>

namespace gauntlet {

std::optional<Lookalike> first_lookalike(std::string_view text) {
    using namespace std::string_view_literals;
    constexpr std::pair<std::string_view, std::string_view> known[] = {
        {"\u00a0", "a no-break space (U+00A0)"},     {"\u2009", "a thin space (U+2009)"},
        {"\u200b", "a zero-width space (U+200B)"},   {"\u2013", "an en dash (U+2013)"},
        {"\u2014", "an em dash (U+2014)"},           {"\u202f", "a narrow no-break space (U+202F)"},
        {"\u2212", "a typeset minus sign (U+2212)"}, {"\u3000", "an ideographic space (U+3000)"},
        {"\ufeff", "a byte order mark (U+FEFF)"},    {"\0"sv, "a zero byte (is it UTF-16?)"}};
    std::optional<Lookalike> first;
    for (const auto& [character, name] : known) {
        const std::size_t at = text.find(character);
        if (at == std::string_view::npos) continue;
        first = {at, name};
        text = text.substr(0, at);
    }
    return first;
}

}  // namespace gauntlet
