#include "generators/read.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/language/expressions.h"
#include "generators/language/word_pattern.h"
#include "generators/spec_limits.h"
#include "generators/walk/scanner.h"
#include "generators/walk/traversal.h"

namespace gauntlet {
namespace specs {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

class Reader : public Traversal<Reader> {
public:
    Reader(const Syntax& source, std::string_view text, bool strict, bool explain)
        : Traversal(source), in_{text, strict} {
        explains = explain;
    }

    bool read(Input& input) {
        clear_input(syntax, input);
        start(input);
        if (!visit_children(0)) return false;
        if (in_.at_end()) return true;
        in_.strict = false;
        const std::size_t end = in_.at;
        if (in_.at_end())
            return refuse(0, end, [] { return "expected the end of the input, found white space"; });
        in_.to_token();
        return refuse(0, in_.token, [&] { return "expected the end of the input, found " + found(); });
    }

    // Where the violation is in the text.
    std::size_t offset() const { return offset_ == unplaced ? in_.token : offset_; }

    bool scalar(NodeId id) {
        Range bounds;
        std::int64_t value = 0;
        if (!bounds_of(id, bounds) || !number(id, 0, 1, value)) return false;
        add_scalar(id, value);
        return check_scalar(id, bounds) && end_line(id);
    }

    bool sequence(NodeId id, const Shape& shape) {
        const Node& field = node(id);
        if (!count_repeats(id, shape.rows)) return false;
        make_room(id, shape.rows * shape.length.low);
        const std::size_t first = in_.at;
        for (std::int64_t row = 0; row < shape.rows; ++row) {
            if (!(field.kind == Kind::text ? word(id, row, shape) : numbers(id, row, shape))) return false;
            if (field.rank == 2 && !end_line(id)) return false;
        }
        close_sequence(id, shape.rows);
        if (check_field(id, shape)) return field.rank == 2 || end_line(id);
        if (latest(id).empty()) return false;
        if (field.kind == Kind::text && field.rank == 1) return refuse_at(in_.token + violation.index);
        const std::size_t width = field.kind == Kind::text ? latest(id).size() / shape.rows : 1;
        offset_ = token_after(first, violation.index / width) + violation.index % width;
        return false;
    }

    bool edges(NodeId id, const Shape& shape) {
        std::vector<std::size_t> starts;
        for (std::int64_t edge = 0; edge < shape.length.low; ++edge) {
            if (explains) starts.push_back(in_.at);
            for (const std::int64_t index : {2 * edge, 2 * edge + 1})
                if (!number(id, index, 2, column(id).values.emplace_back())) return false;
            if (!visit_repeat(id, edge + 1) || !end_line(id)) return false;
        }
        close_sequence(id, 1);
        if (check_field(id, shape)) return true;
        if (!starts.empty()) offset_ = token_after(starts[violation.index / 2], violation.index % 2);
        return false;
    }

    bool repeat(NodeId id, const Shape& shape) {
        const Node& loop = node(id);
        std::int64_t done = 0;
        reserve_scalars(
            id, std::min<std::size_t>(shape.length.low, in_.text.size() / (loop.children.size() + 1)));
        while (loop.max_length == absent ? done < shape.length.low
                                         : !take_closing(loop, done < shape.length.low)) {
            if (done == shape.length.high || (!loop.words.empty() && in_.at_end())) return unclosed(id, done);
            if (!count_repeats(id, 1) || !visit_repeat(id, ++done)) return false;
        }
        close_repeats(id, done);
        return check_repeats(id, shape, done) && end_line(id);
    }

    // Of the branches that fail, the one that got farthest has the most to say.
    bool either(NodeId id) {
        const Scanner before = in_;
        Violation best;
        std::size_t best_offset = 0;
        std::size_t best_reach = 0;
        std::vector<std::string> openings;
        mark(id);
        for (std::size_t branch = 0; branch < node(id).children.size(); ++branch) {
            if (visit_branch(id, branch)) {
                unmark(id);
                add_scalar(id, static_cast<std::int64_t>(branch));
                return true;
            }
            if (explains && node(violation.node).kind == Kind::literal && opens_branch(violation.node, id))
                openings.push_back("'" + printable(joined(node(violation.node).words, " ")) + "'");
            if (explains && (branch == 0 || in_.at > best_reach))
                std::tie(best, best_offset, best_reach) = std::tuple(violation, offset(), in_.at);
            rewind(id);
            in_ = before;
            offset_ = unplaced;
        }
        unmark(id);
        if (!explains) return false;
        if (openings.size() == node(id).children.size() && in_.to_token() && in_.token == best_offset)
            best.message = fmt::format("expected {}, found {}", joined(openings, " or "), found());
        std::tie(violation, offset_, in_.at) = std::tuple(best, best_offset, best_reach);
        return false;
    }

