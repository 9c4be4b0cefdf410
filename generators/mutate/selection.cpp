#include "generators/mutate/selection.h"

#include <algorithm>
#include <numeric>

namespace gauntlet::mutating {

std::vector<std::uint32_t> all_but(std::size_t extent, std::size_t first, std::size_t count) {
    first = std::min(first, extent);
    count = std::min(count, extent - first);
    std::vector<std::uint32_t> kept(extent - count);
    std::iota(kept.begin(), kept.begin() + first, 0);
    std::iota(kept.begin() + first, kept.end(), first + count);
    return kept;
}

Renumbering::Renumbering(const Selection& selection, std::size_t extent)
    : selection_(&selection), labels_(extent), stays_(extent) {
    for (std::size_t at = selection.kept.size(); at-- > 0;) {
        labels_[selection.kept[at]] = at;
        stays_[selection.kept[at]] = 1;
    }
    if (selection.links == Links::cut) {
        std::uint32_t next = std::max<std::size_t>(new_extent(), 1) - 1;
        for (std::size_t at = extent; at-- > 0;) next = labels_[at] = stays_[at] != 0 ? labels_[at] : next;
    } else {
        for (std::size_t at = 1; at < extent; ++at)
            if (stays_[at] == 0) labels_[at] = labels_[at - 1];
    }
}

std::int64_t Renumbering::label(std::int64_t position) const {
    if (in_range(position)) return labels_[position];
    if (position < 0) return position;
    return position - std::max<std::int64_t>(extent() - new_extent(), 0);
}

void Renumbering::contract(const std::vector<Arc>& arcs) {
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> first_arc(extent(), none);
    std::vector<std::uint32_t> next_arc(arcs.size());
    for (std::size_t arc = arcs.size(); arc-- > 0;)
        if (arcs[arc].first < extent() && arcs[arc].second < extent())
            next_arc[arc] = std::exchange(first_arc[arcs[arc].first], arc);

    std::vector<std::uint8_t> reached = stays_;
    std::vector<std::uint32_t> queue = selection_->kept;
    if (selection_->links == Links::cut) std::ranges::reverse(queue);  // another neighbour wins a tie
    for (std::size_t head = 0; head < queue.size(); ++head) {
        for (std::uint32_t arc = first_arc[queue[head]]; arc != none; arc = next_arc[arc]) {
            const std::uint32_t to = arcs[arc].second;
            if (std::exchange(reached[to], 1) != 0) continue;
            labels_[to] = labels_[queue[head]];
            queue.push_back(to);
        }
    }
}

std::size_t Renumbering::source_of(std::size_t index, std::size_t old_length, std::size_t new_length) const {
    const std::vector<std::uint32_t>& kept = selection_->kept;
    if (old_length + new_extent() == new_length + extent()) {
        const auto offset = static_cast<std::int64_t>(old_length - extent());
        const std::int64_t position = static_cast<std::int64_t>(index) - offset;
        return position < 0 ? index : std::max<std::int64_t>(kept[position] + offset, 0);
    }
    const std::size_t block = old_length / std::max<std::size_t>(extent(), 1);
    if (block > 0 && block * extent() == old_length && block * new_extent() == new_length)
        return kept[index / block] * block + index % block;
    return index;
}

}  // namespace gauntlet::mutating
