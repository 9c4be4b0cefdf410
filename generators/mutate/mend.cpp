#include "generators/mutate/mend.h"
#include "generators/draw/repair.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace gauntlet::mutating {
namespace {

std::vector<std::pair<std::int64_t, std::size_t>> sorted_with_places(std::span<std::int64_t> values) {
    std::vector<std::pair<std::int64_t, std::size_t>> sorted;
    sorted.reserve(values.size());
    for (const std::int64_t value : values) sorted.emplace_back(value, sorted.size());
    std::ranges::sort(sorted);
    return sorted;
}

void spread(Range range, std::span<std::int64_t> values) {
    if (range.width() < static_cast<Wide>(values.size())) return;
    Wide least = range.low;
    Wide most = Wide{range.high} - static_cast<Wide>(values.size()) + 1;
    for (const auto& [value, place] : sorted_with_places(values)) {
        values[place] = static_cast<std::int64_t>(std::clamp<Wide>(value, least, most++));
        least = Wide{values[place]} + 1;
    }
}

}  // namespace

void mend_order(const Node& node, Range range, std::span<std::int64_t> values) {
    if (node.all_differ()) spread(range, values);
    specs::restore_order(node.order, values);
}

void mend_permutation(std::int64_t base, std::span<std::int64_t> values) {
    for (const auto& [value, place] : sorted_with_places(values)) values[place] = base++;
}

void mend_brackets(std::string_view brackets, std::span<std::int64_t> letters) {
    std::vector<std::size_t> open;
    std::size_t left = letters.size();
    for (std::int64_t& letter : letters) {
        std::size_t place = brackets.find(static_cast<char>(letter));
        if (place == std::string_view::npos) place = 0;
        if (open.empty() || (place % 2 == 0 && open.size() < left)) {
            open.push_back(place - place % 2);
            letter = static_cast<unsigned char>(brackets[open.back()]);
        } else {
            letter = static_cast<unsigned char>(brackets[open.back() + 1]);
            open.pop_back();
        }
        --left;
    }
}

}  // namespace gauntlet::mutating
