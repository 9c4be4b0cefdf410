#include "generators/statement/field_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "generators/infer/field.h"

namespace gauntlet::statement {
namespace {

std::string set_text(std::string letters) {
    std::string text;
    for (const std::string_view range : {"a-z", "A-Z", "0-9"}) {
        const auto is_within = [&](char c) { return c >= range[0] && c <= range[2]; };
        if (std::ranges::count_if(letters, is_within) <= range[2] - range[0]) continue;
        std::erase_if(letters, is_within);
        text += range;
    }
    std::ranges::sort(letters, {}, [](char c) { return c == '.' ? 0 : c; });  // an empty cell is the simplest
    // Elsewhere these would look like a slip or a range.
    for (const char last : {'\'', '[', ']', ',', '-'})
        if (std::erase(letters, last) > 0) letters += last;
    return inference::spec_quoted(text + letters);
}

}  // namespace

std::string FieldWriter::leaf_text(const Term& leaf, const Field* user, bool is_aggregated) {
    const auto many = [&](const Field& field) {
        return field.is_array() ? field.count : layout_.lines[field.line].repeats;
    };
    if (leaf.kind == Term::Kind::counter) {
        insist(user != nullptr && many(*user));
        uses_counter = true;
        return "i";
    }
    const Field& field = layout_.fields[leaf.field];
    const std::string& label = sorted_.traits[leaf.field].label;
    if (!leaf.parts.empty()) return label + "[" + term_text(leaf.parts[0], user) + "]";
    if (is_aggregated || !layout_.has_many(leaf.field) || (user != nullptr && user->line == field.line))
        return label;
    insist(user != nullptr && many(*user) == many(field));
    uses_counter = true;
    return label + "[i]";
}

Term FieldWriter::counted_from_one(Term term, const Field& user) const {
    if (term.kind == Term::Kind::counter && term != Term::repeat_number())
        return term.plus((user.is_array() ? user.origin : layout_.lines[user.line].origin) - 1);
    for (Term& part : term.parts) part = counted_from_one(part, user);
    const bool has_offset = term.parts.size() == 2 && term.text == "-" && term.parts[1] == Term::number(1);
    return has_offset ? term.parts[0].plus(-1) : term;
}

std::string FieldWriter::term_text(const Term& given, const Field* user) {
    const Term term = user == nullptr ? given : counted_from_one(given, *user);
    std::set<const Term*> outside;
    term.each([&](const Term& part) { outside.insert(&part); }, true);
    return text_of(term, [&](const Term& leaf) { return leaf_text(leaf, user, !outside.contains(&leaf)); });
}

std::string FieldWriter::range_text(FieldId id) {
    const Traits& traits = sorted_.traits[id];
    const auto bound = [&](const std::vector<Term>& terms, const char* function) {
        return term_text(terms.size() == 1 ? terms[0] : Term::call(function, terms), &layout_.fields[id]);
    };
    if (layout_.fields[id].is_word())
        for (const Term& high : traits.highs)
            if (std::ranges::count(traits.lows, high) > 0) return bound({high}, "");
    return bound(traits.lows, "max") + ".." + bound(traits.highs, "min");
}

bool FieldWriter::are_distinct_words(FieldId id) const {
    return layout_.fields[id].is_word() && layout_.has_many(id) &&
           sorted_.traits[id].properties.contains("distinct");
}

std::string FieldWriter::properties_text(FieldId id, bool is_table) const {
    std::set<std::string> words = sorted_.traits[id].properties;
    if (are_distinct_words(id)) words.erase("distinct");
    if (is_table) words.erase("zero-diagonal");
    insist(!layout_.fields[id].is_word() ||
           std::ranges::none_of(words, [](const std::string& word) { return word.ends_with("creasing"); }));
    if (words.contains("distinct") && words.erase("nondecreasing") > 0) words.insert("increasing");
    if (words.contains("distinct") && words.erase("nonincreasing") > 0) words.insert("decreasing");
    if (words.erase("increasing") > 0)
        words.erase("nondecreasing"), words.erase("distinct"), words.insert("increasing");
    if (words.contains("decreasing")) words.erase("distinct");
    return words.empty() ? "" : " " + joined({words.begin(), words.end()}, " ");
}

std::string FieldWriter::letters_text(FieldId id) const {
    const Traits& traits = sorted_.traits[id];
    const std::optional<Seen>& seen = layout_.fields[id].seen;
    if (!traits.letters.empty()) return set_text(traits.letters);
    return inference::spec_quoted(traits.properties.contains("balanced") ? "()"
                                  : seen                                 ? seen->letters
                                                                         : "a-z");
}

std::string FieldWriter::declaration(FieldId id, const std::string& sizes, bool is_table) {
    const Field& field = layout_.fields[id];
    const Traits& traits = sorted_.traits[id];
    if (!traits.long_pattern.empty()) {
        const bool may_be_zero = (traits.lows.empty() ? traits.least : traits.lows[0]) == Term::number(0);
        insist(traits.properties.empty());
        return fmt::format("string {}{} like \"{}{}\"", traits.label, sizes, may_be_zero ? "0|" : "",
                           traits.long_pattern);
    }
    const std::string head = (field.is_text              ? "text "
                              : field.is_word()          ? "string "
                              : field.type == Type::real ? "real "
                                                         : "int ") +
                             traits.label + sizes;
    const std::string properties = properties_text(id, is_table);
    if (!traits.choices.empty())
        return fmt::format("{} in {{{}}}{}", head, joined(traits.choices, ", "), properties);
    if (field.is_word())
        return fmt::format("{}[{}] of {}{}", head, range_text(id), letters_text(id), properties);
    const std::string digits = field.type == Type::real ? fmt::format(" digits {}", traits.digits) : "";
    return fmt::format("{} in {}{}{}", head, range_text(id), digits, properties);
}

bool FieldWriter::starts_at_zero(FieldId id) const {
    const std::optional<Seen>& seen = layout_.fields[id].seen;
    return sorted_.traits[id].lows.empty() ? seen && seen->least == 0 : sorted_.traits[id].span.low == 0;
}

bool FieldWriter::has_labels_of(FieldId id, const Term& count) const {
    const std::vector<Term>& highs = sorted_.traits[id].highs;
    return highs.empty() || highs == std::vector{count.plus(starts_at_zero(id) ? -1 : 0)};
}

std::string FieldWriter::field_text(FieldId id, std::vector<Term>& conditions) {
    const Field& field = layout_.fields[id];
    const Traits& traits = sorted_.traits[id];
    if (!field.is_array() && !traits.is_permutation) return declaration(id, "");
    if (!field.is_array()) {
        insist(!traits.highs.empty() && !traits.lows.empty() &&
               has_labels_of(id, layout_.lines[field.line].repeats.value_or(Term{})));
        return declaration(id, "") + (properties_text(id).empty() ? " distinct" : "");
    }
    const std::string count = term_text(*field.count, &field);
    const std::string from = starts_at_zero(id) ? " from 0" : "";
    const bool is_distinct = traits.properties == std::set<std::string>{"distinct"};
    const bool fills_range = has_labels_of(id, *field.count) && !traits.highs.empty() &&
                             traits.span.low >= 0 && traits.span.low <= 1;
    const auto is_about_it = [&](const Term& condition) { return condition.fields().back() == id; };
    const bool has_own = std::ranges::any_of(conditions, is_about_it);
    if (traits.is_permutation || (is_distinct && fills_range && !has_own && !layout_.is_repeated(id))) {
        insist(has_labels_of(id, *field.count) && (is_distinct || traits.properties.empty()) && !has_own);
        return fmt::format("perm {}[{}]{}", traits.label, count, from);
    }
    const bool had_counter = std::exchange(uses_counter, false);
    std::string single = declaration(id, "");
    for (const Term& condition : conditions)
        if (is_about_it(condition)) single += "; require " + term_text(condition, &field);
    if (are_distinct_words(id)) single += "; distinct " + traits.label;
    std::erase_if(conditions, is_about_it);
    const bool is_counted = std::exchange(uses_counter, had_counter);
    if (!is_counted && !has_own && !field.is_word() && traits.long_pattern.empty())
        return declaration(id, "[" + count + "]");
    if (single == fmt::format("int {} in {}", traits.label, from.empty() ? "1..i" : "0..i-1") &&
        field.count->plus(1).kind == Term::Kind::field)
        return fmt::format("parents {} on {}{}", traits.label, term_text(field.count->plus(1)), from);
    return fmt::format("row {}{} {{ {} }}", count, is_counted ? " as i" : "", single);
}

}  // namespace gauntlet::statement
