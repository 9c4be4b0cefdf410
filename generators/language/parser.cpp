#include "generators/language/parser.h"

#include <fmt/core.h>

#include "base/text.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {

void Parser::run() {
    add_node(Kind::block, absent, 0);
    statements(0);
    if (sees("}")) syntax_.fail(peek().offset, "this '}' closes no block");
    if (node(0).children.empty())
        syntax_.fail(0, "the spec is empty; start with a field, as in: int n in 1..100");
}

const Token& Parser::peek(std::size_t ahead) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

const Token& Parser::advance() {
    const Token& token = peek();
    if (token.kind != TokenKind::end) ++at_;
    return token;
}

bool Parser::sees(std::string_view text, std::size_t ahead) const {
    return peek(ahead).kind != TokenKind::text && peek(ahead).text == text;
}

bool Parser::accept(std::string_view text) {
    if (!sees(text)) return false;
    ++at_;
    return true;
}

void Parser::expect(std::string_view text, std::string_view example) {
    if (accept(text)) return;
    unexpected(example.empty() ? fmt::format("'{}'", text) : fmt::format("'{}' (as in: {})", text, example),
               {std::string(text)});
}

const Token& Parser::expect_name(std::string_view what) {
    if (peek().kind != TokenKind::name) unexpected(what);
    return advance();
}

void Parser::skip_line_breaks() {
    while (peek().kind == TokenKind::line_break) ++at_;
}

bool Parser::at_statement_end() const {
    return peek().kind == TokenKind::line_break || peek().kind == TokenKind::end || sees(";") || sees("}");
}

void Parser::unexpected(std::string_view wanted, const std::vector<std::string>& words) const {
    refuse_grouping_comma(at_);
    const Token& token = peek();
    const std::string shown = printable(shortened(token.text, 40));
    const std::string found = token.kind == TokenKind::end          ? "the end of the spec"
                              : token.kind == TokenKind::line_break ? "the end of the line"
                              : token.kind == TokenKind::text       ? '"' + shown + '"'
                                                                    : "'" + shown + "'";
    const std::string advice = token.kind == TokenKind::name ? suggestion(token.text, words) : "";
    syntax_.fail(token.offset, fmt::format("expected {}, found {}{}", wanted, found, advice));
}

NodeId Parser::add_node(Kind kind, NodeId parent, std::size_t offset) {
    if (syntax_.nodes.size() > spec_limits::nodes)
        syntax_.fail(offset, fmt::format("a spec may have at most {} fields, blocks and rules",
                                         with_commas(spec_limits::nodes)));
    const auto id = static_cast<NodeId>(syntax_.nodes.size());
    syntax_.nodes.push_back({.kind = kind, .offset = offset, .parent = parent});
    if (parent != absent) node(parent).children.push_back(id);
    for (NodeId around = id; around != absent; around = node(around).parent) node(around).end = id + 1;
    return id;
}

std::string Parser::unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' && at + 1 < text.size() &&
            std::string_view("\"'\\").find(text[at + 1]) != std::string_view::npos)
            ++at;
        plain += text[at];
    }
    return plain;
}

}  // namespace gauntlet::specs
