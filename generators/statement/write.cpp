// Writes the lines of a spec: cases, repeats, graphs, figures, tables, and the rules between them.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "generators/infer/describe.h"
#include "generators/statement/field_writer.h"

namespace gauntlet::statement {
namespace {

using inference::block_of;
using inference::SpecLines;

// "int a in 1..9, int b in 1..9" as "int a, b in 1..9".
std::string line_of(const std::vector<std::string>& fields) {
    std::string text = joined(fields, ", ");
    for (std::size_t round = 1; round < fields.size(); ++round)
        text = rewritten(
            text,
            R"((?-i)\bint ((?:\w+, )*\w+) in ((?:(?!, int |, string |, real ).)+), int ((?:\w+, )*\w+) in \2(?=, \w+ \w|$))",
            "int $1, $3 in $2");
    const bool are_numbers =
        std::ranges::all_of(fields, [](const std::string& field) { return field.starts_with("int "); });
    return are_numbers ? replaced(text, ", int ", ", ") : text;
}

class SpecWriter {
public:
    SpecWriter(const Layout& layout, const Sorted& sorted, bool is_directed)
        : layout_(layout), sorted_(sorted), is_directed_(is_directed) {}

    SpecLines write() {
        const std::size_t header = layout_.cases ? layout_.first_of_case : layout_.lines.size();
        const bool is_plain = header == 1 && layout_.cases == Term::of_field(0) &&
                              layout_.fields_on(0).size() == 1 && sorted_.traits[0].choices.empty() &&
                              conditions_at(0, Place::after).empty();
        SpecLines lines = is_plain ? SpecLines{} : write_lines(0, header);
        if (!layout_.cases) return lines;
        const std::string head =
            is_plain ? fmt::format("cases {} in {}", sorted_.traits[0].label, writer_.range_text(0))
                     : "repeat " + writer_.term_text(*layout_.cases);
        std::ranges::copy(block_of(head, write_lines(header, layout_.lines.size())),
                          std::back_inserter(lines));
        for (const Term& condition : sorted_.conditions)
            if (place_of(condition) == Place::after_cases &&
                std::ranges::count(lines, "require " + writer_.term_text(condition)) == 0)
                lines.push_back("require " + writer_.term_text(condition));
        return lines;
    }

private:
    enum class Place : std::uint8_t { within, after, after_cases };  // of a condition, to its last line

    Place place_of(const Term& condition) const {
        const std::size_t line = layout_.fields[condition.fields().back()].line;
        Place place = Place::after;
        condition.each(
            [&](const Term& term) {
                if (term.kind == Term::Kind::field && (term.parts.empty() || term.text == "letter") &&
                    layout_.has_many(term.field) && layout_.fields[term.field].line == line)
                    place = Place::within;
                if (!term.is_call("total") && !term.is_call("sum")) return;
                insist(!term.fields().empty());
                const FieldId last = term.fields().back();
                if (layout_.is_in_case(last) && (term.is_call("total") || !layout_.has_many(last)))
                    place = Place::after_cases;
            },
            true);
        return place;
    }

    std::vector<Term> conditions_at(std::size_t line, Place place, const std::string& kind = "") const {
        std::vector<Term> found;
        for (const Term& condition : sorted_.conditions) {
            const Field& last = layout_.fields[condition.fields().back()];
            if (last.line == line && place_of(condition) == place &&
                (place != Place::within || last.kind == kind))
                found.push_back(condition);
        }
        return found;
    }

    SpecLines body_of(std::size_t line, const std::string& kind) {
        std::vector<Term> conditions = conditions_at(line, Place::within, kind);
        std::vector<std::string> fields;
        if (!kind.empty()) fields.push_back(inference::spec_quoted(kind));
        for (const FieldId id : layout_.fields_on(line))
            if (layout_.fields[id].kind == kind) fields.push_back(writer_.field_text(id, conditions));
        SpecLines lines{line_of(fields)};
        for (const Term& condition : conditions)
            lines.push_back("require " +
                            writer_.term_text(condition, &layout_.fields[condition.fields().back()]));
        for (const FieldId id : layout_.fields_on(line))
            if (writer_.are_distinct_words(id) && !layout_.fields[id].is_array())
                lines.push_back("distinct " + sorted_.traits[id].label);
        for (const std::vector<FieldId>& ids : sorted_.together) {
            std::vector<std::string> labels;
            for (const FieldId id : ids) labels.push_back(sorted_.traits[id].label);
            if (layout_.fields[ids[0]].line == line) lines.push_back("distinct " + joined(labels, ", "));
        }
        return lines;
    }

