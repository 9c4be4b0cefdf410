#include "generators/statement/line_contents.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace gauntlet::statement {
namespace {

// clang-format off
// A count (1), adjectives (2) and a noun (3); or the size of a list (4); or a name (5); or the start of a gloss.
constexpr std::string_view content_token =
    R"((?:(?<![-+*^]|[-+*] )({term}|\ban) )?((?:{adjective},? )*)\b(integers?|(?:numbers?|values?|elements?)(?! of\b)|reals?|strings?|words?|patterns?|characters?|letters?|digits?|sequence|array|permutation|list)\b(?!'))"
    R"(|⟨(?:[^a-z]|[a-z]{3})[^⟩]*⟩(*SKIP)(*FAIL))"
    R"(|\bof (?:length|size) ({term}))"
    R"(|({name}))"
    R"(|—|:| - |\b(?:where|denot\w+|represent\w+|describ\w+|indicat\w+|which|meaning|giving|specifying)\b)";
constexpr std::string_view within_a_list = R"(^(?:[ ,:—⟨⟩()-]|§\d+|\band\b|\beach\b)*$)";
constexpr std::string_view before_more = R"((?:\bfollowed by|\bthen(?: by)?|\band|(?<=[}a-z)]),)(?: the)? $)";
// clang-format on

using inference::most_singles;

class ContentReader {
public:
    ContentReader(Reading& reading, Clause& clause)
        : reading_(reading),
          layout_(reading.layout),
          clause_(clause),
          whole_(clause.text),
          first_(layout_.fields.size()) {}

    bool read() {
        std::size_t done = 0;
        clause_.text.clear();
        for (const Match& token : search_all(whole_, content_token)) {
            const std::string gap = whole_.substr(done, token.begin - done);
            is_in_list_ = (is_in_list_ && has(gap, within_a_list)) || (gap.ends_with("⟨") && !has_declared());
            is_in_gloss_ = is_in_gloss_ && !(is_in_list_ && gap.ends_with("⟨"));
            std::string kept = token[0];
            if (!token[3].empty()) {
                if (take_noun(token, gap)) kept = token[2] + token[3];
            } else if (!token[4].empty()) {
                if (take_size(layout_.count_from(token[4]))) kept = "";
            } else if (!token[5].empty()) {
                take_name(Name::of(token[5]), whole_.substr(token.end));
            } else {
                is_in_gloss_ = is_in_gloss_ || layout_.fields.size() > first_ || noun_;
            }
            clause_.text += gap + kept;
            done = token.end;
        }
        clause_.text += whole_.substr(done);
        const bool is_guess = noun_ && !noun_->count && noun_->names == 0 && layout_.fields.size() == first_;
        close_noun();
        if (layout_.fields.size() == first_ && has(whole_, "¶")) take_bounded_names();
        for (FieldId id = first_; id < layout_.fields.size(); ++id) clause_.declared.push_back(id);
        share_gloss();
        return is_guess && clause_.declared.size() == 1;
    }

private:
    struct Noun {
        Type type = Type::unknown;
        std::optional<Term> count;
        bool is_plural = false;
        bool is_list = false;
        bool is_letters = false;
        std::size_t names = 0;

        // How many single fields it announces, or 0 for an array.
        std::size_t singles() const {
            const std::optional<long double> value = count ? value_of(*count) : std::nullopt;
            return value && *value >= 1 && *value <= most_singles ? static_cast<std::size_t>(*value) : 0;
        }
    };

    bool is_repeated() const { return layout_.lines.back().repeats.has_value(); }
    bool has_declared() const { return layout_.fields.size() > first_; }

