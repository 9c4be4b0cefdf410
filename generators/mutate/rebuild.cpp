#include <algorithm>

#include "generators/analysis/analysis.h"
#include "generators/draw/repair.h"
#include "generators/edit.h"
#include "generators/language/expressions.h"
#include "generators/mutate/mend.h"
#include "generators/mutate/rebuilder.h"

namespace gauntlet::mutating {

Rebuilder::Rebuilder(const InputSpec& spec, const Outline& outline, const Input& source, const Change& change)
    : Rules(spec.syntax()),
      spec_(spec),
      outline_(outline),
      source_(source),
      change_(change),
      room_(4 * size_of(source) + 64),
      has_stores_(spec.analysis().has_stores),
      active_(syntax.nodes.size()),
      branch_places_(syntax.nodes.size()) {
    result_.columns.resize(syntax.nodes.size());
    for (std::size_t id = 0; id < syntax.nodes.size(); ++id) {
        const Column& column = source.columns[id];
        result_.columns[id].values.reserve(column.values.size());
        if (syntax.nodes[id].is_silent) room_ += 4 * Wide{column.start(column.ends.size())};
    }
}

std::optional<Input> Rebuilder::run() {
    start(result_);
    visit(0, 0);
    if (room_ < 0) return std::nullopt;
    if (has_lost_items_) recount(spec_, result_);
    return std::move(result_);
}

void Rebuilder::visit(NodeId id, std::size_t old) {
    const Node& node = syntax.nodes[id];
    if (!change_.selections.empty()) activate(id, old);
    if (node.hidden) {
        // A failed `remove` adds nothing, and later expressions may still read its field.
        const std::uint32_t before = seen(id);
        insist(add_hidden(id));
        if (seen(id) > before) return;
        column(id).values.push_back(0);
        return pass(id);
    }
    if (node.is_scalar()) return scalar(id, old);
    switch (node.kind) {
        case Kind::block: return visit_children(node, old);
        case Kind::number:
        case Kind::text:
        case Kind::permutation: return sequence(id, old);
        case Kind::parents: return parents(id, old);
        case Kind::edges: return edges(id, old);
        case Kind::repeat: return repeat(id, old);
        case Kind::either: return either(id, old);
        case Kind::require: return insist(!has_stores_ || value_or(node.condition, 1) != 0);
        default: return;
    }
}

void Rebuilder::visit_children(const Node& node, std::size_t old) {
    for (const NodeId child : node.children) visit(child, old);
}

void Rebuilder::activate(NodeId id, std::size_t old) {
    for (const Selection& selection : change_.selections) {
        if (selection.axis != id) continue;
        active_[id].reset();
        if (selection.occurrence == old) active_[id].emplace(selection, extent_of(source_, id, old));
    }
}

Renumbering* Rebuilder::active(NodeId axis) {
    if (axis == absent) return nullptr;
    std::optional<Renumbering>& renumbering = active_[axis];
    return renumbering ? &*renumbering : nullptr;
}

Renumbering* Rebuilder::active_among(const std::vector<NodeId>& axes) {
    for (const NodeId axis : axes)
        if (Renumbering* renumbering = active(axis)) return renumbering;
    return nullptr;
}

Wide Rebuilder::value_or(ExprId expr, Wide guess) {
    // A graph that is not valid yet cannot be searched.
    const auto searches = [](const Expr& part) { return part.op == Op::reaches; };
    if (expr == absent || room_ < 0 || specs::any_part(syntax, expr, searches)) return guess;
    const Wide worth = value(expr);
    return std::exchange(fault, nullptr) == nullptr ? worth : guess;
}

std::size_t Rebuilder::granted(Wide items) {
    room_ -= std::clamp<Wide>(items, 0, INT32_MAX);
    return room_ < 0 || items < 0 ? 0 : static_cast<std::size_t>(items);
}

Sources Rebuilder::sources_along(NodeId id, std::size_t old_length) {
    const Node& node = syntax.nodes[id];
    const Renumbering* renumbering = active_among(outline_.length_axes[id]);
    Wide length = value_or(node.length, old_length);
    if (node.max_length != absent) {
        const Wide wanted = renumbering != nullptr ? renumbering->new_extent() : old_length;
        length = std::max(length, std::min(wanted, value_or(node.max_length, wanted)));
    }
    return {old_length, granted(length), renumbering};
}

void Rebuilder::mend_across(NodeId loop, std::size_t repeats) {
    for (const NodeId child : syntax.nodes[loop].children) {
        const Node& rule = syntax.nodes[child];
        if (rule.kind != Kind::across || rule.keys.size() != 1 || repeats < 2) continue;
        const Node& key = syntax.nodes[rule.keys[0]];
        if (!key.is_scalar() || key.is_size || key.hidden || key.parent != loop) continue;
        forget(rule.keys[0], seen(rule.keys[0]) - repeats);
        const std::span<std::int64_t> values = std::span(result_.columns[rule.keys[0]].values).last(repeats);
        mend_order(rule, key.widest, values);
        specs::sift(key.sieve, key.widest, rule.all_differ(), values);
    }
}

void Rebuilder::repeat(NodeId id, std::size_t old) {
    const Column& before = source_.columns[id];
    const Sources sources = sources_along(id, old == fresh ? 0 : before.length(old));
    const bool drops = has_stores_ && !node(id).is_silent && !node(id).is_cases;
    const bool was_broken = std::exchange(is_broken_, false);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < sources.length; ++at) {
        if (drops) mark(id);
        enter(id, static_cast<std::int64_t>(kept) + 1);
        visit_children(node(id), sources.old_length == 0 ? fresh : before.start(old) + sources[at]);
        if (drops && std::exchange(is_broken_, false))
            rewind(id);
        else
            ++kept;
        if (drops) unmark(id);
    }
    is_broken_ = is_broken_ || was_broken;
    has_lost_items_ = has_lost_items_ || kept < sources.length;
    mend_across(id, kept);
    std::vector<std::uint32_t>& ends = result_.columns[id].ends;
    ends.push_back((ends.empty() ? 0 : ends.back()) + kept);
    pass(id);
}

std::size_t Rebuilder::branch_place(NodeId id, std::size_t old) {
    std::vector<std::uint32_t>& places = branch_places_[id];
    if (places.empty()) {
        std::vector<std::uint32_t> taken(syntax.nodes[id].children.size());
        for (const std::int64_t branch : source_.columns[id].values) places.push_back(taken[branch]++);
    }
    return places[old];
}

void Rebuilder::either(NodeId id, std::size_t old) {
    const std::vector<NodeId>& branches = syntax.nodes[id].children;
    std::size_t branch = old == fresh ? 0 : source_.columns[id].values[old];
    std::size_t place = old == fresh ? fresh : branch_place(id, old);
    const BranchSwitch& wish = change_.branch_switch;
    if (wish.either == id && wish.occurrence == old && wish.branch != branch) {
        for (const NodeId field : syntax.nodes[branches[branch]].children)
            if (syntax.nodes[field].is_scalar() && !syntax.nodes[field].hidden)
                left_branch_.emplace_back(field, source_.columns[field].values[place]);
        branch = wish.branch;
        place = fresh;
    }
    result_.columns[id].values.push_back(static_cast<std::int64_t>(branch));
    pass(id);
    enter(branches[branch]);
    visit(branches[branch], place);
}

}  // namespace gauntlet::mutating
