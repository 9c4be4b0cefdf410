// The prose or the format block gives the layout, the text gives facts about its fields, and the samples must
// satisfy both. A fact that a sample breaks is left out, and its sentence counts as unread.
#include "generators/statement/statement.h"

#include <algorithm>
#include <variant>

#include "base/error.h"
#include "base/text.h"
#include "generators/generate.h"
#include "generators/infer/infer.h"
#include "generators/read.h"
#include "generators/statement/traits.h"

namespace gauntlet {
namespace statement {
namespace {

constexpr std::time_t most_seconds = 10;
constexpr std::size_t longest_page = 8'000'000;  // saved with its scripts and pictures
constexpr std::size_t longest_section = 40'000;
constexpr std::size_t longest_sentence = 1'000;

// Variables may be listed before the first sign, and terms between the signs.
constexpr std::string_view formula_pattern =
    R"((?<![\w^)}|]|[-+*/^] |[-+*/^](?=[\w(]))(?:(?:{name}|\|{name}\|), ?(?!-?\d))*{term}(?:(?:(?:, ?|,? and (?={name}(?:,| ?<))|(?<=[^,]) or ){term})* ?{sign} ?{term})+(?:(?<=[a-z}]), ?{name}(?=[,)]|$))*(?![\w¿]|\((?![^()]*[<=])| ?[-+*/^\\!] ?[\w(]))";

void add_sentences(Reading& reading, const std::string& section, Source source) {
    for (const std::string& text : sentences_of(section)) {
        const bool is_promise = source == Source::story && has(text, guarantee_words);
        if (source == Source::guarantee && !has(text, guarantee_words)) continue;
        reading.sentences.push_back({text, is_promise ? Source::guarantee : source});
        if (text.size() > longest_sentence) {
            reading.sentences.back().is_unread = reading.sentences.back().source != Source::story;
            continue;
        }
        const std::string marked =
            rewritten(rewritten(text, synonyms), formula_pattern, [&](const Match& formula) {
                reading.formulas.push_back(formula[0]);
                if (source <= Source::constraints)
                    for (const Match& bound : search_all(
                             formula[0], R"({name}(?=\|?(?:, ?\|?{name}\|?)* ?<(?!=? ?[a-z]+_\{[^{}]*\}$)))"))
                        reading.bounded.push_back(Name::of(bound[0]));
                return "§" + std::to_string(reading.formulas.size() - 1);
            });
        reading.clauses.push_back({reading.sentences.size() - 1, std::string(trimmed(marked))});
    }
}

Fit settle_layout(Reading& reading, bool has_format, const std::vector<std::string>& inputs) {
    for (const std::size_t open_width : {1, 0, 2, 3, 4, 5, 6}) {
        Reading trial = reading;
        const bool is_open = read_prose_layout(trial, has_format, open_width);
        if (fit_to_samples(trial.layout, inputs)) {
            reading = std::move(trial);
            return Fit::as_read;
        }
        if (!is_open) break;
    }
    read_prose_layout(reading, has_format, 1);
    return fit_to_inferred_shape(reading.layout, inputs);
}

struct Draft {
    std::string spec;
    std::vector<std::string> doubts;
    bool fits = true;  // all the samples
};

// Nothing if the facts make no spec.
std::optional<Draft> draft_of(const Reading& reading, const std::vector<Fact>& facts,
                              const std::vector<std::string>& inputs) {
    try {
        const Sorted sorted = sort_facts(reading.layout, facts);
        const InputSpec spec =
            InputSpec::parse(write_spec(reading.layout, sorted, reading.is_directed), "drafted spec");
        for (const std::string& input : inputs)
            if (!std::holds_alternative<Input>(read_input(spec, input))) return Draft{.fits = false};
        return Draft{spec.text(), sorted.doubts};
    } catch (const UserError&) {
        return std::nullopt;
    }
}

// With as many of the facts as the samples bear.
std::optional<Draft> best_draft(Reading& reading, const std::vector<std::string>& inputs) {
    // Edges need the bounds of their ends, which may be mere hints.
    std::stable_partition(reading.facts.begin(), reading.facts.end(),
                          [](const Fact& fact) { return fact.effect != Effect::graph; });
    std::vector<Fact> kept;
    std::ranges::copy_if(reading.facts, std::back_inserter(kept),
                         [](const Fact& fact) { return !fact.is_hint; });
    // The letters of a string may be told in several sentences, and only all of them fit the samples.
    const auto is_part = [](const Fact& fact) {
        return fact.effect == Effect::letters || fact.effect == Effect::choices;
    };
    std::optional<Draft> draft = draft_of(reading, kept, inputs);
    const bool are_all_kept = draft && draft->fits;
    if (!are_all_kept) {
        kept.clear();
        draft = draft_of(reading, kept, inputs);
    }
    for (const Fact& fact : reading.facts) {
        if (are_all_kept && !fact.is_hint) continue;
        std::vector<Fact> more = kept;
        std::ranges::copy_if(reading.facts, std::back_inserter(more), [&](const Fact& other) {
            return &other == &fact || (is_part(fact) && is_part(other) && other.fields == fact.fields &&
                                       other.is_hint == fact.is_hint);
        });
        std::optional<Draft> better = draft_of(reading, more, inputs);
        const bool fits = better && better->fits;
        // A hint that a sample refutes was about something else.
        const bool is_unread = fits           ? fact.is_doubted && (!draft || better->spec != draft->spec)
                               : fact.is_hint ? !better && fact.effect == Effect::graph
                                              : !fact.is_implied;
        // The samples may show a tree where there is only a format block, and no sentence.
        if (is_unread && !reading.sentences.empty()) reading.sentences[fact.sentence].is_unread = true;
        if (!fits) continue;
        kept = std::move(more);
        draft = std::move(better);
    }
    return draft && draft->fits ? draft : std::nullopt;
}

bool gives_inputs(const std::string& text) {
    try {
        const InputSpec spec = InputSpec::parse(text, "drafted spec");
        for (const std::uint64_t size : {3, 30}) generate(spec, size, {.size = size});
        return true;
    } catch (const UserError&) {
        return false;
    }
}

Draft draft_from_samples(Reading& reading, const std::vector<std::string>& inputs) {
    for (Sentence& sentence : reading.sentences)
        sentence.is_unread = sentence.is_unread || sentence.source != Source::story;
    const std::optional<std::string> inferred =
        inputs.empty() ? std::nullopt : infer_spec(inputs, Bounds::rounded);
    if (!inferred)
        return {"int n in 1..2e5\nint a[n] in 1..1e9\n", {"the layout; this spec is only an example"}};
    return {inferred->substr(inferred->find('\n') + 1),
            {"the layout; this spec is a guess from the samples"}};
}

std::string spec_from(Page page, const std::vector<std::string>& inputs) {
    Reading reading;
    const bool has_format = read_format_block(page.input, reading.layout);
    add_sentences(reading, page.input, Source::input);
    add_sentences(reading, page.constraints, Source::constraints);
    add_sentences(reading, page.legend, Source::story);
    add_sentences(reading, page.output + "\n" + page.notes, Source::guarantee);
    const Fit fit = settle_layout(reading, has_format, inputs);
    std::optional<Draft> draft;
    if (fit != Fit::none) {
        read_facts(reading);
        read_story(reading);
        draft = best_draft(reading, inputs);
    }
    if (!draft)
        draft = draft_from_samples(reading, inputs);
    else if (fit == Fit::inferred)
        draft->doubts.emplace_back("the layout is a guess from the samples");
    else if (inputs.empty())
        draft->doubts.emplace_back("there is no sample to check the layout against");
    draft->doubts.insert(draft->doubts.end(), reading.doubts.begin(), reading.doubts.end());
    if (!gives_inputs(draft->spec))
        draft->doubts.emplace_back("gauntlet finds no input that meets all these rules");

    std::vector<std::string> unread;
    for (const Sentence& sentence : reading.sentences)
        if (const std::string shown = as_shown(sentence.text);
            sentence.is_unread && std::ranges::count(unread, shown) == 0)
            unread.push_back(shown);
    for (const std::string& doubt : draft->doubts) unread.push_back("(" + doubt + ")");
    std::string comments;
    for (const std::string& line : unread)
        if (comments.size() < longest_section)
            comments += "# unread: " + shortened(line, longest_sentence) + "\n";
    return comments + draft->spec;
}

}  // namespace
}  // namespace statement

ReadStatement read_statement(std::string_view text, const std::vector<std::string>& more_inputs) {
    if (text.size() > statement::longest_page) throw UserError("it is too long to be one statement");
    const statement::MatchingBudget budget(statement::most_seconds);
    const std::string plain = statement::without_markup(printable(text));
    statement::Page page = statement::sections_of(plain);
    ReadStatement result{.samples = page.samples};
    std::vector<std::string> inputs = more_inputs;
    for (const StatementSample& sample : page.samples) inputs.push_back(sample.input);
    if (trimmed(page.input).empty() && inputs.empty() && !page.has_interaction)
        throw UserError("it has no section \"Input\" and no sample; give the whole statement, in English");
    for (const std::string* section :
         {&page.legend, &page.constraints, &page.input, &page.output, &page.notes})
        if (section->size() > statement::longest_section)
            throw UserError("it is too long to be one statement");

    statement::read_limits(plain, result);
    statement::normalise_notation(page);
    statement::read_judging(page, result);
    if (result.is_interactive) {
        result.samples.clear();  // they show a talk, which is no test
        inputs = more_inputs;
    }
    result.spec = statement::spec_from(page, inputs);
    return result;
}

std::vector<std::string> unread_in(std::string_view spec) {
    constexpr std::string_view mark = "unread:";
    std::vector<std::string> unread;
    for (const std::string_view line : split_lines(spec)) {
        if (!trimmed(line).starts_with('#')) continue;
        const std::string_view comment = trimmed(trimmed(line).substr(1));
        if (comment.starts_with(mark)) unread.emplace_back(trimmed(comment.substr(mark.size())));
    }
    return unread;
}

}  // namespace gauntlet