    std::string new_name(const std::string& letter) {
        std::string name = letter;
        while (std::ranges::count(sorted_.traits, name, &Traits::label) > 0 ||
               !own_names_.insert(name).second)
            name += letter;
        return name;
    }

    std::string figure_text(std::size_t line) {
        const std::vector<FieldId> ids = layout_.fields_on(line);
        std::set<std::string> words = sorted_.traits[ids[0]].graph;
        insist(ids.size() == 2 && writer_.range_text(ids[0]) == writer_.range_text(ids[1]) &&
               conditions_at(line, Place::within).empty());
        for (const FieldId id : ids)
            insist(writer_.properties_text(id).empty() && layout_.fields[id].type != Type::real);
        words.erase("counterclockwise");
        const char* form = words.erase("polygon") > 0 ? "polygon" : "points";
        std::string figure =
            fmt::format("{} {}[{}] in {}", form, new_name("p"),
                        writer_.term_text(*layout_.lines[line].repeats), writer_.range_text(ids[0]));
        for (const std::string& word : words) figure += " " + word;
        return figure;
    }

    // The conditions on the edges of a line, as words of a graph.
    void add_edge_rules(std::size_t line, std::set<std::string>& words) const {
        const std::vector<FieldId> ids = layout_.fields_on(line);
        for (const Term& condition : conditions_at(line, Place::within)) {
            insist(condition.text == "!=" && condition.fields() == std::vector{ids[0], ids[1]});
            words.insert("loopless");
        }
        for (const std::vector<FieldId>& together : sorted_.together)
            if (layout_.fields[together[0]].line == line) words.insert("simple");
    }

    SpecLines edge_lines(std::size_t line) {
        const std::vector<FieldId> ids = layout_.fields_on(line);
        const Term& count = *layout_.lines[line].repeats;
        const Term first = Term::of_field(ids[0]);
        const Traits& second = sorted_.traits[ids[1]];
        std::set<std::string> words = sorted_.traits[ids[0]].graph;
        const bool from_zero = writer_.starts_at_zero(ids[0]);
        insist(!is_directed_ || !words.contains("reachable"));  // no spec says "strongly connected"
        if (words.erase("reachable") > 0) words.insert("connected");
        const bool reaches_last = words.erase("reaching") > 0;
        const bool is_tree = words.contains("tree") ||
                             (words.contains("connected") && count.plus(1).kind == Term::Kind::field &&
                              writer_.has_labels_of(ids[1], count.plus(1)));
        insist(is_tree || second.highs.size() == 1);
        const Term vertices = is_tree ? count.plus(1) : second.highs[0].plus(from_zero ? 1 : 0);
        const bool is_ordered =
            second.lows == std::vector{first.plus(1)} || second.lows == std::vector{first};
        insist(vertices.kind == Term::Kind::field && writer_.has_labels_of(ids[1], vertices) &&
               (is_ordered || second.lows == sorted_.traits[ids[0]].lows));
        insist((is_ordered || writer_.has_labels_of(ids[0], vertices)) &&
               writer_.properties_text(ids[0]).empty() && writer_.properties_text(ids[1]).empty());
        add_edge_rules(line, words);
        if (second.lows == std::vector{first.plus(1)}) words.insert("loopless");
        const bool is_one_a_pair = words.erase("single") > 0;
        if (is_one_a_pair) words.insert("simple");
        if (is_directed_ && (!is_one_a_pair || words.contains("acyclic"))) words.insert("directed");
        if (words.contains("simple")) words.erase("loopless");
        if (is_tree) words.clear();
        if (is_ordered) words.insert("ordered");
        if (from_zero) words.insert("from 0");

        const std::string name = new_name("e");
        std::vector<std::string> fields{
            is_tree ? fmt::format("tree {} on {}", name, writer_.term_text(vertices))
                    : fmt::format("graph {}[{}] on {}", name, writer_.term_text(count),
                                  writer_.term_text(vertices))};
        for (const std::string& word : words) fields[0] += " " + word;
        for (std::size_t at = 2; at < ids.size(); ++at) fields.push_back(writer_.declaration(ids[at], ""));
        if (!reaches_last) return {line_of(fields)};
        return {line_of(fields),
                fmt::format("require reaches({}, 1, {})", name, writer_.term_text(vertices))};
    }