    bool literal(NodeId id) {
        for (const std::string& expected : node(id).words) {
            if (!to_token(id, [&] { return "'" + printable(expected) + "'"; })) return false;
            if (node(id).joins_next && &expected == &node(id).words.back() && rest().starts_with(expected)) {
                in_.at += expected.size();
                continue;
            }
            if (in_.take_word() == expected) continue;
            in_.at = in_.token;
            return refuse(id, in_.token, [&] {
                return fmt::format("expected '{}', found {}", printable(expected), found());
            });
        }
        return end_line(id);
    }

private:
    static constexpr std::size_t unplaced = SIZE_MAX;

    template <class Message>
    bool refuse(NodeId id, std::size_t offset, const Message& message) {
        offset_ = offset;
        return fail(id, 0, message);
    }

    bool refuse_at(std::size_t offset) {
        offset_ = offset;
        return false;
    }

    std::string_view rest() const { return in_.text.substr(in_.at); }

    // Growing by doubling would touch twice the memory, so reckon with the rest of the text being alike.
    void make_room(NodeId id, std::size_t count) {
        std::vector<std::int64_t>& values = column(id).values;
        const std::size_t needed = values.size() + std::min(count, in_.text.size() - in_.at);
        if (needed <= values.capacity()) return;
        const std::size_t likely =
            in_.at < in_.text.size() / 1024 ? 0 : values.size() * in_.text.size() / (in_.at + 1);
        values.reserve(std::max({needed, 2 * values.size(), likely + likely / 8}));
    }

    // Repeats and rows with no tokens take time that the length of the text does not bound.
    bool count_repeats(NodeId id, std::uint64_t count) {
        repeats_ += count;
        return repeats_ <= spec_limits::values ||
               refuse(id, in_.at, [] { return "the input has too many repeats"; });
    }

    bool opens_branch(NodeId id, NodeId either) const {
        return node(node(id).parent).parent == either && first_printed(syntax, node(id).parent) == id;
    }

    std::string found() const {
        std::string_view ahead = rest();
        if (ahead.empty()) return "the end of the input";
        if (ahead[0] == '\n') return "the end of the line";
        if (ahead[0] == '\r') return "a carriage return";
        if (is_space(ahead[0])) return ahead[0] == ' ' ? "a space" : "a tab or other white space";
        return "'" + printable(shortened(take_token(ahead), 40)) + "'";
    }

    std::size_t token_after(std::size_t from, std::size_t skipped) const {
        if (!explains) return from;
        std::string_view ahead = in_.text.substr(from);
        for (; skipped > 0; --skipped) take_token(ahead);
        return take_token(ahead).data() - in_.text.data();
    }

    template <class Name>
    bool to_token(NodeId id, const Name& name) {
        const std::size_t before = in_.at;
        if (in_.to_token() && in_.at < in_.text.size()) return true;
        return refuse(id, in_.strict ? in_.at : before,
                      [&] { return fmt::format("expected {}, found {}", name(), found()); });
    }

    bool end_line(NodeId id) {
        in_.is_joined = node(id).joins_next;
        return !node(id).ends_line || in_.end_line() ||
               refuse(id, in_.at, [&] { return "expected a line break, found " + found(); });
    }

    bool number(NodeId id, std::size_t index, std::size_t width, std::int64_t& value) {
        if (!to_token(id, [&] { return label(id, index, width); })) return false;
        const char* flaw = in_.take_number(node(id), value);
        return flaw == nullptr || refuse(id, in_.token, [&] {
                   return fmt::format("{} is {}, which {}", label(id, index, width), found(), flaw);
               });
    }

    bool numbers(NodeId id, std::int64_t row, const Shape& shape) {
        std::vector<std::int64_t>& values = column(id).values;
        const std::int64_t width = shape.length.low;
        for (std::int64_t index = row * width; index < (row + 1) * width; ++index)
            if (!number(id, index, width, values.emplace_back())) return false;
        return true;
    }

    // The token, less the quoted text that follows the field and ends the token.
    std::string_view without_ending(NodeId id, std::string_view token) const {
        const auto is_printed = [](const Node& later) { return !later.is_silent; };
        const Node& next = *std::find_if(syntax.nodes.begin() + id + 1, syntax.nodes.end(), is_printed);
        const bool is_ending =
            next.kind == Kind::literal && !next.words.empty() && (!next.joins_next || next.words.size() > 1);
        if (is_ending && token.ends_with(next.words.front())) token.remove_suffix(next.words.front().size());
        return token;
    }

