#include "generators/pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "base/text.h"
#include "generators/syntax.h"

namespace gauntlet {
namespace {

constexpr std::size_t most_pattern_lines = 8;
constexpr std::size_t widest_pattern = 100;
constexpr std::size_t longest_period = 16;
constexpr std::size_t shortest_run = 8;  // of lines, tokens or letters

// Lines, tokens and letters are all items. Each ends with its separator; letters have none.
constexpr char no_separator = '\0';

// Nothing if it would be too long.
using Description = std::optional<std::string>;

std::string_view first_item(std::string_view text, char separator) {
    return text.substr(0, separator == no_separator ? 1 : std::min(text.find(separator), text.size()) + 1);
}

std::string_view without_separator(std::string_view item) {
    return item.substr(0, item.size() - 1);
}

struct Run {
    std::string_view first;  // the items that repeat, or the first of a progression
    std::size_t period = 1;
    std::size_t items = 1;
    std::size_t bytes = 0;
    std::string_view second;  // these two only of a progression
    std::string_view last;
};

Run longest_repetition(std::string_view text, char separator) {
    Run best{first_item(text, separator)};
    best.bytes = best.first.size();
    std::size_t size = 0;
    for (std::size_t period = 1; period <= longest_period && size < text.size(); ++period) {
        size += first_item(text.substr(size), separator).size();
        if (best.items > 1 && period % best.period == 0 && period < best.items) continue;
        const std::size_t times =
            (std::mismatch(text.begin() + size, text.end(), text.begin()).first - text.begin()) / size;
        if (times >= 3 && times * period >= std::max(shortest_run, best.items + 1))
            best = {text.substr(0, size), period, times * period, times * size};
    }
    return best;
}

// Only as it would be printed, so that 007 is no number.
std::optional<std::int64_t> plain_number(std::string_view token) {
    std::int64_t value = 0;
    std::from_chars(token.data(), token.data() + token.size(), value);
    const fmt::format_int printed(value);
    return token == std::string_view(printed.data(), printed.size()) ? std::optional(value) : std::nullopt;
}

// Whether each token is the same in all three items, or a number that takes two equal steps.
bool steps_evenly(std::string_view first, std::string_view second, std::string_view third) {
    while (true) {
        const std::string_view a = take_token(first);
        const std::string_view b = take_token(second);
        const std::string_view c = take_token(third);
        if (a == b && b == c) {
            if (a.empty()) return true;
            continue;
        }
        const auto x = plain_number(a);
        const auto y = plain_number(b);
        const auto z = plain_number(c);
        if (!x || !y || !z || Wide{*y} - *x != Wide{*z} - *y) return false;
    }
}

Run longest_progression(std::string_view text, char separator) {
    Run run{first_item(text, separator), 1, 2};
    run.last = run.second = first_item(text.substr(run.first.size()), separator);
    run.bytes = run.first.size() + run.second.size();
    for (std::string_view before = run.first; run.bytes < text.size() && run.first != run.second;
         ++run.items) {
        const std::string_view next = first_item(text.substr(run.bytes), separator);
        if (!steps_evenly(before, run.last, next)) break;
        before = std::exchange(run.last, next);
        run.bytes += next.size();
    }
    return run;
}

// Nothing if there are more than `most`.
std::optional<std::vector<Run>> runs_in(std::string_view text, char separator, std::size_t most) {
    std::vector<Run> runs;
    for (; !text.empty(); text.remove_prefix(runs.back().bytes)) {
        if (runs.size() == most) return std::nullopt;
        runs.push_back(longest_repetition(text, separator));
        if (separator == no_separator) continue;
        const Run progression = longest_progression(text, separator);
        if (progression.items >= std::max(shortest_run, runs.back().items + 1)) runs.back() = progression;
    }
    return runs;
}

// Describes each item, and joins them.
template <class Describe>
Description describe_items(std::string_view text, char separator, std::string_view between,
                           const Describe& describe) {
    std::vector<std::string> parts;
    for (std::string_view item; !text.empty(); text.remove_prefix(item.size())) {
        item = first_item(text, separator);
        const Description part = describe(without_separator(item));
        if (!part) return std::nullopt;
        parts.push_back(*part);
    }
    return joined(parts, between);
}

Description describe_token(std::string_view token) {
    if (plain_number(token)) return std::string(token);
    const auto runs = runs_in(token, no_separator, widest_pattern);
    if (!runs) return std::nullopt;
    std::vector<std::string> parts;
    std::string plain;
    const auto end_plain = [&] {
        if (!plain.empty()) parts.push_back(fmt::format("{:?}", std::exchange(plain, {})));
    };
    for (const Run& run : *runs) {
        if (run.items == 1) {
            plain += run.first;
            continue;
        }
        end_plain();
        parts.push_back(fmt::format("{:?} × {}", run.first, with_commas(run.items / run.period)));
    }
    end_plain();
    return joined(parts, " + ");
}

Description describe_among_tokens(std::string_view token) {
    const Description word = describe_token(token);
    return word && word->find(' ') != std::string::npos ? "[" + *word + "]" : word;
}

std::string number_with_commas(std::string_view item) {
    const Wide value = plain_number(without_separator(item)).value_or(0);
    return (value < 0 ? "-" : "") + with_commas(static_cast<std::uint64_t>(value < 0 ? -value : value));
}

Description describe_line(std::string_view line) {
    if (line.empty()) return "(empty)";
    if (line.find(' ') == std::string_view::npos) return describe_token(line);
    const std::string tokens = std::string(line) + ' ';
    const auto runs = runs_in(tokens, ' ', widest_pattern);
    if (!runs) return std::nullopt;
    std::string text;
    bool follows_single = false;
    for (const Run& run : *runs) {
        const Description first = describe_items(run.first, ' ', " ", describe_among_tokens);
        if (!first) return std::nullopt;
        if (!text.empty()) text += follows_single && run.items == 1 ? " " : ", then ";
        follows_single = run.items == 1;
        if (run.items == 1)
            text += *first;
        else if (!run.last.empty())
            text += fmt::format("{}, {}, …, {}", number_with_commas(run.first),
                                number_with_commas(run.second), number_with_commas(run.last));
        else
            text +=
                with_commas(run.items / run.period) + " × " + (run.period == 1 ? *first : "(" + *first + ")");
    }
    return text;
}

Description describe_lines(const Run& run) {
    const auto listed = [](std::string_view lines) {
        return describe_items(lines, '\n', " / ", describe_line);
    };
    Description first = listed(run.first);
    if (!first || run.items == 1) return first;
    const std::string count = counted(run.items, "line");
    if (run.period > 1) return fmt::format("{}, these {} in turn: {}", count, run.period, *first);
    if (run.last.empty()) return fmt::format("{}: {}", count, *first);
    const Description second = listed(run.second);
    const Description last = listed(run.last);
    if (!second || !last) return std::nullopt;
    return fmt::format("{}: {} / {} / … / {}", count, *first, *second, *last);
}

bool has_plain_layout(std::string_view text) {
    char before = '\n';
    for (const char next : text) {
        if (next != '\n' && (next < ' ' || next > '~')) return false;
        if ((before == ' ' && is_space(next)) || (before == '\n' && next == ' ')) return false;
        before = next;
    }
    return before == '\n';
}

}  // namespace

std::string describe_pattern(std::string_view text) {
    const auto runs = has_plain_layout(text) ? runs_in(text, '\n', most_pattern_lines) : std::nullopt;
    if (!runs) return "";
    std::vector<std::string> lines;
    for (const Run& run : *runs) {
        const Description line = describe_lines(run);
        if (!line || character_count(*line) > widest_pattern) return "";
        lines.push_back(*line);
    }
    const std::string pattern = joined(lines, "\n");
    return 2 * pattern.size() < text.size() ? pattern : "";
}

}  // namespace gauntlet
