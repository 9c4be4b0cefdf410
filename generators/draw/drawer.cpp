// The whole input, and loops.
#include "generators/draw/drawer.h"

#include <algorithm>

#include "generators/draw/mender.h"
#include "generators/edit.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

constexpr std::uint64_t least_room = 48;
constexpr std::uint64_t tiny_room = 4;
constexpr std::uint64_t most_head_start = 256;

// Often the first, since what it leaves behind can then spoil all the others.
std::int64_t pick_large_repeat(Rng& rng, std::int64_t count) {
    return rng.one_in(2) ? 1 : rng.between(1, count);
}

Sizes sizes_of_repeat(std::int64_t repeat, std::int64_t large) {
    return repeat == large ? Sizes::most : Sizes::any;
}

// One case in how many is the one before it again; 0 for none.
std::uint64_t pick_twin_odds(Rng& rng) {
    return rng.one_in(6) ? 1 + rng.below(4) : 0;
}

// Lets a loop that is on its way to being far too large be refused early.
bool outgrows_limit(std::uint64_t values, std::uint64_t done, std::uint64_t repeats) {
    return values > spec_limits::values / 32 && values / done * repeats > spec_limits::values;
}

}  // namespace

Drawer::Drawer(const InputSpec& spec, const Hints& hints)
    : Traversal(spec.syntax()),
      spec_(spec),
      hints_(hints),
      facts_(spec_.analysis().nodes),
      outlook_(syntax, this),
      fields_(syntax.nodes.size()) {}

bool Drawer::draw(const Attempt& attempt, Input& input) {
    attempt_ = attempt;
    dice_ = {Rng(attempt.seed), hints_.constants};
    pick_plan();
    room_ = std::max(attempt.scale.size, least_room);
    if (attempt.scale.size >= facts(0).volume || room_ > spec_limits::length) room_ = spec_limits::length;
    if (attempt.is_boundless) room_ = INT64_MAX;
    ++epoch_;
    tries_ = values_ = wasted_ = 0;
    last_sequence_ = mended_ = absent;
    for (FieldState& field : fields_) field.shortfall = {};
    violation.is_too_large = false;
    started_ = effort();
    clear_input(syntax, input);
    start(input);
    bool is_valid = visit_children(0);
    // What was changed for one condition may have spoilt another, far from it.
    if (is_valid && mended_ != absent) {
        work += values_;
        is_valid = passes_check(spec_, input) || give_up(mended_);
    }
    if (!is_valid) note_failure();
    return is_valid;
}

bool Drawer::mend_from(NodeId id) {
    if (facts(id).mending_end == absent) return true;
    Mender mender(*this, spec_.analysis(), dice_.rng, id);
    const bool is_met = mender.run();
    if (mender.has_changed()) mended_ = id;
    return is_met;
}

void Drawer::note_failure() {
    culprit_ = violation.node;
    fields_[culprit_].is_culprit = true;
    blames_all_ = blames_all_ || node(culprit_).kind != Kind::require;
}

// Whether a field has a say in what has failed so far. In an edge case only such fields give way.
bool Drawer::is_blamed(NodeId id) const {
    return blames_all_ || std::ranges::any_of(facts(id).ahead, [&](const Condition& condition) {
               return fields_[condition.cause].is_culprit;
           });
}

void Drawer::pick_plan() {
    plan_ = attempt_.plan != nullptr ? *attempt_.plan : Plan{};
    shares_style_ = false;
    shared_letters_.clear();
    if (spec_.analysis().has_carry)
        plan_.thrift = static_cast<Thrift>(attempt_.plan != nullptr ? attempt_.number % thrifts
                                                                    : dice_.rng.below(thrifts));
    if (attempt_.plan != nullptr) return;
    Rng& rng = dice_.rng;
    // Some bugs need every size at its bound, or every field in one style, at once.
    if (rng.one_in(5) || (attempt_.scale.many_cases && !spec_.analysis().has_cases))
        plan_.sizes = Sizes::most;
    pick_shared_letters();
    const std::uint64_t sameness = rng.below(16);
    shares_style_ = sameness < 5;
    if (shares_style_) shared_style_ = pick_value_style(dice_);
    plan_.spans_ranges = sameness == 6 && rng.one_in(2);
    if (sameness == 5) plan_.spread = Spread::uniform;
    if (sameness == 4 || sameness == 5) plan_.layout = Layout::loose;
    const std::vector<NodeId>& rivals = spec_.analysis().rivals;
    if (rivals.empty()) return;
    const std::uint64_t way = rng.below(rivals.size() + 1);
    if (way < rivals.size()) plan_.favoured = rivals[way];
    plan_.balances = way == rivals.size();
}

bool Drawer::give_up(NodeId id) {
    return fail(id, 0, [] { return ""; });
}

bool Drawer::count_values(NodeId id, std::uint64_t count) {
    values_ += count;
    work += count;
    violation.is_too_large = values_ > spec_limits::values;
    return !violation.is_too_large || give_up(id);
}