    std::string_view line_of_text(const Node& field, const Shape& shape) {
        const std::string_view line = in_.take_line(field, shape.length);
        const bool has_stray_spaces = !in_.strict && field.pattern && line.ends_with(' ') &&
                                      !match_pattern(*field.pattern, as_letters(line)).is_whole;
        return has_stray_spaces ? line.substr(0, line.find_last_not_of(' ') + 1) : line;
    }

    // How much of a token belongs to a string that something follows without a space: as much as can.
    static std::size_t joined_length(const Node& field, std::string_view token, const Shape& shape) {
        std::size_t length = 0;
        for (const std::string& listed : field.words)
            if (token.starts_with(listed)) length = std::max(length, listed.size());
        if (length == 0)
            length = std::min({token.find_first_not_of(field.alphabet), token.size(),
                               static_cast<std::size_t>(shape.length.high)});
        if (field.pattern)
            length = match_pattern(*field.pattern, as_letters(token.substr(0, length))).longest;
        return length == 0 ? token.size() : length;
    }

    bool append_letters(NodeId id, std::string_view letters) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(letters.data());
        column(id).values.insert(column(id).values.end(), bytes, bytes + letters.size());
        return true;
    }

    bool word(NodeId id, std::int64_t row, const Shape& shape) {
        const Node& field = node(id);
        if (field.is_line) return append_letters(id, line_of_text(field, shape));
        const bool may_be_empty = shape.length.low == 0 && field.words.empty();
        if (shape.length.high == 0 || (may_be_empty && in_.line_is_spent())) return true;
        const auto name = [&] {
            return field.rank == 2 ? fmt::format("row {} of {}", row + 1, field.name) : field.name;
        };
        if (!to_token(id, name)) return false;
        std::string_view letters = in_.take_word();
        if (field.joins_next)
            letters = letters.substr(0, joined_length(field, without_ending(id, letters), shape));
        in_.at = in_.token + letters.size();
        if (field.rank == 2 && !shape.length.holds(static_cast<Wide>(letters.size())))
            return refuse(id, in_.token, [&] {
                return fmt::format("{} has {}, but must have {}", name(),
                                   counted(letters.size(), "character"), shape.length.low);
            });
        return append_letters(id, letters);
    }

    bool take_closing(const Node& loop, bool is_too_short) {
        // Empty lines before a row are white space like any other.
        if (loop.until_eol) return in_.line_is_spent() && !(is_too_short && in_.line_is_new && !in_.strict);
        if (loop.until_eof) return in_.at_end() || (loop.ends_line && in_.strict && in_.line_is_spent());
        Scanner ahead = in_;
        for (const std::string& closing : loop.words)
            if (!ahead.to_token() || ahead.take_word() != closing) return false;
        // A line of text may start with the closing words.
        if (!loop.children.empty() && node(loop.children.front()).is_line && !ahead.line_is_spent())
            return false;
        in_ = ahead;
        return true;
    }

    bool unclosed(NodeId id, std::int64_t done) {
        const std::size_t before = in_.at;
        in_.to_token();
        return refuse(id, in_.at == in_.text.size() ? before : in_.at, [&] {
            const std::string closing = "'" + printable(joined(node(id).words, " ")) + "'";
            return fmt::format("expected {} after {}, found {}",
                               node(id).until_eof   ? "the end of the input"
                               : node(id).until_eol ? "the end of the line"
                                                    : closing,
                               counted(done, "repeat"), found());
        });
    }

    Scanner in_;
    std::size_t offset_ = unplaced;
    std::uint64_t repeats_ = 0;
};

}  // namespace
}  // namespace specs

std::variant<Input, ReadError> read_input(const InputSpec& spec, std::string_view text, bool strict) {
    if (text.starts_with(specs::byte_order_mark)) {
        if (strict) return ReadError{{}, "the input starts with a byte order mark"};
        text.remove_prefix(specs::byte_order_mark.size());
    }
    Input input;
    if (specs::Reader(spec.syntax(), text, strict, false).read(input)) return input;
    // Wording a failure takes time, and valid inputs fail too: in the branches that they do not take.
    specs::Reader reader(spec.syntax(), text, strict, true);
    reader.read(input);
    return ReadError{place_of(text, reader.offset()), reader.violation.message};
}

}  // namespace gauntlet