    bool take_noun(const Match& token, const std::string& gap) {
        Noun noun{.type = Type::integer, .is_plural = token[3].ends_with('s')};
        noun.is_list = has(token[3], "^(?:seq|arr|perm|list)");
        noun.is_letters = has(token[3], "^(?:char|letter|digit)");
        if (noun.is_letters || has(token[3], "^(?:string|word|pattern)")) noun.type = Type::word;
        if (has(token[3], "^real")) noun.type = Type::real;
        if (!token[1].empty())
            noun.count = lowered(token[1]) == "an" ? Term::number(1) : layout_.count_from(token[1]);
        if (noun.is_list) noun.count.reset();
        const bool is_understood = token[1].empty() || noun.count || noun.is_list;

        if (noun_ && noun_->is_list && !noun_->count && !noun.is_list && (!is_in_gloss_ || noun.count)) {
            // "a sequence a of n integers"
            noun_->type = noun.type;
            noun_->is_letters = noun.is_letters;
            if (has_declared()) layout_.fields.back().type = noun.type;
            is_in_list_ = noun_->names == 0;
            return take_size(noun.count);
        }
        const bool is_first = !noun_ && !has_declared();
        const bool knows_better = noun_ && !has_declared() && !noun_->count && noun.count && noun.is_plural;
        const bool is_more =
            has(gap, before_more) && (!noun.is_letters || noun.singles() == 1) &&
            (noun.count || !has(gap, ",(?: the)? $")) &&
            (is_in_gloss_ ? noun.count && has(gap, "followed by|then|, and $") : !has(gap, R"(\bof\b)"));
        if (!is_first && !knows_better && !is_more) {
            is_in_list_ = is_in_list_ && !has_declared();
            return false;
        }
        if (!knows_better) close_noun();
        noun_ = noun;
        is_in_list_ = true;
        is_in_gloss_ = false;
        return is_understood;
    }

    bool take_size(const std::optional<Term>& size) {
        if (!size || !noun_ || noun_->count || (!noun_->is_list && !noun_->is_plural)) return false;
        noun_->count = size;
        if (noun_->names == 1 && !layout_.fields.back().count) layout_.fields.back().count = size;
        return true;
    }

    bool is_bounded(const Name& name) const {
        return std::ranges::any_of(reading_.formulas, [&](const std::string& formula) {
            return std::ranges::any_of(search_all(formula, "{name}"), [&](const Match& other) {
                return Name::of(other[0]).base == name.base;
            });
        });
    }

    void take_name(const Name& name, const std::string& after) {
        if (has(name.key(), "(?-i)^[ijI]$") && !is_in_list_) return;
        if (layout_.named(name).empty() &&
            reading_.with_formulas(whole_).find("len(text_{}) = " + name.key() + ")") != std::string::npos)
            return;
        const bool is_sequence = name.running_index().find("..") != std::string::npos;
        const std::vector<FieldId> same = layout_.named(name);
        const bool is_here =
            !same.empty() && same.back() >= first_ && layout_.fields[same.back()].name.key() == name.key();
        if (is_here && is_sequence && same.back() + 1 == layout_.fields.size()) {
            layout_.fields.pop_back();  // "an array a: a_1, ..., a_n"
            return declare(name);
        }
        const bool is_wanted = noun_ && noun_->names < std::max<std::size_t>(noun_->singles(), 1);
        const bool is_open_list = !noun_ || (!noun_->count && !noun_->is_list && !noun_->is_letters);
        const bool is_new = same.empty() || (is_sequence && !layout_.fields[same.back()].count);
        const bool is_plain_list = is_in_list_ && (is_wanted || (is_open_list && !is_in_gloss_));
        if (is_here || std::ranges::count(layout_.fields, name.key(), &Field::length_name) > 0) return;
        if ((is_plain_list && (is_new || !is_in_gloss_ || is_repeated())) ||
            (is_new && (is_wanted || !is_in_gloss_ || has(after, R"(^ ?\(§)")) &&
             (is_bounded(name) || (is_sequence && !has_declared())) &&
             (is_wanted || !has_declared() || !layout_.fields.back().is_word())))
            declare(name);
    }

    void declare(const Name& name) {
        layout_.declare(name, noun_ ? noun_->type : Type::unknown);
        Field& field = layout_.fields.back();
        is_in_list_ = true;
        if (!noun_) return;
        if (field.count && noun_->type == Type::word && (noun_->is_letters || !noun_->is_plural))
            field.is_joined = true;
        // "3 integers a_i" and "n integers a_i" are arrays, but a repeated line has "2 integers a_i and b_i".
        const bool is_indexed =
            has(name.running_index(), is_repeated() ? ".." : "^[ijk]|..") && noun_->singles() > 1;
        if (noun_->is_letters && !noun_->is_plural && !noun_->is_list && !field.count &&
            field.length_name.empty())
            field.count = Term::number(1), field.is_joined = true;
        if (!field.count && noun_->count && noun_->names == 0 && (noun_->singles() == 0 || is_indexed) &&
            !noun_->is_letters)
            field.count = noun_->count;
        noun_->names += field.count && field.count != Term::number(1) ? most_singles : 1;
        if (field.count && noun_->is_list) noun_->names = 1;
        if (field.count && !noun_->count) noun_->count = field.count;
    }

