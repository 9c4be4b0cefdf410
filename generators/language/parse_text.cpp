// `string`, `text` and `grid`: their alphabets, lists of words and patterns.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "generators/language/parser.h"
#include "generators/language/set_slips.h"
#include "generators/language/word_pattern.h"

namespace gauntlet::specs {

void Parser::word_field(NodeId id, const std::string& word) {
    node(id).is_line = word == "text";
    if (node(id).is_line && in_row_)
        syntax_.fail(node(id).offset, "text takes the rest of the line; for one word, use string");
    if (word == "grid")
        dimensions(id, 2, 2, "grid g[n][m] of \".#\"");
    else if (!sees("like") && (!sees("in") || node(id).is_line))
        dimensions(id, 1, 1, word + " s[n] of \"a-z\"");
    text_field(id);
}

void Parser::text_field(NodeId id) {
    if (node(id).rank < 2 && accept("like")) {
        pattern(id);
    } else if (node(id).rank == 0) {
        word_list(id);
    } else {
        if (sees("in"))
            syntax_.fail(peek().offset,
                         "write of \"a-z\" for characters, or leave out the length for one of "
                         "a list of words: string c in {\"YES\", \"NO\"}");
        expect("of", "string s[n] of \"a-z\"");
        node(id).alphabet = alphabet(node(id).is_line);
    }
    modifiers(id);
}

void Parser::word_list(NodeId id) {
    expect("in");
    node(id).rank = 1;
    if (peek().kind == TokenKind::name) {
        const Token& name = advance();
        node(id).pool = raw(Op::name, {}, name.offset, name.text);
        return;
    }
    expect("{", "string c in {\"YES\", \"NO\"}");
    do {
        skip_line_breaks();
        const std::string word = unescaped(peek().text);
        if (peek().kind != TokenKind::text || word.empty() || std::ranges::any_of(word, is_space))
            unexpected("one word in quotes");
        advance();
        if (std::ranges::find(node(id).words, word) == node(id).words.end()) node(id).words.push_back(word);
    } while (accept(","));
    skip_line_breaks();
    expect("}");
}

void Parser::pattern(NodeId id) {
    if (peek().kind != TokenKind::text) unexpected("a pattern in quotes, such as \"[1-9][0-9]{0,99}\"");
    Node& field = node(id);
    field.pattern = std::make_shared<const WordPattern>(parse_pattern(syntax_, advance(), field.is_line));
    field.alphabet = letters_in(*field.pattern);
    if (std::exchange(field.rank, 1) == 1) return;
    const Range lengths = field.pattern->lengths;
    field.length = exprs_.number(lengths.low);
    if (lengths.high > lengths.low) field.max_length = exprs_.number(lengths.high);
}

std::string Parser::alphabet(bool allows_space) {
    if (peek().kind != TokenKind::text || peek().text.empty())
        unexpected("a set of characters in quotes, such as \"a-z\"");
    const Token& token = advance();
    const std::string text = replaced(replaced(token.text, "−", "-"), "–", "-");
    if (const std::optional<std::string> slip = slip_in_set(text)) syntax_.fail(token.offset, *slip);
    std::size_t at = 0;
    const auto take = [&] {
        if (text[at] == '\\' && at + 1 < text.size() &&
            std::string_view("\"'\\-").find(text[at + 1]) != std::string_view::npos)
            ++at;
        const auto letter = static_cast<unsigned char>(text[at++]);
        if (letter < ' ' || letter > '~')
            syntax_.fail(token.offset, "a set may contain visible ASCII characters only");
        if (letter == ' ' && !allows_space)
            syntax_.fail(token.offset,
                         "a set may contain visible ASCII characters only, with no space between them; a "
                         "line with spaces is: text s[1..100] of \"a-z \"");
        return static_cast<char>(letter);
    };
    std::string letters;
    while (at < text.size()) {
        const char first = take();
        char last = first;
        if (at + 1 < text.size() && text[at] == '-') {
            ++at;
            last = take();
        }
        if (last < first)
            syntax_.fail(token.offset, fmt::format("the range {}-{} runs backwards; for a '-' itself, put it "
                                                   "first or last",
                                                   first, last));
        if (const std::optional<std::string> slip = slip_in_range(first, last))
            syntax_.fail(token.offset, *slip);
        for (char letter = first; letter <= last; ++letter)
            if (letters.find(letter) == std::string::npos) letters += letter;
    }
    return letters;
}

}  // namespace gauntlet::specs
