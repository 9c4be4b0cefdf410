#include "generators/shrink/text_passes.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <span>
#include <vector>

#include "base/text.h"
#include "generators/shrink/bisect.h"
#include "generators/shrink/simplicity.h"

namespace gauntlet::shrinking {
namespace {

constexpr std::size_t effort = 8'000'000;  // bytes of candidates that a pass may make in vain
constexpr std::size_t least_text_patience = 32;
constexpr std::size_t most_counts = 3;

// A part of the text. Edits cut and paste, so whatever layout the rest has is kept.
struct Piece {
    std::size_t first = 0;
    std::size_t end = 0;
};

using Pieces = std::vector<Piece>;

Pieces tokens_in(const std::string& text, Piece within) {
    Pieces tokens;
    std::string_view rest = std::string_view(text).substr(within.first, within.end - within.first);
    for (std::string_view token; !(token = take_token(rest)).empty();) {
        const auto first = static_cast<std::size_t>(token.data() - text.data());
        tokens.push_back({first, first + token.size()});
    }
    return tokens;
}

Pieces lines_in(const std::string& text) {
    Pieces lines;
    for (std::size_t first = 0; first < text.size(); first = lines.back().end)
        lines.push_back({first, std::min(text.find('\n', first), text.size() - 1) + 1});
    return lines;
}

std::optional<std::int64_t> number_at(const std::string& text, Piece token) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data() + token.first, text.data() + token.end, value);
    return error == std::errc{} && end == text.data() + token.end ? std::optional(value) : std::nullopt;
}

std::string with(std::string text, Piece piece, std::string_view replacement) {
    return std::move(text.replace(piece.first, piece.end - piece.first, replacement));
}

enum class Unit : std::uint8_t { line, token, letter };

class TextShrinker {
public:
    TextShrinker(std::string text, Trials& trials) : text_(std::move(text)), trials_(trials) {}

    std::string run() {
        refresh();
        drop(Unit::line, [&] { return lines_in(text_); });
        refresh();
        for (std::size_t line = 0; line < lines_.size() && patience() > 0; ++line)
            drop(Unit::token,
                 [&] { return tokens_in(text_, line < lines_.size() ? lines_[line] : Piece{}); });
        refresh();
        for (std::size_t token = 0; token < tokens_.size() && patience() > 0; ++token) lower_number(token);
        refresh();
        for (std::size_t token = 0; token < tokens_.size() && patience() > 0; ++token)
            drop(Unit::letter, [&] { return letters_of(token); });
        refresh();
        lower_letters();
        return text_;
    }

private:
    void refresh() {
        fresh_at_ = trials_.considered();
        lines_ = lines_in(text_);
        tokens_ = tokens_in(text_, {0, text_.size()});
    }

    std::size_t patience() const {
        const std::size_t allowed = std::max(least_text_patience, effort / (text_.size() + 1));
        return trials_.was_stopped() ? 0 : allowed - std::min(allowed, trials_.considered() - fresh_at_);
    }

    std::optional<std::size_t> first_simpler(
        std::size_t count, const std::function<std::optional<std::string>(std::size_t)>& make) {
        const auto found = trials_.first_failing(std::min(count, patience()), [&](std::size_t at) {
            std::optional<std::string> text = make(at);
            return text && is_simpler_text(*text, text_) ? std::optional(ShrinkCandidate{std::move(*text)})
                                                         : std::nullopt;
        });
        if (!found) return found;
        text_ = make(*found).value_or(text_);
        refresh();
        return found;
    }

    Pieces letters_of(std::size_t token) const {
        Pieces letters;
        if (token >= tokens_.size() || tokens_[token].end - tokens_[token].first < 2) return letters;
        for (std::size_t at = tokens_[token].first; at < tokens_[token].end; ++at)
            letters.push_back({at, at + 1});
        return letters;
    }

