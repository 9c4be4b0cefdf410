#include <fmt/core.h>

#include <functional>

#include "base/text.h"
#include "generators/infer/field.h"
#include "generators/language/arithmetic.h"

namespace gauntlet::inference {
namespace {

constexpr std::size_t most_listed = 200;

std::vector<std::int64_t> distinct_values(std::vector<std::int64_t> values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

// A few values with gaps between them, or a kind of value that no rule can name.
bool is_list(const Field& field, const std::vector<std::int64_t>& distinct, std::size_t count) {
    if (field.bounds == Bounds::open || distinct.size() < 2 || distinct.size() > most_listed) return false;
    if (Wide{distinct.back()} - distinct[0] + 1 == distinct.size()) return false;
    if (field.states(distinct.size() <= 3) && distinct.size() <= 6 && count >= 20 * distinct.size() &&
        !field.is_size)
        return true;
    return field.bounds == Bounds::as_seen && distinct.size() > 3 && distinct[0] > 0 &&
           std::ranges::all_of(distinct, specs::is_prime);
}

// A rule on each value; `condition` has @ for the value.
std::string for_each_value(const Field& field, const std::string& condition) {
    std::string value = field.name;
    std::string rule = "require " + condition;
    for (std::size_t depth = field.lengths.size(); depth-- > 0;)
        rule = fmt::format("repeat {} as j{} {{ {} }}", field.lengths[depth], depth + 1, rule);
    for (std::size_t depth = 0; depth < field.lengths.size(); ++depth)
        value += fmt::format("[j{}]", depth + 1);
    return replaced(rule, "@", value);
}

void add_value_rules(const Field& field, const std::vector<std::int64_t>& distinct, Statement& statement) {
    if (distinct.empty()) return;
    Wide step = 0;
    for (const std::int64_t value : distinct) step = specs::greatest_divisor(step, Wide{value} - distinct[0]);
    if (step > 1 && field.states(distinct.size() >= 8)) {
        const std::string rest = specs::decimal((distinct[0] % step + step) % step);
        statement.rules.push_back(
            for_each_value(field, fmt::format("@ % {} == {}", specs::decimal(step), rest)));
    }
    if (distinct[0] < 0 && distinct.back() > 0 && !std::ranges::binary_search(distinct, 0) &&
        field.states(false))
        statement.rules.push_back(for_each_value(field, "@ != 0"));
}

void add_sum_rules(const Field& field, const Sequences& values, int digits, Statement& statement) {
    std::vector<Wide> sums;
    for (const std::vector<std::int64_t>& sequence : values) {
        sums.push_back(0);
        for (const std::int64_t value : sequence) sums.back() += value;
    }
    for (std::size_t index = 0; index < field.visible.size() && digits == 0; ++index) {
        const Variable& variable = field.visible[index];
        const auto equal = [&](const Occurrence& each) {
            return sums[&each - field.seen.data()] == each.variable(index, variable.is_word);
        };
        if (!variable.name.empty() && field.always(equal) && field.states(sums.size() > 2))
            return statement.rules.push_back(fmt::format("require sum({}) == {}", field.name, variable.name));
    }
    if (!field.states(false)) return;
    const auto [least, most] = std::ranges::minmax(sums);
    statement.rules.push_back(
        fmt::format("require sum({}) {} {}", field.name,
                    least == most && sums.size() > 1 ? "==" : "<=", specs::decimal(most, digits)));
}

void add_square_rules(const Field& field, const Sequences& values, Statement& statement) {
    bool symmetric = true;
    std::vector<std::int64_t> diagonal;
    for (std::size_t at = 0; at < values.size(); ++at) {
        const std::size_t side = field.seen[at].run->lines.size();
        if (side * side != values[at].size()) return;
        for (std::size_t cell = 0; cell < side * side; ++cell) {
            symmetric = symmetric && values[at][cell] == values[at][cell % side * side + cell / side];
            if (cell % (side + 1) == 0) diagonal.push_back(values[at][cell]);
        }
    }
    if (field.lengths[0] != field.lengths[1] || !field.states(diagonal.size() >= 3 * values.size())) return;
    if (symmetric)
        statement.rules.push_back(for_each_value(field, fmt::format("@ == {}[j2][j1]", field.name)));
    if (distinct_values(diagonal).size() == 1)
        statement.rules.push_back(fmt::format("repeat {} as j1 {{ require {}[j1][j1] == {} }}",
                                              field.lengths[0], field.name, diagonal[0]));
}

}  // namespace

bool is_numeric(const Field& field) {
    if (!field.all_cells([](const Token& cell) { return !cell.is_word(); })) return false;
    if (field.is_size || !field.lengths.empty() || !variable_for_length(field)) return true;
    // 1011 after a 4 is a string of digits, but 123 after a 3 proves nothing.
    const auto only = [&](const char* digits) {
        return field.all_cells(
            [&](const Token& cell) { return cell.text.find_first_not_of(digits) == std::string::npos; });
    };
    const std::size_t first_length = field.seen[0].cells[0].text.size();
    if (field.all_cells([&](const Token& cell) { return cell.text.size() == first_length; }))
        return first_length < 3 || !only("01");
    return !only("0123456789");
}

Sequences values_of(const Field& field, int digits) {
    Sequences values;
    for (const Occurrence& each : field.seen) {
        values.emplace_back().reserve(each.cells.size());
        for (const Token& cell : each.cells)
            values.back().push_back(
                specs::clamped_64(cell.value * specs::power_of_ten(digits - cell.digits)));
    }
    return values;
}

std::string order_of(const Field& field, const Sequences& sequences) {
    const auto never = [&](auto wrong) {
        return std::ranges::all_of(sequences, [&](const std::vector<std::int64_t>& values) {
            return std::ranges::adjacent_find(values, wrong) == values.end();
        });
    };
    std::size_t steps = 0;  // between neighbours that differ
    double pairs = 0;
    for (const std::vector<std::int64_t>& values : sequences) {
        for (std::size_t at = 1; at < values.size(); ++at) {
            steps += static_cast<std::size_t>(values[at] != values[at - 1]);
            pairs += static_cast<double>(at);
        }
    }
    if (pairs == 0) return "";
    const bool clashes_likely = pairs >= 3 * static_cast<double>(range_of(sequences).width());
    const auto is_distinct = [](const auto& values) {
        return distinct_values(values).size() == values.size();
    };
    const bool distinct = field.states(clashes_likely) && std::ranges::all_of(sequences, is_distinct);
    if (field.states(steps >= 4) && never(std::greater{})) return distinct ? "increasing" : "nondecreasing";
    if (field.states(steps >= 4) && never(std::less{})) return distinct ? "decreasing" : "nonincreasing";
    return distinct ? "distinct" : "";
}

std::optional<std::string> numbering_of(const Field& runs, std::size_t column, const char* counter) {
    for (const int offset : {0, 1, -1}) {
        const auto numbered = [&](const Occurrence& each) {
            std::int64_t expected = offset;
            return std::ranges::all_of(each.run->lines, [&](const Line& line) {
                return line.tokens[column].is_int() && line.tokens[column].value == ++expected;
            });
        };
        if (runs.always(numbered)) return offset == 0 ? counter : fmt::format("{}{:+}", counter, offset);
    }
    return std::nullopt;
}

std::optional<std::string> permutation_text(const Field& field) {
    if (!field.all_cells([](const Token& cell) { return cell.is_int(); })) return std::nullopt;
    const Sequences values = values_of(field);
    const Range range = range_of(values);
    if ((range.low != 0 && range.low != 1) || range.width() < (field.states(false) ? 2 : 3))
        return std::nullopt;
    for (const std::vector<std::int64_t>& sequence : values) {
        const std::vector<std::int64_t> sorted = distinct_values(sequence);
        if (sorted.size() < sequence.size() ||
            (!sorted.empty() && sorted.back() != range.low + std::ssize(sorted) - 1))
            return std::nullopt;
    }
    return fmt::format("perm {}{}", field.declared(), range.low == 0 ? " from 0" : "");
}

void describe_numbers(const Field& field, Statement& statement) {
    int digits = 0;
    for (const Occurrence& each : field.seen)
        for (const Token& cell : each.cells) digits = std::max(digits, cell.digits);
    const Sequences values = values_of(field, digits);
    std::vector<std::int64_t> all;
    for (const std::vector<std::int64_t>& sequence : values)
        all.insert(all.end(), sequence.begin(), sequence.end());
    const std::vector<std::int64_t> distinct = distinct_values(all);

    std::string text = fmt::format("{} {} in ", digits > 0 ? "real" : "int", field.declared());
    if (digits == 0 && is_list(field, distinct, all.size())) {
        std::vector<std::string> choices;
        choices.reserve(distinct.size());
        for (const std::int64_t value : distinct) choices.push_back(std::to_string(value));
        text += "{" + joined(choices, ", ") + "}";
    } else {
        text += bounds_text(field, values, digits);
        if (digits > 0) text += fmt::format(" digits {}", digits);
        if (digits == 0) add_value_rules(field, distinct, statement);
    }
    if (const std::string order = order_of(field, values); !order.empty()) text += " " + order;
    if (!field.lengths.empty()) add_sum_rules(field, values, digits, statement);
    if (field.lengths.size() == 2 && digits == 0) add_square_rules(field, values, statement);

    const Range range = range_of(values);
    statement.fields.push_back(text);
    statement.notes.push_back(fmt::format("{} {}..{}", field.name, specs::decimal(range.low, digits),
                                          specs::decimal(range.high, digits)));
}

}  // namespace gauntlet::inference
