// Turns the parser's names into fields, checks types, and scales decimals to integers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <map>
#include <span>
#include "generators/language/expressions.h"

namespace gauntlet::specs {

// In a list such as {-1, 1..n}, the parser makes each range a call of this name.
constexpr std::string_view range_in_list = "..";

// A bound from the command line.
struct Cap {
    std::string field;
    std::int64_t bound = 0;
    bool is_lower = false;
};

class Resolver {
public:
    explicit Resolver(Syntax& syntax) : syntax_(syntax), exprs_(syntax) {}

    void run(const std::vector<Cap>& caps);

private:
    // What a name stands for where it is used.
    struct Meaning {
        std::vector<NodeId> nodes;  // fields, or the loop of a counter
        NodeId scope = absent;      // the nearest block that holds both them and the use
        bool nested = false;        // they stand in blocks that have ended, so they have many values or none
    };

    // resolve_nodes.cpp
    Node& node(NodeId id) { return syntax_.nodes[id]; }
    void resolve_node(NodeId id);
    void check_name_is_new(NodeId id);
    void resolve_values(NodeId id);
    void resolve_ranges(NodeId id, const std::vector<std::pair<ExprId, ExprId>>& ranges);
    void resolve_pool(NodeId id);
    void imply_bounds(NodeId id);
    void check_constants(NodeId id);
    void check_nothing_follows(NodeId loop);
    NodeId append_node(Node added, NodeId after = absent);
    void renumber();

    // resolve_caps.cpp
    void apply_cap(const Cap& cap, NodeId id);
    void raise_listed(NodeId id, ExprId bound);
    void append_condition(NodeId field, ExprId condition);

    // resolve_expressions.cpp
    Meaning find(const std::string& name) const;
    Meaning find_ahead(const std::string& name) const;
    Meaning meaning_of(const Expr& name) const;
    ExprId resolve(ExprId raw);
    ExprId number(ExprId raw);
    ExprId whole_number(ExprId raw);
    ExprId truth(ExprId raw);
    ExprId name(const Expr& raw);
    ExprId element(const Expr& raw);
    void refuse_changing(const Meaning& meaning, const Expr& name) const;
    ExprId relation(const Expr& raw);
    ExprId power(const Expr& raw);
    ExprId quotient(const Expr& raw);
    ExprId arithmetic(Op op, ExprId left, ExprId right, std::size_t offset);
    int add_window(NodeId field, NodeId scope);
    int digits_of(ExprId expr) const { return syntax_.exprs[expr].digits; }

    // resolve_calls.cpp
    ExprId call(const Expr& raw);
    ExprId choice(const Expr& raw);
    ExprId reaches(const Expr& raw);
    ExprId passage(const Expr& raw, NodeId grid);
    ExprId connected(const Expr& raw);
    NodeId grid_named(ExprId raw);
    ExprId letters_of(NodeId grid, ExprId raw, bool is_one);
    ExprId aggregate(const Expr& raw, Fold fold);
    ExprId row_of(const Expr& term);
    ExprId of_row(const Expr& raw, Fold fold, ExprId row);
    int digits_of_fold(const Expr& raw, Fold fold, const Node& field) const;
    ExprId counted_value(const Expr& raw, const Node& field, bool may_be_word);
    ExprId tally(const Expr& raw, Fold fold, const Meaning& over);
    int shared_tally(Tally wanted, const Meaning& over);
    Meaning hidden_terms(ExprId term);
    void expect_arguments(const Expr& raw, std::size_t count, const char* example) const;

    // resolve_state.cpp
    // What a bag holds.
    struct Item {
        std::size_t parts = 1;
        bool is_text = false;
        int digits = 0;

        bool operator==(const Item&) const = default;
    };

    void resolve_change(NodeId id);
    void declare_store(NodeId id);
    ExprId step_of(ExprId raw, const std::string& name);
    ExprId running_number(NodeId store, std::size_t offset);
    ExprId of_bag(const Expr& raw, Fold fold, NodeId bag);
    ExprId item_of(NodeId bag, std::span<const ExprId> raw_parts, std::size_t offset);
    void expect_item(NodeId bag, Item item, std::size_t offset);
    ExprId reading(NodeId store, Fold fold, ExprId counted, int digits, std::size_t offset);

    Syntax& syntax_;
    Expressions exprs_;
    std::map<NodeId, Item> items_;  // by bag, from its first use on
    NodeId block_ = 0;              // where the expression at hand stands
    NodeId limit_ = 0;              // it sees the nodes before this one
};

}  // namespace gauntlet::specs
