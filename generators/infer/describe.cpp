#include "generators/infer/describe.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/text.h"

namespace gauntlet::inference {
namespace {

constexpr std::size_t most_kinds = 6;

// A line of an item, in the run that holds it.
struct Row {
    const Run* run;
    Tokens tokens;
};

using Rows = std::vector<Row>;

Rows rows_of(const std::vector<Run>& runs) {
    Rows rows;
    for (const Run& run : runs)
        for (const Line& line : run.lines) rows.push_back({&run, line.tokens});
    return rows;
}

Field field_of(const Rows& rows, std::size_t first, std::size_t count, const Scope& scope) {
    Field field{.bounds = scope.bounds, .visible = scope.variables};
    for (const Row& row : rows) field.seen.push_back({row.tokens.subspan(first, count), row.run, row.tokens});
    return field;
}

// With one occurrence for each run, which holds all its tokens.
Field whole_runs(const std::vector<Run>& runs, const Scope& scope) {
    Field field{.bounds = scope.bounds, .visible = scope.variables};
    for (const Run& run : runs) {
        Tokens cells;
        if (!run.lines.empty()) cells = {run.lines[0].tokens.begin(), run.lines.back().tokens.end()};
        field.seen.push_back({cells, &run, {}});
    }
    return field;
}

SpecLines lines_of(const Statement& statement, Bounds bounds) {
    SpecLines lines{joined(statement.fields, ", ")};
    if (bounds == Bounds::rounded && !statement.notes.empty())
        lines[0] += "  # seen: " + joined(statement.notes, ", ");
    lines.insert(lines.end(), statement.rules.begin(), statement.rules.end());
    return lines;
}

void describe_singles(const Rows& rows, std::size_t first, std::size_t end, bool repeated, Scope& scope,
                      Statement& statement) {
    const bool on_first_line = !scope.names.contains("n");
    scope.variables.resize(scope.variables.size() + first);
    for (std::size_t column = first; column < end; ++column) {
        Field field = field_of(rows, column, 1, scope);
        field.is_size = scope.sizes.contains(scope.variables.size());
        if (!is_numeric(field)) {
            field.name = scope.take_name({"s", "w"});
            describe_word(field, statement);
            scope.variables.push_back({"len(" + field.name + ")", true});
            continue;
        }
        if (field.is_size || (!repeated && on_first_line))
            field.name = scope.take_name({"n", "m", "q", "k"});
        else
            field.name = repeated ? scope.take_name({"x", "y", "z"}) : scope.take_name({"k", "x", "y", "z"});
        describe_numbers(field, statement);
        const bool whole = field.all_cells([](const Token& cell) { return cell.is_int(); });
        scope.variables.push_back({whole ? field.name : ""});
    }
}

void describe_tail(const Rows& rows, std::size_t first, const Count& length, Scope& scope,
                   Statement& statement) {
    Field field = field_of(rows, first, std::dynamic_extent, scope);
    field.lengths = {scope.text_of(length)};
    if (is_numeric(field)) {
        Scope trial = scope;
        field.name = trial.take_name({"p"});
        const std::optional<std::string> permutation = permutation_text(field);
        if (permutation) statement.fields.push_back(*permutation);
        if (permutation || describe_parents(field, statement)) {
            scope = trial;
            return;
        }
        field.name = scope.take_name({"a", "b", "c", "d"});
        return describe_numbers(field, statement);
    }
    Field word{.bounds = scope.bounds, .name = scope.take_name({"s", "w"}), .visible = scope.variables};
    for (const Occurrence& each : field.seen)
        for (const Token& cell : each.cells) word.seen.push_back({{&cell, 1}, each.run, each.line});
    Statement inner;
    describe_word(word, inner);
    statement.fields.push_back(fmt::format("row {} {{ {} }}", field.lengths[0], inner.fields[0]));
}

SpecLines describe_line(const Item& item, const Rows& rows, Scope& scope) {
    Statement statement;
    describe_singles(rows, 0, item.singles, item.repeats.has_value(), scope, statement);
    if (item.tail) describe_tail(rows, item.singles, *item.tail, scope, statement);
    return lines_of(statement, scope.bounds);
}

// Order and distinctness from one repeat to the next. `names` are those of the line's single fields.
SpecLines rules_across(const std::vector<Run>& runs, const Scope& scope, std::span<const Variable> names) {
    SpecLines rules;
    const Field field = whole_runs(runs, scope);
    const auto is_int = [&](std::size_t column) {
        return !names[column].is_word && !names[column].name.empty();
    };
    for (std::size_t column = 0; column < names.size(); ++column) {
        Sequences values(runs.size());
        for (std::size_t at = 0; at < runs.size() && is_int(column); ++at)
            for (const Line& line : runs[at].lines) values[at].push_back(line.tokens[column].value);
        if (const std::string order = order_of(field, values); !order.empty())
            rules.push_back(order + " " + names[column].name);
        if (const auto number = numbering_of(field, column, "i");
            number && is_int(column) && field.states(false))
            rules.push_back(fmt::format("require {} == {}", names[column].name, *number));
    }
    if (names.size() < 2 || !is_int(0) || !is_int(1) || !field.states(false)) return rules;
    bool pairs_distinct = true;
    bool ends_differ = true;
    for (const Run& run : runs) {
        std::set<std::pair<std::int64_t, std::int64_t>> pairs;
        for (const Line& line : run.lines) {
            pairs_distinct =
                pairs_distinct && pairs.emplace(line.tokens[0].value, line.tokens[1].value).second;
            ends_differ = ends_differ && line.tokens[0].value != line.tokens[1].value;
        }
    }
    if (pairs_distinct) rules.push_back(fmt::format("distinct {}, {}", names[0].name, names[1].name));
    if (ends_differ) rules.push_back(fmt::format("require {} != {}", names[0].name, names[1].name));
    return rules;
}

// One branch for each first token. Nothing if they turn out alike, unless their widths force it.
std::optional<SpecLines> describe_kinds(const Rows& rows, bool forced, const Scope& scope) {
    std::map<std::string_view, Rows> kinds;
    for (const Row& row : rows) {
        kinds[row.tokens[0].text].push_back(row);
        const bool is_key =
            row.tokens[0].is_word() || (row.tokens[0].text.size() == 1 && row.tokens.size() > 1);
        if (!forced && (!is_key || kinds.size() > most_kinds)) return std::nullopt;
    }
    const auto branch = [&](const Rows& kind, Bounds bounds) {
        Scope inner = scope;
        inner.bounds = bounds;
        inner.sizes.clear();
        Statement statement{{spec_quoted(kind[0].tokens[0].text)}};
        describe_singles(kind, 1, kind[0].tokens.size(), true, inner, statement);
        return statement;
    };
    std::set<std::vector<std::string>> looks;
    SpecLines lines;
    for (const auto& [key, kind] : kinds) {
        if (!forced && kind.size() < 8) return std::nullopt;
        const std::vector<std::string> fields = branch(kind, Bounds::rounded).fields;
        looks.emplace(fields.begin() + 1, fields.end());
        const SpecLines block =
            block_of(lines.empty() ? "either" : "} or", lines_of(branch(kind, scope.bounds), scope.bounds));
        lines.insert(lines.end(), block.begin(), block.end() - 1);
    }
    if (!forced && looks.size() < 2) return std::nullopt;
    if (kinds.size() == 1) return lines_of(branch(rows, scope.bounds), scope.bounds);
    lines.emplace_back("}");
    return lines;
}

// A matrix, a grid, a tree or a graph.
std::optional<Statement> describe_as_one(const Item& item, const Count& repeats, const std::vector<Run>& runs,
                                         Scope& scope) {
    Field field = whole_runs(runs, scope);
    field.lengths = {scope.text_of(repeats)};
    const Rows rows = rows_of(runs);
    Statement statement;
    if (item.singles == 0 && item.tail && is_numeric(field)) {
        const Field row = field_of(rows, 0, std::dynamic_extent, scope);
        if (permutation_text(row) || !order_of(row, values_of(row)).empty()) return std::nullopt;
        field.name = scope.take_name({"a", "b", "c", "d"});
        field.lengths.push_back(scope.text_of(*item.tail));
        describe_numbers(field, statement);
        return statement;
    }
    if (item.singles == 1 && !item.tail) {
        const std::optional<std::size_t> width = variable_for_length(field);
        if (!width || is_numeric(field_of(rows, 0, 1, scope))) return std::nullopt;
        field.name = scope.take_name({"g"});
        field.lengths.push_back(scope.variables[*width].name);
        describe_grid(field, statement);
        return statement;
    }
    if (item.singles < 2 || item.tail) return std::nullopt;
    field.name = scope.take_name({"e"});
    if (!describe_edges(field, repeats, statement)) return std::nullopt;
    // A rule on a weight could not follow the edge on its line.
    Statement weights;
    const std::size_t known = scope.variables.size();
    describe_singles(rows, 2, item.singles, true, scope, weights);
    scope.variables.resize(known);
    statement.fields.insert(statement.fields.end(), weights.fields.begin(), weights.fields.end());
    statement.notes = weights.notes;
    return statement;
}

}  // namespace

std::string Scope::take_name(std::initializer_list<const char*> wishes) {
    for (const char* wish : wishes)
        if (names.insert(wish).second) return wish;
    for (int number = 2;; ++number)
        if (std::string name = *wishes.begin() + std::to_string(number); names.insert(name).second)
            return name;
}

std::string Scope::text_of(const Count& count) const {
    std::vector<std::string> factors;
    if (count.factor != 1 || count.variables.empty()) factors.push_back(std::to_string(count.factor));
    for (const std::size_t variable : count.variables) factors.push_back(variables[variable].name);
    return joined(factors, "*") + (count.offset == 0 ? "" : fmt::format("{:+}", count.offset));
}

SpecLines block_of(const std::string& head, const SpecLines& body) {
    SpecLines lines{head + " {"};
    for (const std::string& line : body) lines.push_back("  " + line);
    lines.emplace_back("}");
    return lines;
}

SpecLines describe_item(const Item& item, const std::vector<Run>& runs, Scope& scope) {
    const Rows rows = rows_of(runs);
    if (!item.repeats) return describe_line(item, rows, scope);

    // The line's own variables get the numbers that later lines will have.
    const std::set<std::size_t> sizes = std::exchange(scope.sizes, {});
    if (item.tail) scope.sizes.insert(item.tail->variables.begin(), item.tail->variables.end());
    const std::size_t known = scope.variables.size();
    SpecLines lines;
    if (const std::optional<Statement> whole = describe_as_one(item, *item.repeats, runs, scope)) {
        lines = lines_of(*whole, scope.bounds);
    } else {
        std::optional<SpecLines> body = item.tail ? std::nullopt : describe_kinds(rows, item.keyed, scope);
        if (!body) {
            body = describe_line(item, rows, scope);
            const SpecLines rules = rules_across(runs, scope, std::span(scope.variables).subspan(known));
            body->insert(body->end(), rules.begin(), rules.end());
        }
        lines = block_of(
            "repeat " + scope.text_of(*item.repeats) + (scope.bounds == Bounds::as_seen ? " as i" : ""),
            *body);
    }
    scope.variables.resize(known);
    scope.sizes = sizes;
    return lines;
}

}  // namespace gauntlet::inference
