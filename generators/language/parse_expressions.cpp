#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "generators/language/letters.h"
#include "generators/language/parser.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

struct Relation {
    std::string_view sign;
    Op op;
    bool mirrored;
};

constexpr auto relations = std::to_array<Relation>({{"<", Op::less, false},
                                                    {"<=", Op::at_most, false},
                                                    {">", Op::less, true},
                                                    {">=", Op::at_most, true},
                                                    {"==", Op::equal, false},
                                                    {"!=", Op::unequal, false}});

}  // namespace

ExprId Parser::raw(Op op, std::vector<ExprId> args, std::size_t offset, std::string name) {
    int weight = 1;
    for (const ExprId arg : args) weight += syntax_.exprs[arg].weight;
    if (weight > spec_limits::operations)
        syntax_.fail(offset, fmt::format("an expression may have at most {} parts", spec_limits::operations));
    return exprs_.add({.op = op, .args = std::move(args), .name = std::move(name), .offset = offset});
}

// A line may break where an operand is still due.
bool Parser::accept_operator(std::string_view text) {
    if (!accept(text)) return false;
    skip_line_breaks();
    return true;
}

void Parser::nest() {
    if (++bracket_depth_ > spec_limits::nesting + 1)
        syntax_.fail(peek().offset,
                     fmt::format("an expression may nest at most {} deep", spec_limits::nesting));
}

ExprId Parser::expression() {
    nest();
    ExprId left = conjunction();
    for (std::size_t offset = peek().offset; accept_operator("or"); offset = peek().offset)
        left = raw(Op::either, {left, conjunction()}, offset);
    --bracket_depth_;
    return left;
}

ExprId Parser::conjunction() {
    ExprId left = clause();
    for (std::size_t offset = peek().offset; accept_operator("and"); offset = peek().offset)
        left = raw(Op::both, {left, clause()}, offset);
    return left;
}

ExprId Parser::clause() {
    const std::size_t first = at_;
    const ExprId whole = negation();
    if (bracket_depth_ == 1) refuse_grouping_points(first);
    return whole;
}

ExprId Parser::negation() {
    if (!sees("not")) return comparison();
    const bool names_field =
        std::ranges::any_of(syntax_.nodes, [](const Node& n) { return n.name == "not"; });
    const bool operand_follows = sees("(", 1) || peek(1).kind == TokenKind::number ||
                                 (peek(1).kind == TokenKind::name && !sees("and", 1) && !sees("or", 1));
    if (peek().kind == TokenKind::name && names_field && !operand_follows) return comparison();
    const std::size_t offset = advance().offset;
    nest();
    const ExprId inner = negation();
    --bracket_depth_;
    return raw(Op::invert, {inner}, offset);
}

ExprId Parser::comparison() {
    ExprId left = sum();
    ExprId chain = absent;
    while (true) {
        const std::size_t offset = peek().offset;
        const auto* relation =
            std::ranges::find_if(relations, [&](const Relation& each) { return accept_operator(each.sign); });
        if (relation == relations.end()) return chain == absent ? left : chain;
        const ExprId right = sum();
        const ExprId link = relation->mirrored ? raw(relation->op, {right, left}, offset)
                                               : raw(relation->op, {left, right}, offset);
        chain = chain == absent ? link : raw(Op::both, {chain, link}, offset);
        left = right;
    }
}

ExprId Parser::sum() {
    ExprId left = product();
    while (sees("+") || sees("-")) {
        const Token& sign = advance();
        skip_line_breaks();
        left = raw(sign.text == "+" ? Op::add : Op::subtract, {left, product()}, sign.offset);
    }
    return left;
}

ExprId Parser::product() {
    ExprId left = signed_power();
    while (sees("*") || sees("/") || sees("%")) {
        const Token& sign = advance();
        skip_line_breaks();
        const Op op = sign.text == "*" ? Op::multiply : sign.text == "/" ? Op::divide : Op::remainder;
        left = raw(op, {left, signed_power()}, sign.offset);
    }
    return left;
}

ExprId Parser::signed_power() {
    const auto nested = [&] {
        nest();
        const ExprId inner = signed_power();
        --bracket_depth_;
        return inner;
    };
    std::size_t offset = peek().offset;
    if (accept("-")) return raw(Op::negate, {nested()}, offset);
    if (accept("+")) return nested();
    const ExprId base = operand();
    offset = peek().offset;
    if (sees("(")) syntax_.fail(offset, "write * before the bracket to multiply");
    return accept_operator("^") ? raw(Op::power, {base, nested()}, offset) : base;
}

ExprId Parser::operand() {
    const Token& token = peek();
    if (token.kind == TokenKind::name) return named();
    if (token.kind == TokenKind::number) {
        refuse_padded_group();
        advance();
        if (peek().kind == TokenKind::number && peek().text.size() == 3)
            syntax_.fail(token.offset, "write a number without spaces, as in 200000, 200'000 or 2e5");
        return exprs_.add({.digits = token.digits, .number = token.number, .offset = token.offset});
    }
    if (token.kind == TokenKind::text) {
        return exprs_.add({.op = Op::text,
                           .is_text = true,
                           .characters = as_letters(unescaped(advance().text)),
                           .offset = token.offset});
    }
    if (!accept_operator("(")) unexpected("a number or a field");
    const ExprId inner = expression();
    skip_line_breaks();
    expect(")");
    return inner;
}

ExprId Parser::named() {
    const Token& name = advance();
    std::vector<ExprId> args;
    if (accept_operator("(")) {
        std::vector<std::size_t> commas;
        do {
            args.push_back(expression());
            commas.push_back(at_);
        } while (accept_operator(","));
        refuse_grouped_arguments(name.text, commas);
        skip_line_breaks();
        expect(")");
        return raw(Op::call, std::move(args), name.offset, name.text);
    }
    while (accept("[")) {
        args.push_back(expression());
        expect("]");
    }
    const Op op = args.empty() ? Op::name : Op::element;
    return raw(op, std::move(args), name.offset, name.text);
}

}  // namespace gauntlet::specs
