#include "generators/enumerate/box.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "generators/analysis/analysis.h"
#include "generators/draw/numbers.h"

namespace gauntlet::specs {
namespace {

// One step a level at first. Few specs get further, and they would spend their time on what they have given.
Wide growth(int level) {
    constexpr int slow_levels = 12;
    return level <= slow_levels ? level : Wide{slow_levels} << std::min(level - slow_levels, 100);
}

Range from_low(Range range, Wide extra) {
    return {range.low, clamped_64(std::min<Wide>(range.high, range.low + extra))};
}

Range whole_range(const Node& node) {
    return node.kind == Kind::text ? Range{0, std::ssize(node.alphabet) - 1} : node.widest;
}

}  // namespace

Box box_at(const InputSpec& spec, int level) {
    const std::vector<Node>& nodes = spec.syntax().nodes;
    const Wide reach = growth(level);
    Box box;
    for (std::size_t id = 0; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        Range values = whole_range(node);
        // Each further case squares the number of inputs.
        const bool counts_cases = spec.syntax().counts_cases(static_cast<NodeId>(id));
        // The letters of a short alphabet each mean something, as in a maze.
        if (node.kind == Kind::text && !node.balanced &&
            (values.width() > 4 || spec.analysis().nodes[id].ahead.empty()))
            values = from_low(values, (reach + 1) / 2);
        if (node.kind == Kind::number && node.low != absent && !node.hidden) {
            if (node.is_size)
                values = from_low(values, counts_cases ? reach / 6 : reach);
            else if (!spec.analysis().nodes[id].follows_size)
                values = near_zero(values, values.low < 0 && values.high > 0 ? (reach + 1) / 2 : reach);
        }
        box.values.push_back(values);
        box.lengths.push_back(node.max_length == absent ? node.widest_length
                                                        : from_low(node.widest_length, reach));
    }
    return box;
}

std::string describe(const InputSpec& spec, const Box& box) {
    std::vector<std::string> parts;
    const auto say = [&](const std::string& part) {
        if (std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
    };
    for (std::size_t id = 0; id < box.values.size(); ++id) {
        const Node& node = spec.syntax().nodes[id];
        const Range values = box.values[id];
        if (box.lengths[id].high < node.widest_length.high)
            say(fmt::format("{} ≤ {}", node.is_field() ? "len(" + node.name + ")" : "repeats",
                            box.lengths[id].high));
        if (values.width() == whole_range(node).width()) continue;
        const std::string low = decimal(values.low, node.digits);
        const std::string high = decimal(values.high, node.digits);
        if (node.kind == Kind::text)
            say(fmt::format("{} of \"{}\"", node.name, node.alphabet.substr(0, values.high + 1)));
        else if (node.is_size)
            say(fmt::format("{} ≤ {}", node.name, high));
        else
            say(low == high ? fmt::format("{} = {}", node.name, low)
                            : fmt::format("{} in {}..{}", node.name, low, high));
    }
    return joined(parts, ", ");
}

}  // namespace gauntlet::specs
