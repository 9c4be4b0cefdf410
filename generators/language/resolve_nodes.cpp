#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "generators/language/arithmetic.h"
#include "generators/language/resolver.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

void list_in_order(Syntax& syntax, NodeId id, std::vector<NodeId>& order) {
    order.push_back(id);
    for (const NodeId child : syntax.nodes[id].children) list_in_order(syntax, child, order);
    syntax.nodes[id].end = static_cast<NodeId>(order.size());
}

bool prints_tokens(const Node& node) {
    return (node.is_field() && !node.hidden) || !node.words.empty();
}

}  // namespace

void Resolver::run(const std::vector<Cap>& caps) {
    const auto typed = static_cast<NodeId>(syntax_.nodes.size());
    for (NodeId id = 1; id < typed; ++id) resolve_node(id);
    for (const Cap& cap : caps)
        for (NodeId id = 1; id < typed; ++id)
            if (node(id).is_field() && !node(id).hidden && node(id).name == cap.field) apply_cap(cap, id);
    renumber();
}

void Resolver::resolve_node(NodeId id) {
    block_ = node(id).parent;
    limit_ = id;
    check_name_is_new(id);
    if (node(id).hidden) return resolve_change(id);
    // Resolving may add nodes, so no reference to this one is kept.
    for (const auto size : {&Node::rows, &Node::length, &Node::max_length, &Node::vertices}) {
        if (node(id).*size == absent) continue;
        const ExprId resolved = whole_number(node(id).*size);
        node(id).*size = resolved;
    }
    if (node(id).condition != absent) {
        const ExprId resolved = truth(node(id).condition);
        node(id).condition = resolved;
    }
    if (node(id).pool != absent) resolve_pool(id);
    resolve_values(id);
    check_constants(id);
    imply_bounds(id);
    if (node(id).until_eof) check_nothing_follows(id);
}

void Resolver::check_name_is_new(NodeId id) {
    if (node(id).name.empty()) return;
    const Meaning earlier = find(node(id).name);
    if (earlier.nodes.empty() || earlier.nested) return;
    syntax_.fail(node(id).offset, fmt::format("the name {} is already taken on line {}", node(id).name,
                                              place_of(syntax_.text, node(earlier.nodes[0]).offset).line));
}

void Resolver::resolve_values(NodeId id) {
    const int digits = node(id).digits;
    const auto scaled = [&](ExprId raw, bool up, bool exact) {
        const ExprId typed = number(raw);
        const std::size_t offset = syntax_.exprs[raw].offset;
        const std::optional<Wide> value = constant(syntax_, typed);
        if (digits_of(typed) > digits && (exact || (value && !node(id).is_real)))
            syntax_.fail(offset, node(id).is_real ? "this has more digits than the field"
                                                  : "an int takes whole numbers; for decimals write real");
        const ExprId result = exprs_.rescaled(typed, digits, up);
        if (value && !fits_64(constant(syntax_, result).value_or(wide_max)))
            syntax_.fail(offset, digits > 0 ? "with its digits, this does not fit in a signed 64-bit integer"
                                            : "this does not fit in a signed 64-bit integer; for longer "
                                              "numbers write a string of \"0-9\"");
        return result;
    };
    if (node(id).low != absent) {
        const ExprId low = scaled(node(id).low, true, false);
        const ExprId high = scaled(node(id).high, false, false);
        node(id).low = low;
        node(id).high = high;
    }
    std::vector<ExprId> choices = node(id).choices;
    const auto is_range = [&](ExprId choice) { return syntax_.exprs[choice].name == range_in_list; };
    if (std::ranges::any_of(choices, is_range)) {
        std::vector<std::pair<ExprId, ExprId>> ranges;
        for (const ExprId choice : choices) {
            const std::vector<ExprId> ends =
                is_range(choice) ? syntax_.exprs[choice].args : std::vector{choice, choice};
            ranges.push_back({scaled(ends[0], true, !is_range(choice)), scaled(ends[1], false, false)});
        }
        return resolve_ranges(id, ranges);
    }
    for (ExprId& choice : choices) choice = scaled(choice, false, true);
    node(id).choices = choices;
}

// The field gets the range that spans them all, and a condition for each of its values.
void Resolver::resolve_ranges(NodeId id, const std::vector<std::pair<ExprId, ExprId>>& ranges) {
    const Node field = node(id);
    Expr each{.op = field.rank == 0 ? Op::field : Op::element, .digits = field.digits, .node = id};
    NodeId block = field.parent;
    for (const ExprId length : {field.rows, field.length}) {
        if (length == absent) continue;
        block = append_node({.kind = Kind::repeat,
                             .offset = field.offset,
                             .parent = block,
                             .length = length,
                             .is_silent = true},
                            id);
        each.args.push_back(exprs_.add({.op = Op::counter, .node = block}));
    }
    const ExprId value = exprs_.add(std::move(each));

    auto [low, high] = ranges.front();
    ExprId is_in_one = absent;
    for (const auto& [from, to] : ranges) {
        low = exprs_.make(Op::min, {low, from}, field.digits);
        high = exprs_.make(Op::max, {high, to}, field.digits);
        const ExprId is_in = exprs_.make(
            Op::both, {exprs_.make(Op::at_most, {from, value}), exprs_.make(Op::at_most, {value, to})});
        is_in_one = is_in_one == absent ? is_in : exprs_.make(Op::either, {is_in_one, is_in});
    }
    append_node({.kind = Kind::require,
                 .offset = field.offset,
                 .parent = block,
                 .condition = is_in_one,
                 .is_silent = true},
                id);
    node(id).choices.clear();
    node(id).low = low;
    node(id).high = high;
}

