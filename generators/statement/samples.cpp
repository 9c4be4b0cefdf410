// The samples as a witness of the layout. They are read by the inference's shapes.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "generators/infer/field.h"
#include "generators/statement/layout.h"

namespace gauntlet::statement {
namespace {

using inference::Count;
using inference::Item;
using inference::Run;
using inference::Shape;
using Samples = std::vector<inference::Sample>;

// The fields in the order in which a shape numbers its variables, as seen from a line.
std::vector<FieldId> variables_at(const Layout& layout, std::size_t line) {
    std::vector<FieldId> ids;
    for (FieldId id = 0; id < layout.fields.size(); ++id) {
        const Field& field = layout.fields[id];
        if (!field.is_array() && (field.line == line || (field.line < line && !layout.is_repeated(id))))
            ids.push_back(id);
    }
    return ids;
}

Count count_of(const Term& term, const std::vector<FieldId>& variables) {
    return {.formula = [term, variables](const inference::Context& context, inference::Tokens line) {
        const Span span = span_of(term, [&](const Term& leaf) {
            const auto at =
                static_cast<std::size_t>(std::ranges::find(variables, leaf.field) - variables.begin());
            if (at >= std::min(variables.size(), context.size() + line.size())) return unknown_span();
            const inference::Token& token = variable_at(at, context, line);
            const auto value = static_cast<long double>(token.value);
            return token.is_int() ? Span{value, value} : unknown_span();
        });
        return span.low == span.high && std::abs(span.low) < 1e9L ? static_cast<std::int64_t>(span.low) : -1;
    }};
}

Term term_of(const Count& count, const std::vector<FieldId>& variables) {
    std::optional<Term> product;
    if (count.factor != 1 || count.variables.empty()) product = Term::number(count.factor);
    for (const std::size_t variable : count.variables) {
        const Term factor = Term::of_field(variables.at(variable));
        product = product ? Term::operation("*", *product, factor) : factor;
    }
    return product->plus(count.offset);
}

// Nothing for a line with an array before its end, which a shape cannot have.
std::optional<Shape> shape_of(const Layout& layout) {
    Shape shape;
    for (std::size_t line = 0; line < layout.lines.size(); ++line) {
        const std::vector<FieldId> variables = variables_at(layout, line);
        Item item{.keyed = !layout.lines[line].kinds.empty()};
        if (layout.lines[line].repeats) item.repeats = count_of(*layout.lines[line].repeats, variables);
        for (const FieldId id : item.keyed ? std::vector<FieldId>{} : layout.fields_on(line)) {
            item.is_text = layout.fields[id].is_text;
            if (item.tail) return std::nullopt;
            if (layout.fields[id].is_array())
                item.tail = count_of(*layout.fields[id].count, variables);
            else
                ++item.singles;
        }
        shape.items.push_back(std::move(item));
    }
    if (layout.cases) {
        shape.cases = inference::Cases::counted;
        shape.first_of_case = layout.first_of_case;
        shape.case_count = count_of(*layout.cases, variables_at(layout, layout.first_of_case));
    }
    return shape;
}

std::string lone_letters_of(const inference::Field& field) {
    constexpr std::size_t least_cells = 9;
    std::map<const Run*, std::string> texts;
    for (const inference::Occurrence& each : field.seen) texts[each.run] += each.cells[0].text;
    std::string lone;
    std::size_t longest = 0;
    for (const auto& [run, text] : texts) longest = std::max(longest, text.size());
    for (const char letter : longest < least_cells ? "" : texts.begin()->second)
        if (std::ranges::all_of(
                texts, [&](const auto& text) { return std::ranges::count(text.second, letter) == 1; }))
            lone += letter;
    return lone;
}

Seen summary_of(const inference::Field& field, const std::vector<FieldId>& variables) {
    Seen seen{.is_word = !field.all_cells([](const inference::Token& cell) { return !cell.is_word(); }),
              .least = INT64_MAX,
              .most = INT64_MIN,
              .shortest = INT64_MAX};
    for (const inference::Occurrence& each : field.seen) {
        for (const inference::Token& cell : each.cells) {
            const auto whole = static_cast<std::int64_t>(static_cast<long double>(cell.value) /
                                                         std::pow(10.0L, std::max(cell.digits, 0)));
            seen.digits = std::max(seen.digits, cell.digits);
            seen.least = std::min(seen.least, whole - (cell.digits > 0 && cell.value < 0 ? 1 : 0));
            seen.most = std::max(seen.most, whole + (cell.digits > 0 ? 1 : 0));
            seen.shortest = std::min<std::int64_t>(seen.shortest, std::ssize(cell.text));
            seen.longest = std::max<std::int64_t>(seen.longest, std::ssize(cell.text));
        }
    }
    seen.letters = alphabet_of(field);
    if (const std::optional<std::size_t> length = variable_for_length(field))
        seen.length = variables[*length];
    if (field.lengths.empty())
        seen.lone_letters = lone_letters_of(field);
    else
        seen.is_permutation = !seen.is_word && permutation_text(field);
    return seen;
}

bool are_trees(const std::vector<Run>& runs) {
    return std::ranges::all_of(runs, [](const Run& run) {
        std::map<std::string_view, std::set<std::string_view>> parts;  // each vertex with all that it reaches
        for (const inference::Line& line : run.lines.first(std::min<std::size_t>(run.lines.size(), 100))) {
            if (line.tokens.size() < 2) return false;
            std::set<std::string_view> part = parts[line.tokens[0].text];
            part.insert(line.tokens[0].text);
            if (!part.insert(line.tokens[1].text).second) return false;
            part.merge(std::set(parts[line.tokens[1].text]));
            for (const std::string_view vertex : part) parts[vertex] = part;
        }
        return run.lines.empty() || parts.size() == run.lines.size() + 1;
    });
}

std::vector<inference::Occurrence> occurrences_of(const Field& own, std::size_t column,
                                                  const std::vector<Run>& runs) {
    std::vector<inference::Occurrence> seen;
    for (const Run& run : runs)
        for (const inference::Line& row : run.lines)
            if (column < row.tokens.size() && (own.kind.empty() || row.tokens[0].text == own.kind))
                seen.push_back(
                    {row.tokens.subspan(column, own.is_array() ? std::dynamic_extent : 1), &run, row.tokens});
    return seen;
}

void observe_line(Layout& layout, std::size_t line, const std::vector<Run>& runs) {
    const std::vector<FieldId> variables = variables_at(layout, line);
    layout.lines[line].is_after_blank = follow_blanks(runs);
    std::map<std::string, std::size_t> columns;  // the next one, for each kind
    for (const FieldId id : layout.fields_on(line)) {
        Field& own = layout.fields[id];
        const std::size_t column = columns[own.kind]++ + (own.kind.empty() ? 0 : 1);
        inference::Field field{.bounds = Bounds::rounded};
        if (own.is_array()) field.lengths = {"n"};
        for (const FieldId variable : variables)
            if (variable < id && own.kind.empty())
                field.visible.push_back({layout.fields[variable].is_word() ? "" : "known"});
        field.seen = occurrences_of(own, column, runs);
        if (field.seen.empty() || own.is_text) continue;
        own.seen = summary_of(field, variables);
        own.seen->is_tree = column == 0 && layout.is_repeated(id) && !own.is_array() && are_trees(runs);
    }
}

bool observe(Layout& layout, const Samples& samples) {
    const std::optional<Shape> shape = shape_of(layout);
    std::vector<std::vector<Run>> runs;
    if (!shape || !inference::Matcher().matches(*shape, samples, &runs)) return false;
    for (std::size_t line = 0; line < layout.lines.size(); ++line) observe_line(layout, line, runs[line]);
    return true;
}

// A statement seldom says whether there are spaces between the characters of a row.
bool observe_with_any_spacing(Layout& layout, const Samples& samples) {
    constexpr std::size_t most_arrays = 4;
    std::vector<FieldId> arrays;
    for (FieldId id = 0; id < layout.fields.size(); ++id)
        if (layout.fields[id].count && arrays.size() < most_arrays) arrays.push_back(id);
    for (std::size_t changed = 0; changed < std::size_t{1} << arrays.size(); ++changed) {
        Layout variant = layout;
        for (std::size_t at = 0; at < arrays.size(); ++at)
            if ((changed >> at & 1) != 0) variant.fields[arrays[at]].is_joined ^= true;
        if (!observe(variant, samples)) continue;
        layout = std::move(variant);
        return true;
    }
    return false;
}

// The fields keep their names and their order, and get their places from the shape.
std::optional<Layout> laid_on(const Shape& shape, const Layout& read) {
    if (shape.cases != inference::Cases::none && shape.cases != inference::Cases::counted)
        return std::nullopt;
    Layout layout;
    for (const Item& item : shape.items) {
        if (item.keyed) return std::nullopt;
        const std::size_t line = layout.lines.size();
        layout.lines.emplace_back();
        if (item.repeats) layout.lines.back().repeats = term_of(*item.repeats, variables_at(layout, line));
        for (std::size_t slot = 0; slot < item.singles + (item.tail ? 1 : 0); ++slot) {
            Field field =
                layout.fields.size() < read.fields.size() ? read.fields[layout.fields.size()] : Field{};
            field.line = line;
            field.kind.clear();
            field.is_text = false;
            field.is_joined = field.is_joined && slot < item.singles;
            if (!field.is_joined) field.count.reset();
            if (slot == item.singles) field.count = term_of(*item.tail, variables_at(layout, line));
            layout.fields.push_back(std::move(field));
        }
    }
    if (layout.fields.size() < read.fields.size()) return std::nullopt;
    layout.first_of_case = shape.first_of_case;
    if (shape.cases == inference::Cases::counted)
        layout.cases = term_of(shape.case_count, variables_at(layout, shape.first_of_case));
    return layout;
}

// Whether the values come in the same order and number, whatever the line breaks.
bool has_same_values(const Layout& one, const Layout& other) {
    const auto count = [](const Layout& layout, FieldId id) {
        const Field& field = layout.fields[id];
        return std::multiset<std::vector<FieldId>>{
            field.is_array() ? field.count->fields() : std::vector<FieldId>{},
            layout.lines[field.line].repeats.value_or(Term{}).fields(),
            layout.is_in_case(id) ? layout.cases->fields() : std::vector<FieldId>{}};
    };
    if (one.fields.size() != other.fields.size()) return false;
    for (FieldId id = 0; id < one.fields.size(); ++id)
        if (count(one, id) != count(other, id)) return false;
    return true;
}

}  // namespace

bool fit_to_samples(Layout& layout, const std::vector<std::string>& inputs) {
    for (std::size_t line = 0; line < layout.lines.size(); ++line)
        if (layout.fields_on(line).empty() && layout.lines[line].kinds.empty()) return false;
    return !layout.fields.empty() &&
           (inputs.empty() || observe_with_any_spacing(layout, {inputs.begin(), inputs.end()}));
}

Fit fit_to_inferred_shape(Layout& layout, const std::vector<std::string>& inputs) {
    const Samples samples(inputs.begin(), inputs.end());
    const std::optional<Shape> shape = samples.empty() ? std::nullopt : find_shape(samples, false);
    std::optional<Layout> laid = shape ? laid_on(*shape, layout) : std::nullopt;
    if (!laid || !observe(*laid, samples)) return Fit::none;
    const bool is_same = has_same_values(layout, *laid);
    layout = std::move(*laid);
    return is_same ? Fit::as_read : Fit::inferred;
}

}  // namespace gauntlet::statement
