#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "generators/language/parser.h"
#include "generators/language/set_slips.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

std::vector<std::string> modifier_words(const Node& node) {
    if (node.kind == Kind::permutation) return {"from"};
    if (node.kind == Kind::parents) return {"from", "unordered"};
    if (node.graph.tree) return {"from", "directed"};
    if (node.kind == Kind::edges)
        return {"simple", "loopless", "connected", "directed", "acyclic", "bipartite", "from"};
    std::vector<std::string> words = {"distinct", "increasing", "decreasing", "nondecreasing",
                                      "nonincreasing"};
    if (node.is_real) words.emplace_back("digits");
    if (node.kind == Kind::text && node.rank == 1) words.emplace_back("balanced");
    return words;
}

}  // namespace

NodeId Parser::field(NodeId block, Type& type) {
    const std::string word = type.word;
    const Kind kind = word == "int" || word == "real"      ? Kind::number
                      : word == "string" || word == "grid" ? Kind::text
                      : word == "perm"                     ? Kind::permutation
                      : word == "parents"                  ? Kind::parents
                                                           : Kind::edges;
    if (sees("in") && peek(1).kind == TokenKind::number) unexpected("a name for the field");
    const NodeId id = declare(kind, block);
    if (kind == Kind::number) {
        number_field(id, type);
    } else if (word == "grid") {
        dimensions(id, 2, 2, "grid g[n][m] of \".#\"");
        text_field(id);
    } else if (word == "string") {
        if (!sees("in")) dimensions(id, 1, 1, "string s[n] of \"a-z\"");
        text_field(id);
    } else if (word == "perm") {
        dimensions(id, 1, 1, "perm p[n]");
        modifiers(id);
    } else {
        const std::string example = word + (word == "graph" ? " e[m] on n" : " e on n");
        if (word == "graph") dimensions(id, 1, 1, example);
        expect("on", example);
        node(id).rank = 1;
        node(id).vertices = expression();
        node(id).graph.tree = word == "tree";
        modifiers(id);
        node(id).graph.complete();
        type = {};
    }
    check_properties(id);
    return id;
}

NodeId Parser::declare(Kind kind, NodeId block) {
    const Token& name = expect_name("a name for the field");
    const NodeId id = add_node(kind, block, name.offset);
    node(id).name = name.text;
    return id;
}

void Parser::dimensions(NodeId id, int least, int most, std::string_view example) {
    for (; node(id).rank < least || sees("["); ++node(id).rank) {
        if (node(id).rank == most)
            syntax_.fail(peek().offset, "one dimension too many; put the field in a repeat instead");
        expect("[", example);
        node(id).rows = node(id).length;
        node(id).length = expression();
        if (sees("..") && (node(id).kind != Kind::text || most > 1))
            syntax_.fail(peek().offset,
                         "only a string may have a free length; give this one a field, "
                         "as in: int n in 1..9; int a[n] in 1..9");
        if (accept("..")) node(id).max_length = expression();
        expect("]", example);
    }
}

void Parser::number_field(NodeId id, Type& type) {
    node(id).is_real = type.word == "real";
    node(id).digits = node(id).is_real ? type.digits : 0;
    dimensions(id, 0, 2, "int b[n][m] in 0..9");
    // In `int n, m in 1..9` the first field borrows what follows the last.
    const std::size_t own_end = at_;
    while (sees(",") && peek(1).kind == TokenKind::name) {
        at_ += 2;
        for (int depth = 0; (depth > 0 || sees("[")) && !at_statement_end(); advance())
            depth += sees("[") ? 1 : sees("]") ? -1 : 0;
    }
    if (!sees("in")) at_ = own_end;
    const bool borrows = at_ != own_end;
    in_real_values_ = node(id).is_real;
    number_values(id);
    in_real_values_ = false;
    modifiers(id);
    if (node(id).digits == absent)
        syntax_.fail(peek().offset,
                     "say how many digits may follow the point, as in: "
                     "real x in 0..1 digits 6");
    type.digits = node(id).digits;
    if (borrows) at_ = own_end;
}