void Resolver::resolve_pool(NodeId id) {
    const Expr raw = syntax_.exprs[node(id).pool];
    const Meaning pool = meaning_of(raw);
    const Node& source = node(pool.nodes[0]);
    const bool is_text = node(id).kind == Kind::text;
    if (source.is_bag && !pool.nested) {
        expect_item(pool.nodes[0], {.is_text = is_text, .digits = node(id).digits}, raw.offset);
        node(id).pool = syntax_.tallies[source.tally].windows[0];
        return;
    }
    refuse_changing(pool, raw);
    if (pool.nodes.size() > 1)
        syntax_.fail(raw.offset, fmt::format("several fields are called {}", raw.name));
    if (!source.is_field() || (source.kind == Kind::text) != is_text || source.digits != node(id).digits ||
        (is_text && source.rank == 2))
        syntax_.fail(raw.offset, fmt::format("{} does not hold values of the type of {}; a range is written "
                                             "1..{}",
                                             raw.name, node(id).name, raw.name));
    // The tally keeps the table of values that membership is looked up in.
    const int tally = shared_tally({.fold = Fold::unique, .by_word = is_text}, pool);
    node(id).pool = syntax_.tallies[tally].windows[0];
}

void Resolver::imply_bounds(NodeId id) {
    Node& field = node(id);
    if (field.kind != Kind::permutation && field.vertices == absent) return;
    if (field.length == absent) field.length = exprs_.plus(field.vertices, -1);
    field.low = exprs_.number(field.base);
    field.high = exprs_.plus(field.vertices == absent ? field.length : field.vertices, field.base - 1);
}

void Resolver::check_constants(NodeId id) {
    const Node& field = node(id);
    const auto check_range = [&](ExprId first, ExprId last, int digits) {
        const std::optional<Wide> low = constant(syntax_, first);
        const std::optional<Wide> high = constant(syntax_, last);
        if (low && high && *low > *high)
            syntax_.fail(field.offset, fmt::format("the range {}..{} is empty", decimal(*low, digits),
                                                   decimal(*high, digits)));
    };
    check_range(field.low, field.high, field.digits);
    check_range(field.length, field.max_length, 0);
    for (const ExprId size : {field.rows, field.length, field.vertices})
        if (constant(syntax_, size).value_or(0) < 0)
            syntax_.fail(field.offset, "a length or count cannot be negative");
}

void Resolver::check_nothing_follows(NodeId loop) {
    for (NodeId id = loop; id != 0; id = node(id).parent) {
        const Node& around = node(node(id).parent);
        if (around.is_loop()) syntax_.fail(node(loop).offset, "'until eof' cannot be inside another loop");
        if (around.kind == Kind::either) continue;
        for (NodeId later = node(id).end; later < around.end; ++later)
            if (prints_tokens(node(later)))
                syntax_.fail(node(later).offset, "nothing can follow a block that repeats until eof");
    }
}

// A condition on a field comes right after it, where running numbers are as they were for the field.
NodeId Resolver::append_node(Node added, NodeId after) {
    if (syntax_.nodes.size() > 2 * spec_limits::nodes)
        syntax_.fail(added.offset, "the spec has too many sums");
    const auto id = static_cast<NodeId>(syntax_.nodes.size());
    std::vector<NodeId>& siblings = node(added.parent).children;
    auto place = std::ranges::find(siblings, after);
    if (place != siblings.end()) ++place;
    if (place != siblings.end() && node(*place).is_cases) ++place;  // nothing parts it from its count
    siblings.insert(place, id);
    syntax_.nodes.push_back(std::move(added));
    return id;
}

// Puts the appended nodes in their places.
void Resolver::renumber() {
    std::vector<NodeId> order;
    list_in_order(syntax_, 0, order);
    std::vector<NodeId> place(order.size());
    std::vector<Node> nodes;
    for (const NodeId id : order) {
        place[id] = static_cast<NodeId>(nodes.size());
        nodes.push_back(std::move(node(id)));
    }
    const auto move = [&](NodeId& id) { id = id == absent ? absent : place[id]; };
    for (Node& each : nodes) {
        move(each.parent);
        move(each.store);
        std::ranges::for_each(each.children, move);
        std::ranges::for_each(each.keys, move);
    }
    for (Expr& expr : syntax_.exprs) {
        move(expr.node);
        move(expr.after);
    }
    for (Tally& tally : syntax_.tallies) move(tally.store);
    for (std::size_t index = 0; index < syntax_.windows.size(); ++index) {
        move(syntax_.windows[index].field);
        move(syntax_.windows[index].scope);
        nodes[syntax_.windows[index].scope].opens.push_back(static_cast<int>(index));
    }
    syntax_.nodes = std::move(nodes);
}

}  // namespace gauntlet::specs
