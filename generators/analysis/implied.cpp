#include "generators/analysis/implied.h"

#include "generators/language/expressions.h"

namespace gauntlet::specs {
namespace {

class Implications {
public:
    Implications(Syntax& syntax, NodeId id)
        : syntax_(syntax), exprs_(syntax), id_(id), node_(syntax.nodes[id]) {}

    std::vector<Condition> run() {
        if (node_.kind == Kind::require) conjuncts(node_.condition);
        lengths();
        if (node_.kind == Kind::number && !node_.hidden) values();
        if (node_.all_differ()) distinct_values();
        if (node_.kind == Kind::edges && !node_.graph.tree) graph();
        for (const NodeId child : node_.children) distinct_repeats(child);
        return std::move(found_);
    }

private:
    void add(ExprId expr, const char* reason) { found_.push_back({expr, id_, reason}); }
    ExprId at_most(ExprId left, ExprId right) { return exprs_.make(Op::at_most, {left, right}); }
    ExprId times(ExprId left, ExprId right) { return exprs_.make(Op::multiply, {left, right}); }
    ExprId divided(ExprId left, int right) { return exprs_.make(Op::divide, {left, exprs_.number(right)}); }
    ExprId count() { return node_.rows == absent ? node_.length : times(node_.rows, node_.length); }
    ExprId unless_empty(ExprId condition) {
        if (node_.rank == 0) return condition;
        return exprs_.make(Op::either, {at_most(count(), exprs_.number(0)), condition});
    }
    ExprId text_length() {
        if (node_.max_length == absent) return count();
        return exprs_.make(Op::length, {exprs_.add({.op = Op::field, .is_text = true, .node = id_})});
    }

    void conjuncts(ExprId id) {
        if (syntax_.exprs[id].op != Op::both) return add(id, "the condition never holds");
        conjuncts(syntax_.exprs[id].args[0]);
        conjuncts(syntax_.exprs[id].args[1]);
    }

    // As in `l in 1..n, r in l..n`, which intervals cannot see.
    bool is_plainly_ordered(ExprId low, ExprId high) const {
        const Expr& first = syntax_.exprs[low];
        const Expr& last = syntax_.exprs[high];
        return same_expression(syntax_, low, high) ||
               (first.op == Op::field && same_expression(syntax_, syntax_.nodes[first.node].high, high)) ||
               (last.op == Op::field && same_expression(syntax_, syntax_.nodes[last.node].low, low));
    }

    void lengths() {
        const bool is_free = node_.max_length != absent;
        for (const ExprId size : {node_.rows, is_free ? node_.max_length : node_.length, node_.vertices})
            if (size != absent) add(at_most(exprs_.number(0), size), "its size would be negative");
        if (is_free) add(at_most(node_.length, node_.max_length), "its range of lengths is empty");
        if (node_.balanced)
            add(exprs_.make(Op::invert, {exprs_.make(Op::remainder, {text_length(), exprs_.number(2)})}),
                "a balanced string has an even length");
    }

    void values() {
        if (node_.high == absent) return;
        ExprId least = node_.low;
        for (const ExprId choice : node_.choices)
            least = least == absent ? choice : exprs_.make(Op::min, {least, choice});
        if (least != absent && !is_plainly_ordered(least, node_.high))
            add(unless_empty(at_most(least, node_.high)), "its range is empty");
    }

    // How many different values, letters or words a field has to choose from; absent if that is not known.
    ExprId variety(const Node& field) {
        const std::size_t listed = field.alphabet.size() + field.choices.size() + field.words.size();
        if (listed > 0) return exprs_.number(static_cast<Wide>(listed));
        if (field.low == absent) return absent;
        return exprs_.plus(exprs_.make(Op::subtract, {field.high, field.low}), 1);
    }

    void distinct_values() {
        const ExprId kinds = node_.is_field() ? variety(node_) : absent;
        if (kinds != absent)
            add(unless_empty(at_most(text_length(), kinds)), "there are too few values for all to differ");
    }

    void distinct_repeats(NodeId id) {
        const Node& rule = syntax_.nodes[id];
        if (rule.kind != Kind::across || !rule.all_differ()) return;
        ExprId tuples = exprs_.number(1);
        for (const NodeId key : rule.keys) {
            const Node& field = syntax_.nodes[key];
            ExprId kinds = variety(field);
            if (kinds == absent || field.rank == 2 || field.max_length != absent || field.kind == Kind::edges)
                return;
            if (field.length != absent) kinds = exprs_.make(Op::power, {kinds, field.length});
            tuples = times(tuples, kinds);
        }
        tuples = exprs_.make(Op::max, {tuples, exprs_.number(0)});
        found_.push_back(
            {at_most(node_.length, tuples), id, "there are too few values for all repeats to differ"});
    }

    void graph() {
        const GraphRules& rules = node_.graph;
        const ExprId vertices = node_.vertices;
        const ExprId fewer = exprs_.plus(vertices, -1);
        add(unless_empty(at_most(exprs_.number(rules.loopless ? 2 : 1), vertices)),
            "there are too few vertices for an edge");
        if (rules.connected)
            add(at_most(fewer, node_.length), "there are too few edges to connect the vertices");
        if (!rules.simple) return;
        ExprId most =
            rules.bipartite ? divided(times(vertices, vertices), 4) : divided(times(vertices, fewer), 2);
        if (rules.directed && !rules.acyclic) most = times(most, exprs_.number(2));
        if (rules.is_forest()) most = fewer;
        add(unless_empty(at_most(node_.length, most)), "no such graph has that many edges");
    }

    Syntax& syntax_;
    Expressions exprs_;
    NodeId id_;
    const Node& node_;
    std::vector<Condition> found_;
};

}  // namespace

std::vector<Condition> implied_conditions(Syntax& syntax, NodeId id) {
    return Implications(syntax, id).run();
}

}  // namespace gauntlet::specs
