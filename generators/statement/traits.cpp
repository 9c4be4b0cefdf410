#include "generators/statement/traits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "generators/infer/field.h"

namespace gauntlet::statement {
namespace {

template <class Items, class Item>
void add_once(Items& items, const Item& item) {
    if (std::ranges::count(items, item) == 0) items.push_back(item);
}

class FactSorter {
public:
    explicit FactSorter(const Layout& layout) : layout_(layout) {
        sorted_.traits.resize(layout.fields.size());
    }

    Sorted sort(const std::vector<Fact>& facts) {
        label_fields();
        for (const Fact& fact : facts) note_long_number(fact.condition);
        for (const Fact& fact : facts) add(fact);
        for (FieldId id = 0; id < layout_.fields.size(); ++id) complete(id);
        for (const auto& [text, labels] : doubts_)
            sorted_.doubts.push_back(fmt::format(fmt::runtime(text), joined(labels, ", ")));
        std::erase_if(sorted_.conditions,
                      [&](const Term& condition) { return follows_from_bounds(condition); });
        return std::move(sorted_);
    }

private:
    void label_fields() {
        std::set<std::pair<std::string, std::string>> taken;  // with its kind
        for (const bool is_named : {true, false}) {
            for (FieldId id = 0; id < layout_.fields.size(); ++id) {
                const Field& field = layout_.fields[id];
                if (field.name.base.empty() == is_named) continue;
                const std::string wish = is_named          ? field.name.key()
                                         : field.is_word() ? "s"
                                         : field.count     ? "a"
                                                           : "x";
                std::string& label = sorted_.traits[id].label;
                label = wish;
                for (int number = 2; taken.contains({label, ""}) || !taken.emplace(label, field.kind).second;
                     ++number)
                    label = wish + std::to_string(number);
            }
        }
    }

    // n <= 10^100
    bool note_long_number(const Term& condition) {
        if (!condition.text.starts_with('<') || condition.parts[0].kind != Term::Kind::field) return false;
        const Term& power = condition.parts[1];
        if (power.text != "^" || power.parts[0] != Term::number(10)) return false;
        const long double digits = value_of(power.parts[1]).value_or(0);
        if (digits <= 18 || digits > 1e7L) return false;
        const auto count = static_cast<int>(digits);
        sorted_.traits[condition.parts[0].field].long_pattern =
            fmt::format("[1-9][0-9]{{0,{}}}", count - 1) +
            (condition.text == "<" ? "" : fmt::format("|10{{{}}}", count));
        return true;
    }

    // A pattern can say no more of a long number than whether it may be 0.
    bool add_to_long_number(const Fact& fact) {
        const Term& condition = fact.condition;
        const std::vector<FieldId> ids = condition.fields();
        if (std::ranges::all_of(ids, [&](FieldId id) { return sorted_.traits[id].long_pattern.empty(); }))
            return false;
        if (note_long_number(condition) || fact.is_implied || condition.parts[0].text == "letter")
            return true;
        const Term least = condition.parts[0].plus(condition.text == "<" ? 1 : 0);
        insist(condition.text[0] == '<' && condition.parts[1].kind == Term::Kind::field &&
               (least == Term::number(0) || least == Term::number(1)));
        sorted_.traits[ids[0]].lows = {least};
        return true;
    }

    bool follows_from_bounds(const Term& condition) const {
        const Span left = span_within(condition.parts[0]);
        const Span right = span_within(condition.parts[1]);
        return (condition.text == "<=" && left.high <= right.low) ||
               (condition.text == "!=" && (left.high < right.low || right.high < left.low));
    }

