#include "stress/coverage.h"

#include <algorithm>

#include "base/text.h"

namespace gauntlet {
namespace {

void widen(std::vector<FieldRange>& seen, const std::vector<FieldRange>& more) {
    for (const FieldRange& range : more) {
        const auto known = std::ranges::find(seen, range.name, &FieldRange::name);
        if (known == seen.end()) {
            seen.push_back(range);
            continue;
        }
        known->low = std::min(known->low, range.low);
        known->high = std::max(known->high, range.high);
    }
}

std::optional<FieldRange> named(const std::vector<FieldRange>& ranges, const std::string& name) {
    const auto found = std::ranges::find(ranges, name, &FieldRange::name);
    return found == ranges.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

bool Coverage::add(const Case& given, const Round& round, const std::vector<std::size_t>& lineup) {
    compared_by_entrant.resize(round.runs.size());
    std::size_t checked = 0;
    bool has_run = false;
    for (const std::size_t entrant : lineup) {
        has_run |= round.runs[entrant].has_value();
        if (round.fault || !round.runs[entrant] || !(round.runs[entrant]->compared || round.failed(entrant)))
            continue;
        ++compared_by_entrant[entrant];
        ++checked;
    }
    if (has_run) widen(run, given.ranges);
    if (checked == 0) {
        uncompared += has_run ? 1 : 0;
        return false;
    }
    widen(compared, given.ranges);
    longest_compared = std::max(longest_compared, given.text.size());
    if (const std::string* answer = round.answer(given))
        (trimmed(*answer).empty() ? has_empty_answer : has_other_answer) = true;
    const bool is_complete = std::ranges::all_of(lineup, [&](std::size_t entrant) {
        return round.runs[entrant] &&
               (round.runs[entrant]->compared || round.failed(entrant) || entrant == round.answered_by);
    });
    ++(is_complete ? complete : partial);
    return is_complete;
}

void Coverage::add(const Coverage& other) {
    complete += other.complete;
    partial += other.partial;
    uncompared += other.uncompared;
    compared_by_entrant.resize(std::max(compared_by_entrant.size(), other.compared_by_entrant.size()));
    for (std::size_t at = 0; at < other.compared_by_entrant.size(); ++at)
        compared_by_entrant[at] += other.compared_by_entrant[at];
    widen(compared, other.compared);
    widen(run, other.run);
    longest_compared = std::max(longest_compared, other.longest_compared);
    has_empty_answer |= other.has_empty_answer;
    has_other_answer |= other.has_other_answer;
}

std::vector<FieldCoverage> by_field(const InputSpec& spec, const Coverage& coverage) {
    std::vector<FieldCoverage> fields;
    for (const FieldRange& bounds : field_bounds(spec))
        fields.push_back({bounds, named(coverage.compared, bounds.name), named(coverage.run, bounds.name)});
    return fields;
}

}  // namespace gauntlet
