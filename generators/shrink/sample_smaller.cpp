// A failure that needs a rare structure shows on a large input because that holds many tries, and dropping
// half of it then loses the structure. A small input of the same style often has one of its own. Such inputs
// are sampled from the large one: some of its rows, with their vertices and indices merged.
#include <algorithm>
#include <deque>

#include "base/hash.h"
#include "generators/shrink/passes.h"

namespace gauntlet::shrinking {
namespace {

constexpr std::size_t level_ratio = 4;
constexpr std::size_t smallest_level = 40;
constexpr std::size_t fewest_samples = 4;  // of one level
constexpr std::size_t most_samples = 150;
constexpr std::size_t level_effort = 1'000'000;

// A run of positions, or one from each of `count` equal stretches.
std::vector<std::uint32_t> sampled_positions(std::size_t extent, std::size_t count, bool is_run, Rng& rng) {
    std::vector<std::uint32_t> kept(count);
    const std::size_t first = rng.one_in(2) ? extent - count : rng.below(extent - count + 1);
    for (std::size_t at = 0; at < count; ++at)
        kept[at] = is_run ? first + at : at * extent / count + rng.below(extent / count);
    return kept;
}

// Keeps about one in `divisor` positions of each size; if `is_uneven`, of some sizes half as many.
Candidate sampled(const Shrinker& shrinker, const Input& input, std::size_t divisor, bool is_uneven,
                  Rng& rng) {
    const Outline& outline = shrinker.outline();
    const auto counts_labels = [&](NodeId id) { return std::ranges::count(outline.label_counts, id) > 0; };
    std::vector<NodeId> sizes = outline.label_counts;
    for (const Axis& axis : outline.axes)
        if (!counts_labels(axis.node)) sizes.push_back(axis.node);
    Change change;
    for (const NodeId size : sizes) {
        std::size_t longest = 0;
        for (std::size_t at = 1; at < input.columns[size].occurrences(); ++at)
            if (extent_of(input, size, at) > extent_of(input, size, longest)) longest = at;
        const std::size_t extent = extent_of(input, size, longest);
        const std::size_t share = extent / (is_uneven && rng.one_in(3) ? 2 * divisor : divisor);
        const std::size_t count = std::max({share, least_extent(shrinker.node(size)), 1 + rng.below(4)});
        if (count < extent)
            change.selections.push_back(
                {size, longest, sampled_positions(extent, count, !counts_labels(size) && rng.one_in(2), rng),
                 Links::fold});
    }
    return shrinker.rebuilt(input, change);
}

}  // namespace

// Each level is a sample of the one before, so that a small candidate costs little to make.
bool sample_smaller(Shrinker& shrinker, const Input& source, std::size_t largest_level) {
    const SpecimenPtr start = shrinker.current();
    Rng level_rng(start->size);
    std::deque<Input> samples;
    std::vector<const Input*> levels{&source};
    while (size_of(*levels.back()) > smallest_level && !shrinker.trials().stopped()) {
        Candidate next = sampled(shrinker, *levels.back(), level_ratio, false, level_rng);
        if (!next || 10 * size_of(*next) > 9 * size_of(*levels.back())) break;
        levels.push_back(&samples.emplace_back(std::move(*next)));
    }
    bool found = false;
    for (; !found && !levels.empty() && size_of(*levels.back()) <= largest_level; levels.pop_back()) {
        const Input& level = *levels.back();
        const std::uint64_t seed = level_rng.next();
        const auto sample = [&](std::size_t at) {
            Rng rng(derive_seed(seed, at));
            return sampled(shrinker, level, 2 + rng.below(2 * level_ratio - 1), true, rng);
        };
        found =
            shrinker.wander(std::clamp(level_effort / size_of(level), fewest_samples, most_samples), sample,
                            [&](const Specimen& specimen) {
                                return 4 * specimen.size <= 3 * start->size && specimen.simpler_than(*start);
                            });
    }
    return found;
}

}  // namespace gauntlet::shrinking