    void add(const Fact& fact) {
        if (fact.effect == Effect::condition && add_to_long_number(fact)) return;
        if (fact.effect == Effect::condition)
            return add_condition(with_lengths(fact.condition), fact.is_implied);
        Traits& traits = sorted_.traits[fact.fields[0]];
        const Field& field = layout_.fields[fact.fields[0]];
        if (fact.effect == Effect::together) add_once(sorted_.together, fact.fields);
        if (fact.effect == Effect::digits && field.type == Type::real) traits.digits = std::stoi(fact.value);
        if (fact.effect == Effect::least) traits.least = Term::number(std::stoi(fact.value));
        if (fact.effect == Effect::permutation) traits.is_permutation = true;
        if (fact.effect == Effect::letters)
            for (const char letter : fact.value) add_once(traits.letters, letter);
        for (const std::string& word :
             fact.effect == Effect::graph ? split_words(fact.value) : std::vector<std::string>{})
            traits.graph.insert(word);
        if (fact.effect == Effect::choices)
            for (const std::string& choice : split_at(fact.value, R"((?<=["\d]), ?)"))
                add_once(traits.choices, choice);
        if ((fact.effect == Effect::property || fact.effect == Effect::order ||
             fact.effect == Effect::word) &&
            !fact.value.empty())
            traits.properties.insert(fact.value);
    }

    // |s| is the length of a string.
    Term with_lengths(Term term) const {
        for (Term& part : term.parts) part = with_lengths(part);
        if (term.is_call("abs") && term.parts[0].kind == Term::Kind::field &&
            layout_.fields[term.parts[0].field].is_word())
            term.text = "len";
        return term;
    }

    // The field that a term is, or whose length it is.
    std::optional<FieldId> plain(const Term& term) const {
        const Term& inner = term.is_call("len") ? term.parts[0] : term;
        if (inner.kind != Term::Kind::field || !inner.parts.empty()) return std::nullopt;
        return layout_.fields[inner.field].is_word() == term.is_call("len") ? std::optional(inner.field)
                                                                            : std::nullopt;
    }

    static bool comes_before(const Term& term, FieldId id) {
        return term.fields().empty() || term.fields().back() < id;
    }

    // Against a single number, all the values of an array count.
    Term extreme(const Term& bound, FieldId id, const char* function) const {
        const bool is_many =
            bound.kind == Term::Kind::field && bound.parts.empty() && layout_.has_many(bound.field);
        return is_many && !layout_.has_many(id) ? Term::call(function, {bound}) : bound;
    }

    // x == 1 or x == 2
    bool add_choices(const Term& condition) {
        const std::vector<FieldId> ids = condition.fields();
        std::vector<std::string> values;
        bool is_list =
            condition.text == "or" && ids.front() == ids.back() && !layout_.fields[ids[0]].is_word();
        condition.each([&](const Term& part) {
            if (part.text == "==" && plain(part.parts[0]) && value_of(part.parts[1]))
                values.push_back(text_of(part.parts[1], {}));
        });
        is_list = is_list && values.size() == ids.size();
        if (is_list) sorted_.traits[ids[0]].choices = values;
        return is_list;
    }

    void add_condition(const Term& condition, bool is_implied) {
        const Term& left = condition.parts[0];
        const Term& right = condition.parts[1];
        const std::string& sign = condition.text;
        if (add_choices(condition)) return;
        if (sign[0] == '<' && left.is_call("abs") && plain(left.parts[0]) &&
            comes_before(right, left.parts[0].field)) {
            add_condition(Term::operation(sign, {Term::Kind::operation, "-", 0, {right}}, left.parts[0]),
                          is_implied);
            return add_condition(Term::operation(sign, left.parts[0], right), is_implied);
        }
        if (sign[0] == '<') comparisons_.push_back(condition);
        const bool bounds_left = plain(left) && comes_before(right, *plain(left));
        const bool bounds_right = plain(right) && comes_before(left, *plain(right));
        if ((sign[0] != '<' && sign != "==") || (!bounds_left && !bounds_right)) {
            if (!is_implied) add_once(sorted_.conditions, condition);
            return;
        }
        const FieldId id = *plain(bounds_left ? left : right);
        const bool is_real = layout_.fields[id].type == Type::real;
        const int step = sign == "<" && !is_real ? 1 : 0;
        if (sign == "<" && is_real) add_once(sorted_.conditions, condition);
        const Term& bound = bounds_left ? right : left;
        if (bounds_left || sign == "==")
            add_once(sorted_.traits[id].highs, extreme(bound, id, "min").plus(-step));
        if (bounds_right || sign == "==")
            add_once(sorted_.traits[id].lows, extreme(bound, id, "max").plus(step));
    }

