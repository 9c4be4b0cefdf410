#include "base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/lookalikes.h"
#include "base/text.h"

namespace gauntlet {
namespace {

std::size_t skip_characters(std::string_view text, std::size_t count) {
    std::size_t at = 0;
    for (; at < text.size() && count > 0; --count)
        at += std::max<std::size_t>(1, utf8_length(text.substr(at)));
    return at;
}

std::string_view line_of(std::string_view text, std::size_t number) {
    for (; number > 1; --number) {
        const std::size_t end = text.find('\n');
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

Place place_of(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0: the first line
    return {.line = 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
            .column = 1 + character_count(before.substr(line_start))};
}

std::string message_at(std::string_view origin, std::string_view text, Place place,
                       std::string_view message) {
    constexpr std::size_t context = 60;
    const std::string_view line = line_of(text, place.line);
    const std::size_t column = std::max<std::size_t>(place.column, 1) - 1;
    const std::size_t from = skip_characters(line, column > context ? column - context : 0);
    const std::size_t caret = skip_characters(line, column);
    const std::size_t to = skip_characters(line, column + context);
    std::string before = (from > 0 ? "…" : "") + printable(line.substr(from, caret - from));
    std::string after = printable(line.substr(caret, to - caret)) + (to < line.size() ? "…" : "");
    std::replace(before.begin(), before.end(), '\t', ' ');
    std::string_view rest = line.substr(caret);
    const std::optional<Lookalike> pasted = first_lookalike(take_token(rest));
    const std::string cause = pasted ? fmt::format("; there is {} here", pasted->name) : "";
    return fmt::format("{}:{}:{}: {}{}\n  {}{}\n  {}^", origin, place.line, place.column, message, cause,
                       before, after, std::string(character_count(before), ' '));
}

void throw_errno(std::string_view action) {
    throw MachineError(fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

}  // namespace gauntlet
