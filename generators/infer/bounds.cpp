#include <fmt/core.h>

#include "generators/infer/field.h"
#include "generators/language/arithmetic.h"

namespace gauntlet::inference {
namespace {

// How a field's values lie to those of one variable.
struct Relation {
    std::size_t variable = 0;
    Wide least = specs::wide_max;  // of value - variable
    Wide most = -specs::wide_max;
    Range own{INT64_MAX, INT64_MIN};  // the variable's values
    double share = 0;                 // the mean of value / variable
    std::size_t count = 0;
};

std::vector<Relation> relations_of(const Field& field, const Sequences& values) {
    std::vector<Relation> relations;
    for (std::size_t index = 0; index < field.visible.size(); ++index) {
        if (field.visible[index].name.empty()) continue;
        Relation relation{index};
        for (std::size_t at = 0; at < values.size(); ++at) {
            const std::int64_t other = field.seen[at].variable(index, field.visible[index].is_word);
            relation.own = {std::min(relation.own.low, other), std::max(relation.own.high, other)};
            for (const std::int64_t value : values[at]) {
                relation.least = std::min(relation.least, Wide{value} - other);
                relation.most = std::max(relation.most, Wide{value} - other);
                relation.share += other > 0 ? static_cast<double>(value) / static_cast<double>(other) : 0;
                ++relation.count;
            }
        }
        if (relation.count == 0) continue;
        relation.share /= static_cast<double>(relation.count);
        relations.push_back(relation);
    }
    return relations;
}

std::string term(const Field& field, const Relation& relation, Wide offset) {
    const std::string& name = field.visible[relation.variable].name;
    return offset == 0 ? name : name + (offset > 0 ? "+" : "") + specs::decimal(offset);
}

std::string exact_bounds(const Field& field, Range range, const std::vector<Relation>& relations,
                         int digits) {
    std::string low = specs::decimal(range.low, digits);
    std::string high = specs::decimal(range.high, digits);
    for (const Relation& relation : relations) {
        const bool tied = relation.least == relation.most;
        const Wide above = tied ? relation.least : std::min<Wide>(relation.least, 1);
        const Wide below = tied ? relation.most : std::max<Wide>(relation.most, -1);
        // A relation that the constants imply needs no words.
        if ((tied || above >= -1) && relation.own.high + above > range.low)
            low = fmt::format("max({}, {})", term(field, relation, above), low);
        if ((tied || below <= 1) && relation.own.low + below < range.high)
            high = fmt::format("min({}, {})", term(field, relation, below), high);
    }
    return low + ".." + high;
}

std::string round_bounds(const Field& field, Range range, const std::vector<Relation>& relations,
                         int digits) {
    const auto largest = specs::clamped_64(std::max(specs::magnitude(range.low), Wide{range.high}));
    std::string high = rounded_text(largest, digits);
    if (range.low < 0) return "-" + high + ".." + high;
    if (range.low == 0 && range.high == 1 && digits == 0 && !field.is_size) return "0..1";

    const std::size_t outer = field.seen[0].run->context.size();
    const std::size_t evidence = field.is_size ? 20 : field.bounds == Bounds::open ? 1 : 3;
    const Relation* ceiling = nullptr;
    const Relation* floor = nullptr;
    for (const Relation& relation : relations) {
        if (relation.count < evidence) continue;
        if (relation.most <= 0 && relation.share >= 0.25 &&
            (ceiling == nullptr || relation.share > ceiling->share) &&
            (relation.variable < outer || relation.count >= 5))
            ceiling = &relation;
        if (relation.least >= 0 && relation.share < 20 && relation.count >= 5 && relation.variable >= outer &&
            relation.variable + 1 == field.visible.size() && relation.own.low < relation.own.high)
            floor = &relation;
    }
    const bool from_zero = range.low == 0 || (digits > 0 && range.low < specs::power_of_ten(digits)) ||
                           (field.bounds == Bounds::open && ceiling == nullptr && !field.is_size);
    if (ceiling != nullptr) high = term(field, *ceiling, range.low == 0 && ceiling->most < 0 ? -1 : 0);
    if (floor != nullptr && floor != ceiling) return term(field, *floor, 0) + ".." + high;
    return (from_zero ? "0.." : "1..") + high;
}

}  // namespace

Range range_of(const Sequences& values) {
    Range range{INT64_MAX, INT64_MIN};
    for (const std::vector<std::int64_t>& sequence : values)
        for (const std::int64_t value : sequence)
            range = {std::min(range.low, value), std::max(range.high, value)};
    return range.empty() ? Range{} : range;
}

// The next power of ten, unless the number is as round as 2e5 already.
std::string rounded_text(std::int64_t least_high, int digits) {
    const Wide unit = specs::power_of_ten(digits);
    int exponent = 1;
    while (specs::power_of_ten(exponent) * unit < least_high) ++exponent;
    const Wide power = specs::power_of_ten(exponent) * unit;
    if (!specs::fits_64(power)) return specs::decimal(INT64_MAX, digits);
    if (exponent > 4 && power > least_high && least_high % (power / 10) == 0)
        return fmt::format("{}e{}", static_cast<int>(least_high / (power / 10)), exponent - 1);
    return exponent > 3 ? fmt::format("1e{}", exponent) : specs::decimal(specs::power_of_ten(exponent));
}

std::string bounds_text(const Field& field, const Sequences& values, int digits) {
    const std::vector<Relation> relations =
        digits == 0 ? relations_of(field, values) : std::vector<Relation>{};
    const Range range = range_of(values);
    if (field.bounds == Bounds::as_seen || range.low == INT64_MIN)
        return exact_bounds(field, range, relations, digits);
    return round_bounds(field, range, relations, digits);
}

}  // namespace gauntlet::inference
