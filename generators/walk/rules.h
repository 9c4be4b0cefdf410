// What each node of a spec demands of the values that a pass has just gone by.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/language/letters.h"
#include "generators/walk/state.h"

namespace gauntlet::specs {

// A node's bounds, given the fields before it.
struct Shape {
    std::int64_t rows = 1;
    Range length{1, 1};
    Range values{INT64_MIN, INT64_MAX};
    std::int64_t vertices = 0;
};

struct Violation {
    NodeId node = absent;
    std::size_t index = 0;      // of the value to blame, within the node's latest occurrence
    std::string message;        // only with Rules::explains
    bool is_too_large = false;  // it is a limit that was broken, not the spec
};

// Each check gives false, and sets `violation`, where a rule is broken.
class Rules : public State {
public:
    explicit Rules(const Syntax& source) : State(source) {}

    bool shape_of(NodeId id, Shape& shape);
    bool bounds_of(NodeId id, Range& bounds) {
        return (plain_value(node(id).low, bounds.low) && plain_value(node(id).high, bounds.high)) ||
               compute_bounds(id, bounds);
    }

    bool check_scalar(NodeId id, Range bounds) {
        const Node& field = node(id);
        const bool plain = field.choices.empty() && field.pool == absent && field.sieve == Sieve::any;
        return (plain && bounds.holds(column(id).values[seen(id) - 1])) || check_values(id, bounds);
    }
    // Of any field but a scalar.
    bool check_field(NodeId id, const Shape& shape);
    bool check_repeats(NodeId id, const Shape& shape, std::int64_t repeats);
    bool check_condition(NodeId id);
    bool check_across(NodeId id);
    // A repeat must not start with the words that close its loop.
    bool check_not_closing(NodeId loop);
    bool add_hidden(NodeId id);

    // The values within `range` that a field with an alphabet, a list or a pool may have now, sorted.
    void list_values(NodeId id, Range range, std::vector<std::int64_t>& values);

    // `message` is called only with `explains`: failing is routine while generating, or trying branches.
    template <class Message>
    bool fail(NodeId id, std::size_t index, const Message& message) {
        violation.node = id;
        violation.index = index;
        if (explains) violation.message = message();
        return false;
    }

    // Such as "a[3]" or "g[2][5]"; `width` is the length of a row.
    std::string label(NodeId id, std::size_t index, std::size_t width) const;

    bool explains = false;
    Violation violation;

private:
    struct Repeats {
        CountTable places;  // by the key of a repeat: its number, from 1
        std::int64_t entered = 0;
    };

    // Most bounds are a number or a field, and need no 128-bit arithmetic.
    bool plain_value(ExprId id, std::int64_t& worth) const {
        if (id == absent) return false;
        const Expr& expr = syntax.exprs[id];
        worth = expr.op == Op::field ? column(expr.node).values[seen(expr.node) - 1]
                                     : static_cast<std::int64_t>(expr.number);
        return expr.op == Op::field || (expr.op == Op::number && worth == expr.number);
    }
    bool compute_bounds(NodeId id, Range& bounds);
    bool no_fault(NodeId id);
    bool check_length(NodeId id, const char* what, Range allowed, std::int64_t actual);
    bool check_values(NodeId id, Range bounds);
    bool check_members(NodeId id);
    bool check_text(NodeId id);
    bool check_balance(NodeId id);
    bool check_pattern(NodeId id);
    bool check_symmetry(NodeId id);
    bool check_figure(NodeId id);
    bool check_order(NodeId id);
    bool check_distinct(NodeId id, Range bounds);
    bool check_parents(NodeId id);
    bool check_edges(NodeId id, const Shape& shape);
    int compare_repeats(const Node& rule, std::int64_t back) const;
    std::int64_t repeat_key(const Node& rule, std::int64_t back) const;
    bool fail_value(NodeId id, std::size_t index, const std::string& rule);
    std::string label(NodeId id, std::size_t index) const;
    std::string shown(NodeId id, std::int64_t value) const;
    std::string shown_item(const Node& change);
    std::string shown_keys(const Node& rule) const;
    std::string shown_operands(ExprId condition);
    std::string element_name(const Expr& element);

    std::vector<Repeats> repeats_;  // by the NodeId of an `across`
    std::vector<bool> present_;
    CountTable places_;
};

bool in_order(Order order, int comparison);
const char* order_name(Order order);

}  // namespace gauntlet::specs
