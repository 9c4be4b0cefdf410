// Which branch of an `either` is taken.
#include <algorithm>

#include "generators/draw/drawer.h"
#include "generators/language/expressions.h"

namespace gauntlet::specs {

// How often a bag or a running number grows before it falls until it can fall no more; 0 leaves it to chance.
std::int64_t Drawer::length_of_rise(NodeId id) {
    const std::int64_t repeats = planned(enclosing_loop(syntax, id));
    switch (plan_.tide) {
        case Tide::growing: return repeats;
        case Tide::once: return repeats / 3 + 1;
        case Tide::waves: return static_cast<std::int64_t>(square_root(repeats)) / 2 + 1;
        default: break;
    }
    Rng rng(style_of(id).salt);
    return plan_.is_named || rng.one_in(2) ? 0
                                           : 1 + static_cast<std::int64_t>(draw_any_scale(rng, repeats / 2));
}

// The first branch of that growth from a random one on, or the number of branches if there is none.
std::size_t Drawer::branch_of_growth(NodeId id, int growth) {
    const std::vector<NodeId>& branches = node(id).children;
    const std::size_t first = dice_.rng.below(branches.size());
    for (std::size_t step = 0; step < branches.size(); ++step)
        if (const std::size_t branch = (first + step) % branches.size();
            facts(branches[branch]).growth == growth)
            return branch;
    return branches.size();
}

std::size_t Drawer::pick_branch(NodeId id) {
    const std::vector<NodeId>& branches = node(id).children;
    if (tries_ == 0 && plan_.sizes == Sizes::least && attempt_.slack == 0)
        return std::ranges::min_element(branches, {},
                                        [&](NodeId branch) { return node(branch).end - branch; }) -
               branches.begin();
    const std::uint64_t salt = style_of(id).salt;
    const NodeId loop = enclosing_loop(syntax, id);
    if (const std::int64_t rise = facts(id).has_tides && tries_ == 0 ? length_of_rise(id) : 0; rise > 0) {
        if (counter(loop) == 1) fields_[id].risen = 0;
        const std::size_t query = dice_.rng.one_in(4) ? branch_of_growth(id, 0) : branches.size();
        return query < branches.size() ? query : branch_of_growth(id, fields_[id].risen < rise ? 1 : -1);
    }
    if (plan_.is_named || tries_ > 0 || loop == absent || salt % 8 < 3)
        return dice_.rng.below(branches.size());
    // One kind after another, such as all updates before all queries.
    if (salt % 8 == 3)
        return (salt / 8 + (counter(loop) - 1) * branches.size() / planned(loop)) % branches.size();

    constexpr auto weights = std::to_array<std::uint64_t>({0, 1, 4, 4, 4, 8, 16, 64});
    const auto weight = [&](std::size_t branch) { return weights[salt >> (3 + 3 * (branch % 20)) & 7U]; };
    std::uint64_t total = 0;
    for (std::size_t branch = 0; branch < branches.size(); ++branch) total += weight(branch);
    std::uint64_t roll = dice_.rng.below(total);
    for (std::size_t branch = 0; branch < branches.size(); roll -= weight(branch++))
        if (roll < weight(branch)) return branch;
    return dice_.rng.below(branches.size());
}

// Whether the conditions after the `either` can still be met, such as that a stack is empty in the end.
bool Drawer::leaves_a_way(NodeId id, NodeId branch) {
    if (facts(id).ahead.empty()) return true;
    enter(branch);
    outlook_.stand_at(node(branch).children.empty() ? branch : branch + 1);
    const Condition* obstacle = outlook_.blocked(facts(id).ahead);
    return obstacle == nullptr || facts(obstacle->cause).is_mended || give_up(obstacle->cause);
}

bool Drawer::either(NodeId id) {
    const std::size_t count = node(id).children.size();
    const std::size_t first = pick_branch(id);
    mark(id);
    for (std::size_t step = 0; step < count && !violation.is_too_large; ++step) {
        const std::size_t branch = first + step - (first + step < count ? 0 : count);
        const int growth = facts(node(id).children[branch]).growth;
        if (leaves_a_way(id, node(id).children[branch]) && visit_branch(id, branch)) {
            fields_[id].risen += growth > 0 ? 1 : 0;
            unmark(id);
            add_scalar(id, static_cast<std::int64_t>(branch));
            return true;
        }
        if (growth < 0) fields_[id].risen = 0;
        rewind(id);
        last_sequence_ = absent;
    }
    unmark(id);
    return false;
}

}  // namespace gauntlet::specs
