// The rules that hold across the repeats of a loop.
#include <fmt/core.h>

#include "base/text.h"
#include "generators/language/arithmetic.h"
#include "generators/walk/rules.h"

namespace gauntlet::specs {

// Compares the repeat that lies `back` repeats before this one with this one.
int Rules::compare_repeats(const Node& rule, std::int64_t back) const {
    for (const NodeId key : rule.keys)
        if (const int order = compare_values(occurrence(key, seen(key) - 1 - back), latest(key)); order != 0)
            return order;
    return 0;
}

std::int64_t Rules::repeat_key(const Node& rule, std::int64_t back) const {
    std::uint64_t mixed = 0;
    for (const NodeId key : rule.keys) {
        mixed = (mixed ^ mixed >> 29U) * 0xbf58476d1ce4e5b9U + 0x9e3779b97f4a7c15U;
        mixed ^= static_cast<std::uint64_t>(key_of(occurrence(key, seen(key) - 1 - back)));
    }
    return static_cast<std::int64_t>(mixed);
}

std::string Rules::shown_keys(const Node& rule) const {
    std::vector<std::string> names;
    names.reserve(rule.keys.size());
    for (const NodeId key : rule.keys) names.push_back(node(key).name);
    return joined(names, ", ");
}

bool Rules::check_across(NodeId id) {
    const Node& rule = node(id);
    const std::int64_t repeat = counter(rule.parent);
    if (repeat > 1 && !in_order(rule.order, compare_repeats(rule, 1)))
        return fail(id, 0, [&] {
            return fmt::format("{} must be {}, but repeat {} breaks that order", shown_keys(rule),
                               order_name(rule.order), repeat);
        });
    if (!rule.distinct) return true;
    repeats_.resize(syntax.nodes.size());
    Repeats& earlier = repeats_[id];
    if (repeat == 1) {
        earlier.places.clear();
        earlier.entered = 0;
    }
    // Unequal repeats that share a key move on to the next one.
    const auto free_key = [&](std::int64_t key, auto is_same) {
        while (earlier.places.get(key) != 0 && !is_same(earlier.places.get(key)))
            key = static_cast<std::int64_t>(static_cast<std::uint64_t>(key) + 1);
        return key;
    };
    // The current repeat stays out of the table, since it may yet be drawn again.
    for (; earlier.entered < repeat - 1; ++earlier.entered) {
        const std::int64_t key = repeat_key(rule, repeat - 1 - earlier.entered);
        earlier.places[free_key(key, [](std::int64_t) { return false; })] = earlier.entered + 1;
    }
    const std::uint32_t twin = earlier.places.get(free_key(
        repeat_key(rule, 0), [&](std::int64_t other) { return compare_repeats(rule, repeat - other) == 0; }));
    return twin == 0 || fail(id, 0, [&] {
               return fmt::format("{} must be distinct, but repeat {} equals repeat {}", shown_keys(rule),
                                  repeat, twin);
           });
}

bool Rules::check_not_closing(NodeId loop) {
    const std::vector<std::string>& words = node(loop).words;
    std::size_t matched = 0;
    for (const NodeId child : node(loop).children) {
        const Node& field = node(child);
        if (matched == words.size() || (field.kind != Kind::number && field.kind != Kind::text)) break;
        if (field.hidden || field.joins_next || (field.kind == Kind::text && field.rank == 2)) break;
        if (field.kind == Kind::text && as_text(latest(child)) != words[matched++]) return true;
        for (const std::int64_t number : field.kind == Kind::number ? latest(child) : Values{})
            if (matched < words.size() && decimal(number, field.digits) != words[matched++]) return true;
    }
    return matched < words.size() ||
           fail(loop, 0, [&] { return std::string("a repeat starts with the words that close its loop"); });
}

}  // namespace gauntlet::specs