    Span span_within(const Term& term) const {
        return span_of(term, [&](const Term& leaf) {
            return plain(leaf) ? sorted_.traits[*plain(leaf)].span : unknown_span();
        });
    }

    // What later fields and sums leave to a field: a <= b <= 9, or sum(n) <= 9.
    Span implied_span(FieldId id, int depth) const {
        const auto leaf = [&](const Term& term) {
            return depth > 0 && plain(term) ? implied_span(*plain(term), depth - 1) : unknown_span();
        };
        const std::function<bool(const Term&)> grows_with_it = [&](const Term& term) {
            const bool grows = term.is_call("sum") || term.is_call("total") ||
                               (term.parts.size() == 2 && (term.text == "+" || term.text == "*"));
            return plain(term) == id || (grows && std::ranges::any_of(term.parts, grows_with_it));
        };
        Span span = unknown_span();
        for (const Term& each : comparisons_) {
            const int step = each.text == "<" ? 1 : 0;
            if (grows_with_it(each.parts[0]))
                span.high = std::min(span.high, span_of(each.parts[1], leaf).high - step);
            if (plain(each.parts[1]) == id)
                span.low = std::max(span.low, span_of(each.parts[0], leaf).low + step);
        }
        return span;
    }

    // Drops each bound that another one makes needless.
    void prune(std::vector<Term>& bounds, bool are_highs) const {
        for (std::size_t at = bounds.size(); at-- > 0;) {
            const Term bound = bounds[at];
            const auto is_tighter = [&](const Term& other) {
                if (other == bound) return false;
                for (const int step : {0, 1}) {
                    const std::optional<FieldId> id = plain(other.plus(are_highs ? step : -step));
                    const std::vector<Term> none;
                    const std::vector<Term>& its = !id         ? none
                                                   : are_highs ? sorted_.traits[*id].highs
                                                               : sorted_.traits[*id].lows;
                    if (std::ranges::count(its, bound) > 0) return true;
                }
                return are_highs ? span_within(other).high <= span_within(bound).low
                                 : span_within(other).low >= span_within(bound).high;
            };
            if (std::ranges::any_of(bounds, is_tighter))
                bounds.erase(bounds.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }

    void doubt(FieldId id, std::string_view text) { add_once(doubts_[text], sorted_.traits[id].label); }

    static std::optional<Term> whole_number(long double value) {
        return std::abs(value) < 9e18L ? std::optional(Term::number(static_cast<std::int64_t>(value)))
                                       : std::nullopt;
    }

    void complete_word(FieldId id) {
        const Field& field = layout_.fields[id];
        Traits& traits = sorted_.traits[id];
        if (field.is_joined) traits.lows = traits.highs = {*field.count};
        if (field.is_text) doubt(id, "that spaces may stand anywhere in {} is a guess");
        if (!traits.choices.empty() && !traits.highs.empty() && !value_of(traits.highs[0]))
            doubt(id, "the values of {} are a guess");
        if (!traits.choices.empty()) return;
        if (traits.letters.empty() && !traits.properties.contains("balanced"))
            doubt(id, "the characters of {} are a guess");
        const bool is_exact = std::ranges::any_of(
            traits.highs, [&](const Term& high) { return std::ranges::count(traits.lows, high) > 0; });
        if (field.seen && field.seen->length && !is_exact && field.length_name.empty()) {
            const bool is_told = has(layout_.fields[*field.seen->length].gloss,
                                     "length|size|width|columns|characters|letters|digits") ||
                                 (traits.highs.empty() && field.seen->shortest != field.seen->longest);
            if (is_told || traits.highs.empty())
                traits.lows = traits.highs = {Term::of_field(*field.seen->length)};
            if (!is_told && traits.lows == traits.highs) doubt(id, "the length of {} is a guess");
        } else if (field.seen && field.seen->longest == 1 && traits.highs.empty() &&
                   !traits.letters.empty()) {
            traits.highs = {Term::number(1)};
        }
        if (traits.lows.empty()) traits.lows = {Term::number(1)};
        if (field.seen && field.seen->lone_letters.size() <= 2 && traits.letters.size() <= 6 &&
            layout_.is_repeated(id) && !field.seen->lone_letters.empty() &&
            std::ranges::none_of(sorted_.conditions,
                                 [&](const Term& each) { return std::ranges::count(each.fields(), id) > 0; }))
            doubt(id, "in the samples, some character stands exactly once in {}");
    }

    void complete_bounds(FieldId id) {
        const Field& field = layout_.fields[id];
        Traits& traits = sorted_.traits[id];
        const Span implied = implied_span(id, 2);
        const bool has_number =
            std::ranges::any_of(traits.lows, [](const Term& low) { return value_of(low).has_value(); });
        if (traits.least && !has_number && !whole_number(implied.low) &&
            (field.type != Type::real || traits.least == Term::number(0)))
            traits.lows.push_back(*traits.least);
        if (traits.lows.empty() && whole_number(implied.low)) traits.lows = {*whole_number(implied.low)};
        if (traits.highs.empty() && whole_number(implied.high)) traits.highs = {*whole_number(implied.high)};
        const Seen seen = field.seen.value_or(Seen{.least = 1, .most = 100, .longest = 100});
        if (traits.lows.empty() && !layout_.has_many(id) && seen.least >= 1 &&
            has(field.gloss, "number of|length|size"))
            traits.lows = {Term::number(1)};
        if (traits.lows.empty() || traits.highs.empty())
            doubt(id, field.is_word() ? "the length of {} is a guess" : "the bounds of {} are a guess");
        if (traits.lows.empty()) traits.lows = {Term::number(std::min<std::int64_t>(seen.least, 1))};
        if (traits.highs.empty())
            traits.highs = {
                {Term::Kind::number, inference::rounded_text(field.is_word() ? seen.longest : seen.most)}};
    }

    void complete(FieldId id) {
        const Field& field = layout_.fields[id];
        Traits& traits = sorted_.traits[id];
        insist(field.is_word() || traits.letters.empty());
        if (!traits.long_pattern.empty()) {
            if (traits.lows.empty() && !traits.least) doubt(id, "the bounds of {} are a guess");
            return;
        }
        if (field.is_word()) complete_word(id);
        if (traits.graph.contains("polygon") && !traits.graph.contains("clockwise") &&
            !traits.graph.contains("counterclockwise"))
            doubt(id, "that the polygon goes counter-clockwise is a guess");
        if (field.seen && field.seen->is_permutation && !traits.is_permutation && traits.properties.empty() &&
            std::ranges::count(traits.highs, field.count) > 0)
            doubt(id, "in the samples, {} is a permutation");
        if (traits.choices.size() == 1) doubt(id, "the values of {} are a guess");
        const bool is_vertex =
            traits.graph.contains("tree") || (id > 0 && sorted_.traits[id - 1].graph.contains("tree"));
        if (traits.choices.empty() && !traits.is_permutation && !is_vertex) complete_bounds(id);
        prune(traits.lows, false);
        prune(traits.highs, true);
        for (const Term& low : traits.lows) traits.span.low = std::max(traits.span.low, span_within(low).low);
        for (const Term& high : traits.highs)
            traits.span.high = std::min(traits.span.high, span_within(high).high);
        if (field.type == Type::real && traits.digits == 0) {
            traits.digits = std::max(field.seen ? field.seen->digits : 0, 1);
            doubt(id, "the number of digits of {} is a guess");
        }
    }

    const Layout& layout_;
    Sorted sorted_;
    std::vector<Term> comparisons_;
    std::map<std::string_view, std::vector<std::string>> doubts_;  // each with its fields
};

}  // namespace

void insist(bool holds) {
    if (!holds) throw UserError("no spec can say that");
}

Sorted sort_facts(const Layout& layout, const std::vector<Fact>& facts) {
    return FactSorter(layout).sort(facts);
}

}  // namespace gauntlet::statement
