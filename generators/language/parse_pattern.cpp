#include <fmt/core.h>

#include <algorithm>

#include "generators/language/letters.h"
#include "generators/language/set_slips.h"
#include "generators/language/word_pattern.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

class PatternParser {
public:
    PatternParser(const Syntax& syntax, const Token& quoted, bool allows_space)
        : syntax_(syntax),
          text_(quoted.text),
          offset_(syntax.text.find(quoted.text, quoted.offset + 1)),
          allows_space_(allows_space) {}

    WordPattern run() {
        if (text_.starts_with('^'))
            fail(
                "a pattern always matches the whole word, so it needs no ^ or $; write \\^ for that "
                "character");
        WordPattern whole = choice(0);
        if (at_ < text_.size()) fail("this ')' closes no bracket; write \\) for that character");
        if (whole.lengths.high == 0) fail("this pattern has no letters");
        return whole;
    }

private:
    using Type = WordPattern::Type;

    [[noreturn]] void fail(const std::string& message) const { syntax_.fail(offset_ + at_, message); }
    bool sees(char sign) const { return at_ < text_.size() && text_[at_] == sign; }
    bool accept(char sign) { return sees(sign) && ++at_ > 0; }

    // Works out what follows from the parts and the repeats.
    WordPattern measured(WordPattern whole) const {
        Range once = whole.type == Type::letters  ? Range{1, 1}
                     : whole.type == Type::choice ? Range{INT64_MAX, 0}
                                                  : Range{};
        for (const char letter : whole.letters) whole.firsts.set(letter);
        for (const WordPattern& part : whole.parts) {
            if (whole.type == Type::choice || once.low == 0) whole.firsts |= part.firsts;
            once = whole.type == Type::choice
                       ? Range{std::min(once.low, part.lengths.low), std::max(once.high, part.lengths.high)}
                       : Range{once.low + part.lengths.low, once.high + part.lengths.high};
        }
        if (Wide{once.high} * whole.repeats.high > spec_limits::length)
            fail("this pattern allows too long a word");
        whole.lengths_once = once;
        whole.lengths = {once.low * whole.repeats.low, once.high * whole.repeats.high};
        if (whole.lengths.high == 0) whole.firsts.reset();
        return whole;
    }

    WordPattern choice(int depth) {
        if (depth > spec_limits::nesting)
            fail(fmt::format("brackets may nest at most {} deep", spec_limits::nesting));
        WordPattern whole{Type::choice};
        do {
            WordPattern sequence{Type::sequence};
            while (at_ < text_.size() && !sees('|') && !sees(')')) sequence.parts.push_back(repeated(depth));
            whole.parts.push_back(measured(std::move(sequence)));
        } while (accept('|'));
        return measured(std::move(whole));
    }

    WordPattern repeated(int depth) {
        WordPattern part;
        if (accept('(')) {
            part = choice(depth + 1);
            if (!accept(')')) fail("a '(' is never closed; write \\( for that character");
        } else if (sees('?') || sees('{')) {
            fail(fmt::format("there is nothing to repeat; write \\{} for that character", text_[at_]));
        } else {
            part.letters = accept('[') ? letter_set() : std::string(1, letter());
        }
        if (sees('*') || sees('+'))
            fail(fmt::format(
                "a repetition needs an upper bound, as in {{{},100}}; write \\{} for that character",
                sees('+') ? 1 : 0, text_[at_]));
        if (accept('?'))
            part.repeats = {0, 1};
        else if (accept('{'))
            part.repeats = repeats();
        return measured(std::move(part));
    }

    char letter() {
        const bool is_escaped = accept('\\');
        if (at_ == text_.size()) fail("the pattern ends too early");
        const char found = text_[at_];
        if (is_escaped && std::isalnum(static_cast<unsigned char>(found)) != 0)
            fail("only a punctuation mark may follow a \\; write a set such as [0-9] or [a-z]");
        if (found < ' ' || found > '~') fail("a pattern may contain visible ASCII characters only");
        if (found == ' ' && !allows_space_)
            fail("a word cannot contain a space; for a whole line, use text instead of string");
        ++at_;
        return found;
    }

    std::string letter_set() {
        if (sees('^')) fail("list the characters that are allowed; write \\^ for that character");
        std::string letters;
        while (letters.empty() || !accept(']')) {
            if (at_ == text_.size()) fail("a '[' is never closed; write \\[ for that character");
            const char first = letter();
            const bool is_range = at_ + 1 < text_.size() && text_[at_ + 1] != ']' && accept('-');
            const char last = is_range ? letter() : first;
            if (last < first) fail(fmt::format("the range {}-{} runs backwards", first, last));
            if (const std::optional<std::string> slip = slip_in_range(first, last)) fail(*slip);
            for (char each = first; each <= last; ++each) letters += each;
        }
        std::ranges::sort(letters);
        letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
        return letters;
    }

    std::int64_t count() {
        while (accept(' ')) {
        }
        const std::size_t first = at_;
        std::int64_t value = 0;
        for (; at_ < text_.size() && is_digit(text_[at_]); ++at_)
            value = std::min(value * 10 + (text_[at_] - '0'), spec_limits::length + 1);
        if (at_ == first) fail("expected a number of repeats in digits, as in {3} or {1,100000}");
        return value;
    }

    Range repeats() {
        const std::int64_t least = count();
        const Range range{least, accept(',') ? count() : least};
        if (range.empty()) fail("this range of repeats is empty");
        if (!accept('}')) fail("expected '}', as in {3} or {1,100000}");
        return range;
    }

    const Syntax& syntax_;
    std::string_view text_;
    std::size_t offset_;
    bool allows_space_;
    std::size_t at_ = 0;
};

void add_letters_at(const WordPattern& pattern, std::size_t place, std::string& letters) {
    if (place < pattern.letters.size() && letters.find(pattern.letters[place]) == std::string::npos)
        letters += pattern.letters[place];
    for (const WordPattern& part : pattern.parts) add_letters_at(part, place, letters);
}

}  // namespace

WordPattern parse_pattern(const Syntax& syntax, const Token& quoted, bool allows_space) {
    return PatternParser(syntax, quoted, allows_space).run();
}

std::string letters_in(const WordPattern& pattern) {
    std::string letters;
    for (std::size_t place = 0; place < pattern.firsts.size(); ++place)
        add_letters_at(pattern, place, letters);
    return letters;
}

}  // namespace gauntlet::specs
