// Bounds from the command line.
#include "generators/language/arithmetic.h"
#include "generators/language/resolver.h"

namespace gauntlet::specs {

void Resolver::apply_cap(const Cap& cap, NodeId id) {
    const Node field = node(id);
    const ExprId bound = exprs_.number(cap.bound * power_of_ten(field.digits), field.digits);
    const auto capped = [&](ExprId own) {
        return own == absent ? bound
                             : exprs_.make(cap.is_lower ? Op::max : Op::min, {own, bound}, field.digits);
    };
    if (field.kind == Kind::number && cap.is_lower && field.is_listed()) {
        raise_listed(id, bound);
    } else if (field.kind == Kind::number) {
        ExprId Node::*end = cap.is_lower ? &Node::low : &Node::high;
        node(id).*end = capped(field.*end);
    } else if (field.max_length != absent) {
        ExprId Node::*end = cap.is_lower ? &Node::length : &Node::max_length;
        node(id).*end = capped(field.*end);
    } else {
        ExprId size = field.vertices != absent ? field.vertices : field.length;
        if (size == absent) {
            const ExprId word = exprs_.add({.op = Op::field, .is_text = true, .node = id});
            size = exprs_.make(Op::length, {word});
        }
        if (field.rows != absent) size = exprs_.make(cap.is_lower ? Op::min : Op::max, {size, field.rows});
        append_condition(id, cap.is_lower ? exprs_.make(Op::at_most, {bound, size})
                                          : exprs_.make(Op::at_most, {size, bound}));
    }
}

// A field with a list has no lower bound of its own, so it gets a condition.
void Resolver::raise_listed(NodeId id, ExprId bound) {
    const Node field = node(id);
    const auto over_field = [&](Fold fold) {
        return exprs_.add({.op = Op::tally, .tally = shared_tally({.fold = fold}, {{id}, field.parent})});
    };
    const ExprId is_empty = exprs_.make(Op::invert, {over_field(Fold::len)});
    append_condition(
        id,
        field.is_scalar()
            ? exprs_.make(Op::at_most, {bound, exprs_.add({.op = Op::field, .node = id})})
            : exprs_.make(Op::either, {is_empty, exprs_.make(Op::at_most, {bound, over_field(Fold::min)})}));
}

void Resolver::append_condition(NodeId field, ExprId condition) {
    append_node({.kind = Kind::require,
                 .offset = node(field).offset,
                 .parent = node(field).parent,
                 .condition = condition,
                 .is_silent = true},
                field);
}

}  // namespace gauntlet::specs