    // What was announced and got no name is there all the same.
    void close_noun() {
        if (!noun_) return;
        const Noun noun = *std::exchange(noun_, std::nullopt);
        const bool is_many = (noun.is_plural || noun.is_list) && noun.type != Type::word && !is_repeated();
        if (noun.names == 1 && !noun.count && is_many && !layout_.fields.back().count)
            layout_.fields.back().count = layout_.likely_count();
        if (noun.names > 0 && noun.singles() == 0) return;
        for (std::size_t named = noun.names; named < std::max<std::size_t>(noun.singles(), 1); ++named) {
            layout_.declare({}, noun.type);
            if (noun.singles() == 0)
                layout_.fields.back().count = noun.count || !is_many ? noun.count : layout_.likely_count();
        }
    }

    void take_bounded_names() {
        for (const Name& name : names_in_formulas(reading_, clause_.text))
            if (layout_.named(name).empty()) layout_.declare(name, Type::unknown);
    }

    // "x and h — the place and the height": each gets its part, if the parts can be told apart.
    void share_gloss() {
        const std::optional<Match> gloss =
            search(clause_.text, R"((?:—|:| - |\),|\bwhich (?:is|are))(?!.*§)(.*))");
        const std::vector<std::string> parts = split_at(gloss ? gloss->groups[1] : "", ",? and |, ");
        for (std::size_t at = 0; at < clause_.declared.size(); ++at)
            layout_.fields[first_ + at].gloss =
                parts.size() > 1 && parts.size() == clause_.declared.size() ? parts[at] : clause_.text;
    }

    Reading& reading_;
    Layout& layout_;
    Clause& clause_;
    std::string whole_;
    FieldId first_;
    std::optional<Noun> noun_;
    bool is_in_list_ = false;
    bool is_in_gloss_ = false;
};

// A bare n in "2 <= n <= 9" is no string, but its length.
void give_name(Field& field, const Name& name) {
    if (!field.is_word() || !name.indices.empty() || !has(name.key(), "^[nm]$"))
        field.name = name;
    else if (field.length_name.empty())
        field.length_name = name.key();
}

}  // namespace

bool read_line_contents(Reading& reading, Clause& clause) {
    return ContentReader(reading, clause).read();
}

void adopt_names(Reading& reading, const Clause& clause) {
    Layout& layout = reading.layout;
    const auto is_taken = [&](const Name& name) {
        return !layout.named(name).empty() ||
               std::ranges::count(layout.fields, name.key(), &Field::length_name) > 0;
    };
    const std::size_t known = std::min(clause.known, layout.fields.size());
    if (known == 0) return;
    const auto is_near = [&](const Field& field) {
        return clause.known == SIZE_MAX || field.line == layout.fields[known - 1].line;
    };
    for (const Match& length : search_all(reading.with_formulas(clause.text),
                                          R"((?:len\(|\|)({name})[)|] ?= ?({name})(?! ?[-+*]))")) {
        const std::vector<FieldId> owners = layout.named(Name::of(length[1]));
        for (FieldId id = 0; id < known && !is_taken(Name::of(length[2])); ++id) {
            Field& field = layout.fields[id];
            const bool is_owner =
                owners.empty()
                    ? is_near(field) && (field.is_word() || layout.fields_on(field.line).size() == 1) &&
                          (clause.known != SIZE_MAX || field.is_word() || layout.fields.size() == 1)
                    : id == owners[0];
            if (is_owner && field.length_name.empty()) field.length_name = length[2], field.type = Type::word;
        }
    }
    if (reading.source_of(clause) > Source::constraints) return;
    for (const Name& name : names_in_formulas(reading, clause.text)) {
        for (FieldId id = 0; id < known && !is_taken(name); ++id)
            if (layout.fields[id].name.base.empty() && is_near(layout.fields[id]))
                give_name(layout.fields[id], name);
        if (layout.fields.size() == 1 && name.key() == "N" && !is_taken(name))
            layout.fields[0].length_name = "N";
    }
}

std::vector<Name> names_in_formulas(const Reading& reading, std::string_view text) {
    std::vector<Name> names;
    for (const Match& mark : search_all(text, R"(§\d+)"))
        for (const Match& name : search_all(reading.with_formulas(mark[0]), "{name}"))
            if (!has(name[0], R"((?-i)^(?:[ij]|(?:it|(?:only|many)?text|sizeof)_\{\}|numberof_.*)$)"))
                names.push_back(Name::of(name[0]));
    return names;
}

}  // namespace gauntlet::statement
