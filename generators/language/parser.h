// Tokens to a tree whose expressions still hold names. Until they are resolved, Node::pool is the
// ExprId of a name, and a tree or parents has no length.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/language/expressions.h"
#include "generators/language/lexer.h"

namespace gauntlet::specs {

class Parser {
public:
    explicit Parser(Syntax& syntax) : syntax_(syntax), tokens_(tokenize(syntax)), exprs_(syntax) {}

    void run();

private:
    // What a field hands on across a comma.
    struct Type {
        std::string word;
        int digits = absent;
    };

    // parser.cpp: tokens and nodes
    const Token& peek(std::size_t ahead = 0) const;
    const Token& advance();
    bool sees(std::string_view text, std::size_t ahead = 0) const;
    bool accept(std::string_view text);
    void expect(std::string_view text, std::string_view example = "");
    const Token& expect_name(std::string_view what);
    void skip_line_breaks();
    bool at_statement_end() const;
    [[noreturn]] void unexpected(std::string_view wanted, const std::vector<std::string>& words = {}) const;
    Node& node(NodeId id) { return syntax_.nodes[id]; }
    NodeId add_node(Kind kind, NodeId parent, std::size_t offset);
    static std::string unescaped(std::string_view text);

    // parse_statements.cpp
    void statements(NodeId block);
    void statement(NodeId block);
    NodeId joined_items(NodeId block, Type& type);
    NodeId item(NodeId block, Type& type);
    bool continues_type(const Type& type) const;
    void after_comma(NodeId previous);
    void set_ends_line(NodeId id, bool ends);
    void braces(NodeId block);
    NodeId loop(NodeId block);
    void loop_end(NodeId id);
    void cases(NodeId block);
    NodeId either(NodeId block);
    void requirement(NodeId block);
    void across(NodeId block);
    bool property(NodeId id);

    // parse_state.cpp
    void bag(NodeId block);
    void assignment(NodeId block);
    void bag_change(NodeId block);
    NodeId add_hidden(NodeId block, std::size_t offset, ExprId value);
    NodeId visible_store(const std::string& name, NodeId block);

    // parse_fields.cpp
    NodeId field(NodeId block, Type& type);
    NodeId declare(Kind kind, NodeId block);
    void dimensions(NodeId id, int least, int most, std::string_view example);
    void number_field(NodeId id, Type& type);
    void figure_field(NodeId id, const std::string& word);
    void number_values(NodeId id);
    void modifiers(NodeId id);
    bool modifier(NodeId id);
    bool flag(Node& field);
    bool sieve(NodeId id);
    void lift_properties(NodeId id);
    void check_properties(NodeId id);

    // parse_text.cpp
    void word_field(NodeId id, const std::string& word);
    void text_field(NodeId id);
    void word_list(NodeId id);
    void pattern(NodeId id);
    std::string alphabet(bool allows_space);

    // digit_groups.cpp
    void refuse_grouping_comma(std::size_t comma) const;
    void refuse_padded_group() const;
    void refuse_grouped_arguments(std::string_view function, const std::vector<std::size_t>& ends) const;
    void refuse_grouping_points(std::size_t first) const;

    // parse_expressions.cpp
    ExprId expression();
    ExprId conjunction();
    ExprId clause();
    ExprId negation();
    ExprId comparison();
    ExprId sum();
    ExprId product();
    ExprId signed_power();
    ExprId operand();
    ExprId named();
    ExprId raw(Op op, std::vector<ExprId> args, std::size_t offset, std::string name = "");
    bool accept_operator(std::string_view text);
    void nest();

    Syntax& syntax_;
    std::vector<Token> tokens_;
    Expressions exprs_;
    std::size_t at_ = 0;
    int block_depth_ = 0;
    int bracket_depth_ = 0;
    bool in_row_ = false;
    bool in_real_values_ = false;
};

}  // namespace gauntlet::specs
