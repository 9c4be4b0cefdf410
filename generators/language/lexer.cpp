#include "generators/language/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.h"
#include "generators/language/arithmetic.h"
#include "generators/language/letters.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

struct Spelling {
    std::string_view typed;
    std::string_view meant;
};

// Longer spellings stand before their prefixes.
constexpr auto symbols = std::to_array<Spelling>(
    {{"..", ".."}, {"…", ".."},   {"‥", ".."},  {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="},
     {"**", "^"},  {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"=", "=="},  {"≤", "<="},  {"⩽", "<="},
     {"≥", ">="},  {"⩾", ">="},   {"≠", "!="},  {"−", "-"},   {"–", "-"},   {"—", "-"},   {"‐", "-"},
     {"‑", "-"},   {"·", "*"},    {"⋅", "*"},   {"×", "*"},   {"∗", "*"},   {"∙", "*"},   {"∈", "in"}});
constexpr std::string_view plain_symbols = "+-*/%^<>()[]{},;~";
constexpr auto blanks = std::to_array<std::string_view>(
    {" ", "\t", "\f", "\v", "\uFEFF", "\u00A0", "\u2009", "\u200A", "\u200B", "\u202F", "\u2003", "\u3000"});
constexpr auto double_quotes = std::to_array<std::string_view>({"\"", "“", "”", "„"});
constexpr auto single_quotes = std::to_array<std::string_view>({"'", "‘", "’"});
constexpr auto group_marks = std::to_array<std::string_view>({"'", "_", "’", "\u2009", "\u202F"});
constexpr auto superscripts =
    std::to_array<std::string_view>({"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
constexpr int widest_exponent = 38;

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

class Lexer {
public:
    explicit Lexer(const Syntax& syntax) : syntax_(syntax), text_(syntax.text) {}

    std::vector<Token> run() {
        while (at_ < text_.size()) {
            start_ = at_;
            if (take_any(blanks) == absent) scan();
        }
        start_ = text_.find_last_not_of(" \t\r\n") + 1;
        add(TokenKind::end, "");
        return std::move(tokens_);
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    bool take(std::string_view spelling) {
        if (!text_.substr(at_).starts_with(spelling)) return false;
        at_ += spelling.size();
        return true;
    }

    int take_any(std::span<const std::string_view> spellings) {
        for (std::size_t index = 0; index < spellings.size(); ++index)
            if (take(spellings[index])) return static_cast<int>(index);
        return absent;
    }

    void add(TokenKind kind, std::string_view text, Wide number = 0, int digits = 0) {
        tokens_.push_back({kind, std::string(text), number, digits, start_});
    }

    std::string_view taken() const { return text_.substr(start_, at_ - start_); }

    void scan() {
        if (peek() == '#') {
            at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
        } else if (take("\n") || take("\r")) {
            add(TokenKind::line_break, "");
        } else if (is_digit(peek())) {
            scan_number();
        } else if (is_letter(peek())) {
            while (is_letter(peek()) || is_digit(peek())) ++at_;
            add(TokenKind::name, taken());
        } else if (take("\"")) {
            scan_text(std::span(double_quotes).first(has_plain_closing_quote() ? 1 : double_quotes.size()));
        } else if (take_any(double_quotes) != absent) {
            scan_text(double_quotes);
        } else if (take_any(single_quotes) != absent) {
            scan_text(single_quotes);
        } else if (!scan_superscript()) {
            scan_symbol();
        }
    }

    bool has_plain_closing_quote() const {
        const std::size_t stop = text_.find_first_of("\"\r\n", at_);
        return stop != std::string_view::npos && text_[stop] == '"';
    }

    void scan_text(std::span<const std::string_view> closing) {
        const std::size_t first = at_;
        for (std::size_t last = at_;; last = at_) {
            if (take_any(closing) != absent) return add(TokenKind::text, text_.substr(first, last - first));
            if (peek() == '\\') ++at_;
            if (at_ >= text_.size() || peek() == '\n' || peek() == '\r')
                syntax_.fail(start_, "this quote is never closed");
            ++at_;
        }
    }

    bool scan_superscript() {
        const bool negative = take("⁻");
        int digit = take_any(superscripts);
        if (digit == absent) {
            at_ = start_;
            return false;
        }
        Wide exponent = 0;
        for (; digit != absent; digit = take_any(superscripts)) exponent = appended(exponent, digit);
        add(TokenKind::symbol, "^");
        add(TokenKind::number, taken(), negative ? -exponent : exponent);
        return true;
    }

    void scan_symbol() {
        if (take("...")) syntax_.fail(start_, "a range has two dots, as in 1..10");
        if (take("//")) syntax_.fail(start_, "write # to start a comment, or / to divide and round down");
        if (take("<<"))
            syntax_.fail(start_, fmt::format("there are no shifts; write 2^{0} for 1<<{0}", shift()));
        if (take(">>"))
            syntax_.fail(start_, fmt::format("there are no shifts; write x/2^{0} for x>>{0}", shift()));
        for (const Spelling& symbol : symbols)
            if (take(symbol.typed)) return add(TokenKind::symbol, symbol.meant);
        if (plain_symbols.find(peek()) != std::string_view::npos)
            return add(TokenKind::symbol, text_.substr(at_++, 1));

        const std::string shown =
            printable(text_.substr(at_, std::max<std::size_t>(1, utf8_length(text_.substr(at_)))));
        const char* advice = peek() == '.'   ? "; write a range as 1..10 and a decimal as 0.5"
                             : peek() == '|' ? "; write len(s) for a length and abs(x) for an absolute value"
                                             : "";
        syntax_.fail(start_, fmt::format("unexpected character '{}'{}", shown, advice));
    }

    // The number of bits that follows a shift, for an example.
    std::string_view shift() {
        while (peek() == ' ') ++at_;
        const std::size_t first = at_;
        while (is_digit(peek())) ++at_;
        return at_ > first ? text_.substr(first, at_ - first) : "k";
    }

    Wide appended(Wide value, int digit) const {
        if (value > (wide_max - digit) / 10) syntax_.fail(start_, "this number does not fit in 128 bits");
        return value * 10 + digit;
    }

    // Returns how many digits it took.
    int scan_digits(Wide& value) {
        int count = 0;
        for (; is_digit(peek()); ++count) {
            value = appended(value, text_[at_++] - '0');
            const std::size_t mark = at_;
            if (take_any(group_marks) != absent && !is_digit(peek())) at_ = mark;
        }
        return count;
    }

    int scan_exponent() {
        const std::size_t mark = at_;
        if (!take("e") && !take("E")) return 0;
        const bool negative = !take("+") && (take("-") || take("−"));
        Wide exponent = 0;
        if (scan_digits(exponent) == 0) at_ = mark;
        return static_cast<int>(std::min<Wide>(exponent, 3 * widest_exponent)) * (negative ? -1 : 1);
    }

    void scan_number() {
        Wide value = 0;
        scan_digits(value);
        int digits = is_digit(peek(1)) && take(".") ? scan_digits(value) : 0;
        if (digits == 3 && peek() == '.' && is_digit(peek(1))) {
            while (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) ++at_;
            syntax_.fail(start_, fmt::format("a point is read as a decimal point; write this number as {}",
                                             replaced(std::string(taken()), ".", "")));
        }
        digits -= scan_exponent();
        for (; digits < 0; ++digits) value = appended(value, 0);
        for (; digits > 0 && value % 10 == 0; --digits) value /= 10;
        if (digits > spec_limits::digits)
            syntax_.fail(start_, fmt::format("at most {} digits may follow the point", spec_limits::digits));
        const std::string_view number = taken();
        while (is_letter(peek())) ++at_;
        const std::string_view word = taken().substr(number.size());
        if (word == "x" && is_digit(peek())) syntax_.fail(at_ - 1, "write * to multiply, as in 2*10^5");
        if (lowered(word) == "ll" || word == "L")
            syntax_.fail(start_, fmt::format("numbers take no suffix; write {}", number));
        if (!word.empty()) syntax_.fail(start_, fmt::format("write {}*{} to multiply", number, word));
        add(TokenKind::number, number, value, digits);
    }

    const Syntax& syntax_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(const Syntax& syntax) {
    if (syntax.text.size() > spec_limits::text_bytes)
        syntax.fail(0, fmt::format("a spec may have at most {} bytes", with_commas(spec_limits::text_bytes)));
    return Lexer(syntax).run();
}

}  // namespace gauntlet::specs
