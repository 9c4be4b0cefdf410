#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "generators/language/parser.h"
#include "generators/language/resolver.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

std::vector<std::string> modifier_words(const Node& node) {
    if (node.kind == Kind::permutation) return {"from"};
    if (node.kind == Kind::parents) return {"from", "unordered"};
    if (node.graph.tree) return {"from", "directed", "ordered"};
    if (node.kind == Kind::edges)
        return {"simple", "loopless", "connected", "directed", "acyclic", "bipartite", "ordered", "from"};
    if (node.figure.polygon) return {"convex", "clockwise", "noncollinear", "digits"};
    if (node.figure.points) return {"noncollinear", "digits"};
    std::vector<std::string> words = {"distinct", "increasing", "decreasing", "nondecreasing",
                                      "nonincreasing"};
    if (node.is_real) words.emplace_back("digits");
    if (node.kind == Kind::number && !node.is_real) words.insert(words.end(), {"odd", "even", "prime"});
    if (node.kind == Kind::text && node.rank == 1 && !node.pattern) words.emplace_back("balanced");
    if (node.rank == 2) words.emplace_back("symmetric");
    return words;
}

}  // namespace

NodeId Parser::field(NodeId block, Type& type) {
    const std::string word = type.word;
    const bool is_figure = word == "points" || word == "polygon";
    const Kind kind = word == "int" || word == "real" || is_figure           ? Kind::number
                      : word == "string" || word == "text" || word == "grid" ? Kind::text
                      : word == "perm"                                       ? Kind::permutation
                      : word == "parents"                                    ? Kind::parents
                                                                             : Kind::edges;
    if (sees("in") && peek(1).kind == TokenKind::number) unexpected("a name for the field");
    const NodeId id = declare(kind, block);
    if (is_figure) {
        figure_field(id, word);
    } else if (kind == Kind::number) {
        number_field(id, type);
    } else if (kind == Kind::text) {
        word_field(id, word);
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
                         "only a string may have a range as its length; use a field for this length, as in: "
                         "int n in 1..9; int a[n] in 1..9");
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

void Parser::figure_field(NodeId id, const std::string& word) {
    const std::string example = word + " p[n] in -1e9..1e9";
    dimensions(id, 1, 1, example);
    node(id).rank = 2;
    node(id).rows = std::exchange(node(id).length, exprs_.number(2));
    node(id).figure = {.points = true, .polygon = word == "polygon"};
    number_values(id);
    if (node(id).is_listed())
        syntax_.fail(node(id).offset, fmt::format("coordinates need a range, as in: {}", example));
    modifiers(id);
    node(id).is_real = node(id).digits > 0;
}

void Parser::number_values(NodeId id) {
    const std::string example = fmt::format("{} in 1..100", node(id).name);
    expect("in", example);
    if (accept_operator("{")) {
        do {
            const std::size_t offset = peek().offset;
            const ExprId first = expression();
            const ExprId choice =
                accept("..") ? raw(Op::call, {first, expression()}, offset, std::string(range_in_list))
                             : first;
            node(id).choices.push_back(choice);
        } while (accept_operator(","));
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
    return property(id) || sieve(id) || flag(node(id));
}

bool Parser::flag(Node& field) {
    for (const auto& [word, rule] : {std::pair{"balanced", &field.balanced},
                                     {"unordered", &field.unordered},
                                     {"symmetric", &field.symmetric},
                                     {"simple", &field.graph.simple},
                                     {"loopless", &field.graph.loopless},
                                     {"connected", &field.graph.connected},
                                     {"directed", &field.graph.directed},
                                     {"acyclic", &field.graph.acyclic},
                                     {"bipartite", &field.graph.bipartite},
                                     {"ordered", &field.graph.ordered},
                                     {"noncollinear", &field.figure.noncollinear},
                                     {"convex", &field.figure.convex},
                                     {"clockwise", &field.figure.clockwise}})
        if (accept(word)) return *rule = true;
    return false;
}

bool Parser::sieve(NodeId id) {
    const Sieve found = sees("odd")     ? Sieve::odd
                        : sees("even")  ? Sieve::even
                        : sees("prime") ? Sieve::prime
                                        : Sieve::any;
    if (found == Sieve::any) return false;
    if (node(id).sieve != Sieve::any && node(id).sieve != found)
        syntax_.fail(peek().offset,
                     "give only one of odd, even and prime; the odd primes are: in 3..1e9 prime");
    node(id).sieve = found;
    advance();
    return true;
}

void Parser::check_properties(NodeId id) {
    const Node& field = node(id);
    const bool has_property = field.distinct || field.order != Order::any;
    if (field.balanced && (field.alphabet.empty() || field.alphabet.size() % 2 != 0 || has_property))
        syntax_.fail(field.offset,
                     "'balanced' needs pairs of brackets, as in of \"()[]\", and no other "
                     "property");
    if (field.symmetric && has_property)
        syntax_.fail(field.offset, "the values of a symmetric matrix cannot be distinct or in order");
    if (has_property &&
        (field.is_scalar() || field.pattern || (field.kind == Kind::text && field.alphabet.empty())))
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