    // A grid or a matrix, where the rows have no rules of their own.
    SpecLines table_lines(std::size_t line) {
        const std::vector<FieldId> ids = layout_.fields_on(line);
        if (ids.size() != 1 || !conditions_at(line, Place::within).empty()) return {};
        const Field& field = layout_.fields[ids[0]];
        const Traits& traits = sorted_.traits[ids[0]];
        const std::string rows = "[" + writer_.term_text(*layout_.lines[line].repeats) + "]";
        const bool is_whole =
            traits.properties.empty() || (field.is_array() && traits.properties.contains("distinct")) ||
            traits.properties.contains("symmetric") || traits.properties.contains("zero-diagonal");
        if (!is_whole || traits.is_permutation || field.is_array() == field.is_word() || field.is_text ||
            !traits.long_pattern.empty())
            return {};
        std::string table;
        if (field.is_array()) {
            table =
                writer_.declaration(ids[0], rows + "[" + writer_.term_text(*field.count, &field) + "]", true);
        } else {
            const std::string width = traits.choices.empty() ? writer_.range_text(ids[0]) : "..";
            if (width.find("..") != std::string::npos || width == "1") return {};
            table = fmt::format("grid {}{}[{}] of {}{}", traits.label, rows, width,
                                writer_.letters_text(ids[0]), writer_.properties_text(ids[0], true));
        }
        if (writer_.uses_counter) return {};
        if (!traits.properties.contains("zero-diagonal")) return {table};
        return {table, fmt::format("repeat {} as i {{ require {}[i][i] == {} }}",
                                   writer_.term_text(*layout_.lines[line].repeats), traits.label,
                                   field.is_word() ? "\"0\"" : "0")};
    }

    SpecLines repeated_lines(std::size_t line) {
        const Line& own = layout_.lines[line];
        const std::vector<FieldId> ids = layout_.fields_on(line);
        writer_.uses_counter = false;
        if (const std::set<std::string> words =
                ids.empty() ? std::set<std::string>{} : sorted_.traits[ids[0]].graph;
            !words.empty())
            return words.contains("polygon") || words.contains("noncollinear") ? SpecLines{figure_text(line)}
                                                                               : edge_lines(line);
        SpecLines table = own.kinds.empty() ? table_lines(line) : SpecLines{};
        if (!table.empty()) return table;
        SpecLines body =
            own.kinds.size() > 1 ? SpecLines{} : body_of(line, own.kinds.empty() ? "" : own.kinds[0]);
        for (std::size_t at = 0; own.kinds.size() > 1 && at < own.kinds.size(); ++at)
            body.push_back(fmt::format("{} {{ {} }}", at == 0 ? "either" : "or    ",
                                       joined(body_of(line, own.kinds[at]), "; ")));
        return block_of("repeat " + writer_.term_text(*own.repeats) + (writer_.uses_counter ? " as i" : ""),
                        body);
    }

    SpecLines write_lines(std::size_t first, std::size_t end) {
        SpecLines lines;
        for (std::size_t line = first; line < end; ++line) {
            if (layout_.lines[line].is_after_blank) lines.emplace_back("blank");
            std::ranges::copy(layout_.lines[line].repeats ? repeated_lines(line) : body_of(line, ""),
                              std::back_inserter(lines));
            for (const Term& condition : conditions_at(line, Place::after))
                lines.push_back("require " + writer_.term_text(condition));
        }
        return lines;
    }

    const Layout& layout_;
    const Sorted& sorted_;
    bool is_directed_;
    FieldWriter writer_{layout_, sorted_};
    std::set<std::string> own_names_;  // of edges and points
};

}  // namespace

std::string write_spec(const Layout& layout, const Sorted& sorted, bool is_directed) {
    return joined(SpecWriter(layout, sorted, is_directed).write(), "\n") + "\n";
}

}  // namespace gauntlet::statement