void Parser::number_values(NodeId id) {
    const std::string example = fmt::format("{} in 1..100", node(id).name);
    expect("in", example);
    if (accept_operator("{")) {
        do node(id).choices.push_back(expression());
        while (accept_operator(","));
        skip_line_breaks();
        return expect("}");
    }
    if (sees("[")) unexpected(fmt::format("a range without brackets (as in: {})", example));
    const ExprId first = expression();
    if (!sees("..") && syntax_.exprs[first].op == Op::name) {
        node(id).pool = first;
        return;
    }
    expect("..", example);
    node(id).low = first;
    node(id).high = expression();
}

void Parser::modifiers(NodeId id) {
    const std::vector<std::string> words = modifier_words(node(id));
    while (peek().kind == TokenKind::name) {
        if (std::ranges::find(words, peek().text) != words.end() && modifier(id)) continue;
        if (sees("sorted")) syntax_.fail(peek().offset, "write 'nondecreasing' or 'increasing' for 'sorted'");
        if (sees("unique")) syntax_.fail(peek().offset, "write 'distinct' for 'unique'");
        if (suggestion(peek().text, words).empty() && peek(1).kind == TokenKind::name) return;
        unexpected(fmt::format("',' or ';' or one of: {}", joined(words, ", ")), words);
    }
}

bool Parser::modifier(NodeId id) {
    if (accept("balanced")) return node(id).balanced = true;
    if (accept("unordered")) return node(id).unordered = true;
    if (accept("from")) {
        if (!sees("0") && !sees("1")) unexpected("0 or 1");
        node(id).base = static_cast<int>(advance().number);
        return true;
    }
    if (accept("digits")) {
        const Token& count = peek();
        if (count.kind != TokenKind::number || count.digits > 0 || count.number > spec_limits::digits)
            unexpected(fmt::format("a number of digits in 0..{}", spec_limits::digits));
        node(id).digits = static_cast<int>(advance().number);
        return true;
    }
    return property(id) || graph_rule(node(id).graph);
}

bool Parser::graph_rule(GraphRules& rules) {
    for (const auto& [word, rule] : {std::pair{"simple", &rules.simple},
                                     {"loopless", &rules.loopless},
                                     {"connected", &rules.connected},
                                     {"directed", &rules.directed},
                                     {"acyclic", &rules.acyclic},
                                     {"bipartite", &rules.bipartite}})
        if (accept(word)) return *rule = true;
    return false;
}

void Parser::text_field(NodeId id) {
    if (node(id).rank == 0) {
        word_list(id);
    } else {
        if (sees("in"))
            syntax_.fail(peek().offset,
                         "write of \"a-z\" for characters, or leave out the length for one of "
                         "a list of words: string c in {\"YES\", \"NO\"}");
        expect("of", "string s[n] of \"a-z\"");
        node(id).alphabet = alphabet();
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

std::string Parser::alphabet() {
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
        if (letter <= ' ' || letter > '~')
            syntax_.fail(token.offset,
                         "a set holds visible ASCII characters only, with no space between them");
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

void Parser::check_properties(NodeId id) {
    const Node& field = node(id);
    const bool has_property = field.distinct || field.order != Order::any;
    if (field.balanced && (field.alphabet.empty() || field.alphabet.size() % 2 != 0 || has_property))
        syntax_.fail(field.offset,
                     "'balanced' needs pairs of brackets, as in of \"()[]\", and no other "
                     "property");
    if (has_property && (field.is_scalar() || (field.kind == Kind::text && field.alphabet.empty())))
        lift_properties(id);
}

// A property of a single value holds across the repeats of its loop.
void Parser::lift_properties(NodeId id) {
    if (!node(node(id).parent).is_loop())
        syntax_.fail(node(id).offset, fmt::format("{0} is a single value, so it cannot be distinct or in "
                                                  "order; an array is written {0}[n]",
                                                  node(id).name));
    const NodeId rule = add_node(Kind::across, node(id).parent, node(id).offset);
    node(rule).keys = {id};
    node(rule).distinct = std::exchange(node(id).distinct, false);
    node(rule).order = std::exchange(node(id).order, Order::any);
}

}  // namespace gauntlet::specs
