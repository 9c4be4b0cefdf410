#include "generators/input.h"

#include <algorithm>
#include <optional>

#include "generators/language/arithmetic.h"

namespace gauntlet {
namespace {

template <class RangeOf>
std::vector<FieldRange> ranges_by_name(const Syntax& syntax, bool raises_high, RangeOf range_of) {
    std::vector<FieldRange> ranges;
    for (std::size_t id = 0; id < syntax.nodes.size(); ++id) {
        const Node& field = syntax.nodes[id];
        const bool is_free_text = field.kind == Kind::text && field.max_length != absent;
        if (!is_free_text && (field.kind != Kind::number || field.hidden)) continue;
        const std::optional<Range> range = range_of(field, id);
        if (!range) continue;
        const Wide unit = specs::power_of_ten(field.digits);
        const auto low = static_cast<std::int64_t>(-specs::floor_divide(-Wide{range->low}, unit));
        const auto high =
            static_cast<std::int64_t>(specs::floor_divide(range->high + (raises_high ? unit - 1 : 0), unit));
        const bool is_size = field.is_size || is_free_text;
        const auto same = std::ranges::find(ranges, field.name, &FieldRange::name);
        if (same == ranges.end())
            ranges.push_back({field.name, low, high, is_size});
        else
            *same = {field.name, std::min(same->low, low), std::max(same->high, high),
                     same->is_size || is_size};
    }
    return ranges;
}

}  // namespace

std::size_t size_of(const Input& input) {
    std::size_t size = 1;
    for (const Column& column : input.columns) size += std::max(column.values.size(), column.ends.size());
    return size;
}

std::vector<FieldRange> field_ranges(const InputSpec& spec, const Input& input) {
    return ranges_by_name(spec.syntax(), true, [&](const Node& field, std::size_t id) {
        const Column& column = input.columns[id];
        Range range{INT64_MAX, INT64_MIN};
        const auto include = [&](std::int64_t value) {
            range = {std::min(range.low, value), std::max(range.high, value)};
        };
        if (field.kind == Kind::number) std::ranges::for_each(column.values, include);
        for (std::size_t at = 0; field.kind == Kind::text && at < column.ends.size(); ++at)
            include(static_cast<std::int64_t>(column.length(at)));
        return range.empty() ? std::nullopt : std::optional(range);
    });
}

std::vector<FieldRange> field_bounds(const InputSpec& spec) {
    return ranges_by_name(spec.syntax(), false, [](const Node& field, std::size_t) {
        return std::optional(field.kind == Kind::text ? field.widest_length : field.widest);
    });
}

}  // namespace gauntlet
