#include <algorithm>
#include <numeric>

#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"

namespace gauntlet::shrinking {
namespace {

struct Span {
    std::size_t first;
    std::size_t end;
};

// Sets the whole column to its simplest value, else each half, and so on down to single values.
void flatten_column(Shrinker& shrinker, NodeId node) {
    const std::int64_t simplest = simplest_value(shrinker.node(node));
    const auto is_flat = [&](Span span) {
        const std::vector<std::int64_t>& values = shrinker.values(node);
        return span.end > values.size() || std::all_of(values.begin() + span.first, values.begin() + span.end,
                                                       [&](std::int64_t value) { return value == simplest; });
    };
    std::vector<Span> spans{{0, shrinker.values(node).size()}};
    while (!spans.empty() && !shrinker.tired()) {
        shrinker.sweep([&] { return spans.size(); },
                       [&](std::size_t at) -> Candidate {
                           if (is_flat(spans[at])) return std::nullopt;
                           Input flat = shrinker.input();
                           const auto values = flat.columns[node].values.begin();
                           std::fill(values + spans[at].first, values + spans[at].end, simplest);
                           return shrinker.rebuilt(flat);
                       });
        std::vector<Span> halves;
        for (const Span span : spans) {
            const std::size_t middle = std::midpoint(span.first, span.end);
            for (const Span half : {Span{span.first, middle}, Span{middle, span.end}})
                if (middle > span.first && !is_flat(half)) halves.push_back(half);
        }
        spans = std::move(halves);
    }
}

// The distances from zero that occur, in order.
std::vector<Wide> magnitudes(const Input& input, const Slots& slots) {
    std::vector<Wide> sorted;
    for (const Slot slot : slots)
        std::ranges::transform(slot.values(input), std::back_inserter(sorted), magnitude);
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    return sorted;
}

Wide largest_magnitude(const Input& input, const Slots& slots) {
    Wide largest = 0;
    for (const Slot slot : slots)
        for (const std::int64_t value : slot.values(input)) largest = std::max(largest, magnitude(value));
    return largest;
}

// Gives the values other distances from zero, and leaves their signs.
template <class Map>
Candidate resized(const Shrinker& shrinker, const Input& base, const Slots& slots, const Map& map) {
    return mapped(shrinker, base, slots,
                  [&](Wide value) { return signed_like(value, map(magnitude(value))); });
}

void compress_ranks(Shrinker& shrinker, const Slots& slots) {
    if (shrinker.is_huge()) return;
    const std::vector<Wide> sorted = magnitudes(shrinker.input(), slots);
    const Wide first = std::min<Wide>(sorted[0], 1);
    // With a step of 2, values that were not adjacent stay so.
    std::vector<Wide> ranks(sorted.size(), first);
    for (const Wide step : {1, 2}) {
        for (std::size_t at = 1; at < sorted.size(); ++at)
            ranks[at] = ranks[at - 1] + std::min(step, sorted[at] - sorted[at - 1]);
        const auto rank = [&](Wide size) {
            return ranks[std::ranges::lower_bound(sorted, size) - sorted.begin()];
        };
        if (shrinker.attempt([&] { return resized(shrinker, shrinker.input(), slots, rank); })) return;
    }
}

void keep_last_digits(Shrinker& shrinker, const Slots& slots) {
    std::vector<Wide> moduli{2};
    const Wide largest = largest_magnitude(shrinker.input(), slots);
    for (Wide modulus = 10; modulus <= largest; modulus *= 100) moduli.push_back(modulus);
    shrinker.first_simpler(moduli.size(), [&](std::size_t at) {
        return resized(shrinker, shrinker.input(), slots, [&](Wide size) { return size % moduli[at]; });
    });
}

void divide(Shrinker& shrinker, const Slots& slots) {
    std::uint64_t common = 0;
    for (const Slot slot : slots)
        for (const std::int64_t value : slot.values(shrinker.input()))
            common = std::gcd(common, static_cast<std::uint64_t>(magnitude(value)));
    if (common > 1)
        shrinker.attempt([&] {
            return resized(shrinker, shrinker.input(), slots, [&](Wide size) { return size / common; });
        });

    const SpecimenPtr base = shrinker.current();
    int bits = 0;
    for (Wide largest = largest_magnitude(base->input, slots); largest > 0; largest /= 2) ++bits;
    shrinker.least(1, bits, [&](Wide left) {
        return resized(shrinker, base->input, slots, [&](Wide size) { return size >> (bits - left); });
    });
}

void subtract(Shrinker& shrinker, const Slots& slots) {
    if (shrinker.is_huge()) return;
    const SpecimenPtr base = shrinker.current();
    const std::vector<Wide> sorted = magnitudes(base->input, slots);
    // The least value may be one that is done with, so the second least gets a turn too.
    for (std::size_t at = 0; at < std::min<std::size_t>(sorted.size(), 2) && base == shrinker.current();
         ++at) {
        const Wide from = sorted[at];
        const auto lowered = [&](Wide to) {
            return resized(shrinker, base->input, slots,
                           [&](Wide size) { return size < from ? size : size - from + to; });
        };
        shrinker.least(at == 0 ? Wide{from > 1 ? 1 : 0} : sorted[0] + 1, from, lowered, true);
    }
}

void cap(Shrinker& shrinker, const Slots& slots) {
    const SpecimenPtr base = shrinker.current();
    const auto capped = [&](Wide most) {
        return resized(shrinker, base->input, slots, [&](Wide size) { return std::min(size, most); });
    };
    shrinker.least(1, largest_magnitude(base->input, slots), capped, true);
}

void drop_signs(Shrinker& shrinker, const Slots& slots) {
    shrinker.first_simpler(2, [&](std::size_t at) {
        return mapped(shrinker, shrinker.input(), slots,
                      [&](Wide value) { return at == 0 ? magnitude(value) : -value; });
    });
}

}  // namespace

void flatten_values(Shrinker& shrinker) {
    for (const std::vector<NodeId>* nodes : {&shrinker.outline().numbers, &shrinker.outline().letters}) {
        for (const NodeId node : *nodes) {
            shrinker.refresh();
            flatten_column(shrinker, node);
        }
    }
}

void scale_values(Shrinker& shrinker) {
    for (const std::vector<NodeId>& nodes : groups_of_amounts(shrinker)) {
        for (const auto step : {keep_last_digits, compress_ranks, divide, subtract, cap, drop_signs}) {
            shrinker.refresh();
            const Slots slots = columns_of(shrinker.input(), nodes);
            std::size_t count = 0;
            for (const Slot slot : slots) count += slot.count;
            if (count > 1 && !shrinker.tired()) step(shrinker, slots);
        }
    }
}

}  // namespace gauntlet::shrinking
