#include <algorithm>
#include <numeric>

#include "generators/edit.h"
#include "generators/mutate/moves.h"
#include "generators/mutate/repeat_copier.h"

namespace gauntlet::mutating {
namespace {

// Where an occurrence of an axis starts, if the positions of all its occurrences stand in one line.
std::size_t positions_before(const Input& input, NodeId axis, std::size_t occurrence) {
    std::size_t sum = 0;
    for (std::size_t at = 0; at < occurrence; ++at) sum += extent_of(input, axis, at);
    return sum;
}

}  // namespace

bool Moves::take(std::optional<Input> rebuilt) {
    if (rebuilt) input = std::move(*rebuilt);
    return rebuilt.has_value();
}

bool Moves::resize() {
    recount(mutator.spec(), input);
    return take(mutator.rebuilt(input));
}

bool Moves::rearrange(Rearrangement how) {
    using enum Rearrangement;
    const std::vector<Axis>& axes = mutator.outline().axes;
    // An axis may be at its least or its most, so a few are tried.
    for (std::size_t tries = 0; tries < 2 * axes.size(); ++tries) {
        const Axis& axis = axes[rng.below(axes.size())];
        const std::size_t occurrences = input.columns[axis.node].occurrences();
        const std::size_t occurrence = rng.below(occurrences);
        const std::size_t extent = extent_of(input, axis.node, occurrence);
        if (extent == 0) continue;
        const std::size_t first = rng.below(extent);
        const bool is_run = how == drop_run || how == repeat_run || how == reverse_run;
        const std::size_t count = is_run ? 1 + rng.below(extent - first) : 1;
        std::vector<std::uint32_t> kept =
            all_but(extent, first, how == drop_one || how == drop_run ? count : 0);
        const std::size_t place = place_in(extent);
        if (how == swap_two) std::swap(kept[first], kept[rng.below(extent)]);
        if (how == reverse_run) std::reverse(kept.begin() + first, kept.begin() + first + count);
        if (how == repeat_one || how == repeat_run || how == insert_new) {
            const auto added = kept.insert(kept.begin() + place, count, 0);
            std::iota(added, added + count, first);
        }
        if (!node(axis.node).extent().holds(kept.size())) continue;
        Change change;
        change.selections.push_back({axis.node, occurrence, std::move(kept), rng.pick(axis.links)});
        if (!take(mutator.rebuilt(input, change))) return false;
        if (how == insert_new)
            rewrite_row(positions_before(input, axis.node, occurrences),
                        positions_before(input, axis.node, occurrence) + place);
        return true;
    }
    return false;
}

bool Moves::switch_branch() {
    const Slot slot = pick_slot(mutator.outline().eithers);
    if (slot.node == absent) return false;
    return take(
        mutator.rebuilt(input, {{}, {slot.node, slot.index, rng.below(node(slot.node).children.size())}}));
}

// Some repeats of the other input are inserted, or take the place of all from there on.
bool Moves::splice_repeats() {
    if (guidance.other == nullptr || mutator.outline().loops.empty()) return false;
    const NodeId loop = rng.pick(mutator.outline().loops);
    const Column& own = input.columns[loop];
    const Column& foreign = guidance.other->columns[loop];
    const std::size_t width = node(loop).kind == Kind::edges ? 2 : 1;
    const std::size_t offered = foreign.start(foreign.ends.size()) / width;
    if (own.ends.empty() || offered == 0) return false;
    const std::size_t first = rng.below(offered);
    const std::size_t count = 1 + rng.below(offered - first);
    const std::size_t occurrence = rng.below(own.ends.size());
    const std::size_t place = own.start(occurrence) / width + place_in(own.length(occurrence) / width);
    const std::size_t dropped = rng.one_in(2) ? 0 : own.ends[occurrence] / width - place;

    RepeatCopier from_own(mutator.spec().syntax(), input, loop);
    RepeatCopier from_other(mutator.spec().syntax(), *guidance.other, loop);
    Input spliced = from_own.emptied();
    from_own.copy(place, spliced);
    from_other.skip(first);
    from_other.copy(count, spliced);
    from_own.skip(dropped);
    from_own.copy(own.ends.back() / width - place - dropped, spliced);
    Column& column = spliced.columns[loop];
    for (std::size_t at = occurrence; at < column.ends.size(); ++at)
        column.ends[at] += width * (count - dropped);
    if (node(loop).kind == Kind::edges) {
        const Values ends = Values(foreign.values).subspan(2 * first, 2 * count);
        const auto gap = column.values.begin() + 2 * place;
        column.values.insert(column.values.erase(gap, gap + 2 * dropped), ends.begin(), ends.end());
    }
    input = std::move(spliced);
    return resize();
}

}  // namespace gauntlet::mutating
