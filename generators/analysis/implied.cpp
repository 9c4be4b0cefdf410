#include "generators/analysis/implied.h"

#include "generators/geometry/capacity.h"
#include "generators/language/expressions.h"
#include "generators/language/word_pattern.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

class Implications {
public:
    Implications(Syntax& syntax, NodeId id)
        : syntax_(syntax), exprs_(syntax), id_(id), node_(syntax.nodes[id]) {}

    std::vector<Condition> run() {
        if (node_.condition != absent) conjuncts(node_.condition);
        lengths();
        if (node_.kind == Kind::number && !node_.hidden) values();
        if (node_.all_differ()) distinct_values();
        if (node_.kind == Kind::edges && !node_.graph.tree) graph();
        if (node_.sieve != Sieve::any) sieve();
        if (node_.figure.points) figure();
        if (node_.kind == Kind::repeat) removals();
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
        if (syntax_.exprs[id].op != Op::both) return add(id, "the condition is never true");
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
        if (node_.symmetric && !same_expression(syntax_, node_.rows, node_.length))
            add(exprs_.make(Op::equal, {node_.rows, node_.length}), "a symmetric matrix must be square");
        if (node_.pattern) {
            const char* reason = "no word of that length fits the pattern";
            add(at_most(exprs_.number(node_.pattern->lengths.low), is_free ? node_.max_length : node_.length),
                reason);
            add(at_most(node_.length, exprs_.number(node_.pattern->lengths.high)), reason);
        }
        if (node_.balanced)
            add(exprs_.make(Op::invert, {exprs_.make(Op::remainder, {text_length(), exprs_.number(2)})}),
                "a balanced string must have an even length");
    }

    void values() {
        if (node_.high == absent) return;
        ExprId least = node_.low;
        for (const ExprId choice : node_.choices)
            least = least == absent ? choice : exprs_.make(Op::min, {least, choice});
        if (least != absent && !is_plainly_ordered(least, node_.high))
            add(unless_empty(at_most(least, node_.high)), "its range is empty");
    }

    void sieve() {
        constexpr const char* reason = "its range has no such number";
        if (node_.rank > 0) {
            if (!first_passing(node_.sieve, node_.widest.low, node_.widest.high))
                add(unless_empty(exprs_.number(0)), reason);
            return;
        }
        const ExprId own = exprs_.add({.op = Op::field, .node = id_});
        const ExprId is_odd = exprs_.make(Op::remainder, {own, exprs_.number(2)});
        add(node_.sieve == Sieve::odd    ? is_odd
            : node_.sieve == Sieve::even ? exprs_.make(Op::invert, {is_odd})
                                         : exprs_.make(Op::prime, {own}),
            reason);
    }

    void figure() {
        const FigureRules& rules = node_.figure;
        if (rules.polygon) add(at_most(exprs_.number(3), node_.rows), "a polygon needs at least 3 points");
        const ExprId side = variety(node_, 0);
        const auto room = [&](Capacity kind) {
            return exprs_.make(Op::capacity, {side, exprs_.number(static_cast<int>(kind))});
        };
        const ExprId most = rules.convex ? room(Capacity::convex_bound)
                            : rules.noncollinear
                                ? exprs_.make(Op::min, {times(side, side), times(side, exprs_.number(2))})
                                : times(side, side);
        add(unless_empty(at_most(node_.rows, most)),
            "the range of its coordinates is too small for so many points");
        if (rules.convex || rules.noncollinear)
            found_.push_back({unless_empty(at_most(node_.rows, room(rules.convex ? Capacity::convex
                                                                                 : Capacity::noncollinear))),
                              id_, "", false});
    }

    // A loop cannot take more out of a bag than was put in.
    void removals() {
        for (NodeId id = id_ + 1; id < node_.end; ++id) {
            const NodeId bag = syntax_.nodes[id].store;
            if (syntax_.nodes[id].sign >= 0 || bag > id_) continue;
            const ExprId left = exprs_.add(
                {.op = Op::tally, .node = node_.parent, .tally = syntax_.nodes[bag].tally, .after = id_});
            add(at_most(exprs_.number(0), left), "more would be removed than was added");
        }
    }

    // Counting stops at `enough`.
    ExprId count_of_primes(Range range, Wide enough) {
        // Below 2^63 a long range has more than one prime in 64 numbers.
        if (range.width() > 64 * enough + 2000) return exprs_.number(enough);
        Wide count = 0;
        for (Wide value = std::max<Wide>(range.low, 2); value <= range.high && count < enough; ++value)
            count += is_prime(static_cast<std::uint64_t>(value)) ? 1 : 0;
        return exprs_.number(count);
    }

    // How many different values, letters or words a field has to choose from; absent if that is not known.
    // Primes are counted only up to `needed`.
    ExprId variety(const Node& field, std::int64_t needed) {
        if (field.sieve == Sieve::prime)
            return count_of_primes(field.widest, std::min(needed, spec_limits::length));
        if (field.sieve != Sieve::any && !field.is_listed()) {
            const int parity = field.sieve == Sieve::odd ? 1 : 0;
            return exprs_.make(Op::subtract, {divided(exprs_.plus(field.high, parity), 2),
                                              divided(exprs_.plus(field.low, parity - 1), 2)});
        }
        const std::size_t listed = field.alphabet.size() + field.choices.size() + field.words.size();
        if (listed > 0) return exprs_.number(static_cast<Wide>(listed));
        if (field.low == absent) return absent;
        return exprs_.plus(exprs_.make(Op::subtract, {field.high, field.low}), 1);
    }

    void distinct_values() {
        const std::int64_t needed = node_.rank == 2 ? spec_limits::length : node_.widest_length.high;
        const ExprId kinds = node_.is_field() ? variety(node_, needed) : absent;
        if (kinds != absent)
            add(unless_empty(at_most(text_length(), kinds)),
                "there are too few values for all to be distinct");
    }

    // Whether it can differ between two repeats of this loop whose keys are the same.
    bool varies_beside(const Node& rule, ExprId expr) const {
        return any_part(syntax_, expr, [&](const Expr& part) {
            if (part.op == Op::field && std::ranges::count(rule.keys, part.node) > 0) return false;
            if (part.op != Op::tally) return part.node >= id_;
            return syntax_.windows[syntax_.tallies[part.tally].windows.back()].field >= id_;
        });
    }

    void distinct_repeats(NodeId id) {
        const Node& rule = syntax_.nodes[id];
        if (rule.kind != Kind::across || !rule.all_differ()) return;
        ExprId tuples = exprs_.number(1);
        for (const NodeId key : rule.keys) {
            const Node& field = syntax_.nodes[key];
            const auto varies = [&](ExprId expr) { return varies_beside(rule, expr); };
            ExprId kinds = std::ranges::any_of(field.choices, varies)
                               ? exprs_.number(field.widest.width())
                               : variety(field, node_.widest_length.high);
            if (kinds == absent || field.rank == 2 || field.pattern || field.max_length != absent ||
                field.kind == Kind::edges || varies(field.length))
                return;
            if (field.length != absent) kinds = exprs_.make(Op::power, {kinds, field.length});
            tuples = times(tuples, kinds);
        }
        tuples = exprs_.make(Op::max, {tuples, exprs_.number(0)});
        found_.push_back(
            {at_most(node_.length, tuples), id, "there are too few values for all repeats to be distinct"});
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
        if (rules.is_two_way()) most = times(most, exprs_.number(2));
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
