#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"

namespace gauntlet::shrinking {
namespace {

// Those of contests, and those of the machine.
constexpr std::array<std::int64_t, 5> moduli{998'244'353, 1'000'000'007, 1'000'000'009, 1LL << 31, 1LL << 32};
constexpr std::array<std::int64_t, 14> strides{2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 64, 100, 256, 1000};
constexpr int small_values = 32;
constexpr int largest_divisor = 1000;
constexpr std::size_t most_borrowed = 32;

// The slots hold one value, and go on doing so.
class Lowering {
public:
    Lowering(Shrinker& shrinker, Slots slots)
        : shrinker_(shrinker),
          slots_(std::move(slots)),
          simplest_(simplest_value(shrinker.node(slots_[0].node))) {}

    bool done() const { return !slots_[0].is_in(shrinker_.input()) || value() == simplest_; }

    void by_bisection() {
        if (done() || first_of({simplest_, Wide{simplest_} + 1, Wide{simplest_} + 2, -1})) return;
        if (value() < 0) first_of({-value()});
        in_strides(1);
    }

    // Where failing is not a matter of size, but of digits, divisors or nearness to a round number.
    void by_special_values() {
        if (!done()) first_of(special_values());
        if (done()) return;
        const Wide start = value();
        const auto stride = shrinker_.first_simpler(
            strides.size(), [&](std::size_t at) { return with(start - signed_like(start, strides[at])); });
        if (stride) in_strides(strides[*stride]);
        along_squares();
    }

private:
    Wide value() const { return slots_[0].in(shrinker_.input()); }

    Candidate with(Wide next) const {
        const bool nearer = magnitude(next) < magnitude(value()) || (next == -value() && next > 0);
        return nearer ? filled(shrinker_, shrinker_.input(), slots_, next) : std::nullopt;
    }

    bool first_of(const std::vector<Wide>& values) {
        return shrinker_.first_simpler(values.size(), [&](std::size_t at) { return with(values[at]); })
            .has_value();
    }

    template <class ValueAt>
    void least(Wide high, const ValueAt& value_at) {
        // In a sorted array a lowered value changes place, so each try starts from the same input.
        const SpecimenPtr base = shrinker_.current();
        shrinker_.least(0, high,
                        [&](Wide point) { return filled(shrinker_, base->input, slots_, value_at(point)); });
    }

    void in_strides(Wide stride) {
        const Wide start = value();
        const Wide steps = magnitude(start - simplest_) / stride;
        least(steps, [&](Wide left) { return start - signed_like(start, (steps - left) * stride); });
    }

    void along_squares() {
        if (value() < small_values) return;
        const Wide root = std::llround(std::sqrt(static_cast<double>(value())));
        const Wide offset = value() - root * root;
        if (magnitude(offset) <= 1) least(root, [&](Wide lower) { return lower * lower + offset; });
    }

    std::vector<Wide> special_values() const {
        const Wide size = magnitude(value());
        std::vector<Wide> sizes;
        for (int step = 0; step <= small_values; ++step) sizes.push_back(magnitude(simplest_) + step);
        for (const int radix : {2, 10})
            for (Wide power = radix; power <= size; power *= radix)
                sizes.insert(sizes.end(), {power - 1, power, power + 1, size % power});
        for (Wide power = 1; power <= size; power *= 10)
            sizes.insert(sizes.end(),
                         {size / power, size / power * power, size / power / 10 * power + size % power});
        for (const Wide modulus : moduli)
            sizes.insert(sizes.end(), {size % modulus, size % modulus + modulus});
        for (std::uint64_t divisor = 2; divisor <= largest_divisor; ++divisor)
            if (static_cast<std::uint64_t>(size) % divisor == 0)
                sizes.insert(sizes.end(), {Wide{divisor}, size / divisor});
        for (const NodeId node : shrinker_.outline().amounts) {
            const std::vector<std::int64_t>& others = shrinker_.values(node);
            for (std::size_t at = 0; at < std::min(others.size(), most_borrowed); ++at)
                sizes.push_back(magnitude(others[at]));
        }
        std::erase_if(sizes, [&](Wide other) { return other >= size; });
        std::ranges::sort(sizes);
        sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
        for (Wide& other : sizes) other = signed_like(value(), other);
        return sizes;
    }

    Shrinker& shrinker_;
    Slots slots_;
    std::int64_t simplest_;
};

using Method = void (Lowering::*)();

void lower_each(Shrinker& shrinker, const std::vector<NodeId>& nodes, Method method) {
    for (const NodeId node : nodes) {
        shrinker.refresh();
        for (std::uint32_t at = 0; at < shrinker.values(node).size() && !shrinker.tired(); ++at) {
            Lowering lowering(shrinker, {{node, at}});
            (lowering.*method)();
        }
    }
}

void lower_equal(Shrinker& shrinker, const std::vector<NodeId>& nodes, Method method) {
    shrinker.refresh();
    if (shrinker.tired()) return;
    std::map<std::int64_t, Slots> by_value;
    for (const Slot slot : slots_of(shrinker.input(), nodes))
        by_value[slot.in(shrinker.input())].push_back(slot);
    for (auto& [value, slots] : by_value) {
        if (slots.size() < 2 || shrinker.tired()) continue;
        Lowering lowering(shrinker, std::move(slots));
        (lowering.*method)();
    }
}

}  // namespace

void lower_equal_values(Shrinker& shrinker) {
    for (const std::vector<NodeId>& nodes : groups_of_amounts(shrinker))
        lower_equal(shrinker, nodes, &Lowering::by_bisection);
}

void lower_each_value(Shrinker& shrinker) {
    lower_each(shrinker, shrinker.outline().numbers, &Lowering::by_bisection);
}

void try_special_values(Shrinker& shrinker) {
    lower_equal(shrinker, shrinker.outline().amounts, &Lowering::by_special_values);
    lower_each(shrinker, shrinker.outline().amounts, &Lowering::by_special_values);
}

}  // namespace gauntlet::shrinking