bool Drawer::repeat(NodeId id, const Shape& shape) {
    std::int64_t count = 0;
    if (!mend_from(id) || !free_length(id, shape, count) || !repeats(id, count)) return false;
    close_repeats(id, count);
    return true;
}

std::uint64_t Drawer::room_of_repeat(NodeId id, Sharing sharing, std::int64_t repeat, std::int64_t large,
                                     std::uint64_t total) {
    const auto count = static_cast<std::uint64_t>(planned(id));
    const std::uint64_t even = std::max<std::uint64_t>(total / count, 1);
    if (node(id).is_cases && plan_.cases == CaseCount::most) return std::min(even, tiny_room);
    if (node(id).is_cases && attempt_.scale.many_cases) return std::max(attempt_.scale.size, least_room);
    const std::uint64_t small = std::min(even, tiny_room);
    switch (sharing) {
        case Sharing::one_large:
            return repeat == large ? std::max(even, total - std::min(total, count - 1)) : small;
        case Sharing::alternating: return repeat % 2 == 1 && repeat < planned(id) ? 2 * even - small : small;
        case Sharing::uneven: return 1 + draw_any_scale(dice_.rng, even - 1);
        default: return even;
    }
}

bool Drawer::repeats(NodeId id, std::int64_t count) {
    plan(id, count);
    if (count == 0 || node(id).children.empty()) return true;
    if (!count_values(id, count)) return false;
    if (node(id).is_silent) return visit_repeats(id, count);
    reserve_scalars(id, std::min<std::size_t>(count, spec_limits::values / node(id).children.size()));
    prepare_columns(id, count);
    Rng& rng = dice_.rng;
    const bool is_cases = node(id).is_cases;
    const bool has_sizes = facts(id).repeat_volume > 1;
    const bool is_styled = !plan_.is_named && count > 1 && (has_sizes || is_cases);
    const auto sharing = is_styled && rng.one_in(2) ? static_cast<Sharing>(rng.below(4)) : Sharing::even;
    const std::int64_t large = sharing == Sharing::one_large ? pick_large_repeat(rng, count) : 1;
    const std::uint64_t twin_odds = is_styled && is_cases ? pick_twin_odds(rng) : 0;
    const bool replans = is_cases && attempt_.scale.many_cases;
    const bool restyles = replans || (is_cases && !rng.one_in(4));
    const std::uint64_t outer_room = room_;
    const std::uint64_t total = std::min(room_, facts(id).volume);
    const std::uint64_t values_before = values_;
    const Plan outer_plan = plan_;
    Dice last_start = dice_;
    bool complete = true;
    for (std::int64_t repeat = 1; complete && repeat <= count; ++repeat) {
        if (has_sizes) room_ = room_of_repeat(id, sharing, repeat, large, total);
        if (restyles) ++epoch_;
        if (replans) pick_plan();
        if (sharing == Sharing::one_large) plan_.sizes = sizes_of_repeat(repeat, large);
        complete = twin_odds == 0 ? persist(id, repeat) : persist_or_copy(id, repeat, twin_odds, last_start);
        if (attempt_.is_boundless && outgrows_limit(values_ - values_before, repeat, count))
            complete = count_values(id, spec_limits::values);
    }
    room_ = outer_room;
    plan_ = outer_plan;
    return complete;
}

// The same dice give the same case again.
bool Drawer::persist_or_copy(NodeId id, std::int64_t repeat, std::uint64_t odds, Dice& last_start) {
    if (repeat == 1 || !(odds == 1 ? !attempt_.scale.many_cases : dice_.rng.one_in(odds))) {
        last_start = dice_;
        return persist(id, repeat);
    }
    const Dice onward = std::exchange(dice_, last_start);
    const bool complete = persist(id, repeat);
    dice_ = onward;
    return complete;
}

bool Drawer::persist(NodeId id, std::int64_t repeat) {
    const std::uint64_t outer_tries = tries_;
    const std::uint64_t values_before = values_;
    std::uint64_t& head_start = fields_[id].head_start;
    if (repeat == 1) head_start = 0;
    mark(id);
    bool complete = false;
    for (std::uint64_t before = effort() - wasted_; !(complete = visit_repeat(id, repeat));
         ++tries_, ++epoch_) {
        note_failure();
        wasted_ = effort() - before;
        // The last of n distinct values takes n tries, and all of them n log n.
        const bool clashes = node(violation.node).kind == Kind::across;
        const std::uint64_t patience = 500 + (clashes ? 20 * planned(id) : 0);
        if (violation.is_too_large || tries_ - outer_tries > patience ||
            wasted_ > 5000 + 64 * (before - started_))
            break;
        rewind(id);
        values_ = values_before;
        last_sequence_ = absent;
        // The short words and small numbers that earlier repeats used up are not tried all over again.
        if (clashes) tries_ = std::max(tries_, outer_tries + head_start);
    }
    if (const std::uint64_t taken = tries_ - outer_tries; taken > 0)
        head_start = std::min(taken - std::min<std::uint64_t>(taken, 3), most_head_start);
    unmark(id);
    tries_ = outer_tries;
    return complete;
}

}  // namespace gauntlet::specs