    // Numbers before `place` that may count what stands there: those that equal `total`, the nearest
    // first, and then those on the first line.
    Pieces counts_before(std::size_t place, std::size_t total) const {
        Pieces counts;
        const auto after = std::ranges::upper_bound(tokens_, place, {}, &Piece::end);
        for (auto token = after; token != tokens_.begin() && counts.size() < most_counts;)
            if (number_at(text_, *--token) == static_cast<std::int64_t>(total)) counts.push_back(*token);
        for (auto token = tokens_.begin(); token != after && counts.size() < most_counts; ++token)
            if (token->end <= lines_[0].end && number_at(text_, *token)) counts.push_back(*token);
        return counts;
    }

    // Way 0 only cuts; the others lower a count too, by the number of pieces or (for a record) by one.
    std::optional<std::string> without(Unit unit, std::span<const Piece> all, std::size_t first,
                                       std::size_t length, std::size_t way) const {
        const std::size_t last = std::min(first + length, all.size()) - 1;
        Piece cut{all[first].first, all[last].end};
        if (unit == Unit::token && last + 1 < all.size())
            cut.end = all[last + 1].first;
        else if (unit == Unit::token && first > 0)
            cut.first = all[first - 1].end;
        if (way == 0) return with(text_, cut, "");
        const Pieces counts = counts_before(cut.first, all.size());
        if ((way - 1) / 2 >= counts.size()) return std::nullopt;
        const Piece count = counts[(way - 1) / 2];
        const auto fewer = static_cast<std::int64_t>(way % 2 == 1 ? last + 1 - first : 1);
        const std::int64_t value = number_at(text_, count).value_or(0);
        if (value < fewer) return std::nullopt;
        return with(with(text_, cut, ""), count, std::to_string(value - fewer));
    }

    template <class List>
    void drop(Unit unit, const List& list) {
        constexpr std::size_t ways = 1 + 2 * most_counts;
        Pieces pieces = list();
        for (std::size_t length = std::bit_floor(pieces.size()); length > 0;
             length = length > 4 ? length / 2 : length - 1) {
            const std::size_t step = length > 4 ? length : 1;
            for (std::size_t from = 0; from * step < pieces.size();) {
                const std::size_t places = (pieces.size() + step - 1) / step - from;
                const auto found = first_simpler(places * ways, [&](std::size_t at) {
                    return without(unit, pieces, (from + at / ways) * step, length, at % ways);
                });
                if (!found) break;
                from += *found / ways;
                pieces = list();
            }
        }
    }

    void lower_number(std::size_t index) {
        const std::int64_t value = number_at(text_, tokens_[index]).value_or(0);
        const auto first_failing = [&](const std::vector<Wide>& sizes) {
            return first_simpler(sizes.size(), [&](std::size_t at) {
                const Wide lower = value < 0 ? -sizes[at] : sizes[at];
                return with(text_, tokens_[index], std::to_string(static_cast<std::int64_t>(lower)));
            });
        };
        if (value == 0 || first_failing({0, value < 0 ? -1 : 1})) return;
        bisect(1, value < 0 ? -Wide{value} : value, first_failing);
    }

    void lower_letters() {
        for (std::size_t from = 0; from < text_.size();) {
            const auto found =
                first_simpler(text_.size() - from, [&](std::size_t at) -> std::optional<std::string> {
                    const char letter = text_[from + at];
                    for (const std::string_view range : {"az", "AZ", "09"})
                        if (range[0] < letter && letter <= range[1])
                            return with(text_, {from + at, from + at + 1}, range.substr(0, 1));
                    return std::nullopt;
                });
            if (!found) return;
            from += *found + 1;
        }
    }

    std::string text_;
    Trials& trials_;
    Pieces lines_;
    Pieces tokens_;
    std::size_t fresh_at_ = 0;
};

}  // namespace

bool is_simpler_text(const std::string& text, const std::string& other) {
    const auto order = complexity_of(text) <=> complexity_of(other);
    return std::is_neq(order) ? std::is_lt(order) : reads_before(text, other);
}

std::string shrunk_as_text(const std::string& failing, Trials& trials) {
    return TextShrinker(failing, trials).run();
}

}  // namespace gauntlet::shrinking
