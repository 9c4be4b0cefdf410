#include <algorithm>
#include <cstdint>

#include "base/text.h"
#include "generators/statement/page.h"
#include "generators/statement/regex.h"

namespace gauntlet::statement {
namespace {

enum class Part : std::uint8_t {
    legend,
    constraints,
    input,
    output,
    interaction,
    examples,
    sample_input,
    sample_output,
    sample_table,  // both side by side, as Kattis shows them
    notes,
    ignored,
};

struct Heading {
    std::string_view pattern;
    Part part;
};

// clang-format off
constexpr Heading headings[] = {
    {R"(^(?:problem )?(?:statement|description)$)", Part::legend},
    {R"(^(?:input )?(?:constraints?|limits|restrictions)$)", Part::constraints},
    {R"(^inputs?(?: format| specification| data| and output)?$)", Part::input},
    {R"(^outputs?(?: format| specification| data)?$)", Part::output},
    {R"(^interaction(?: protocol)?$)", Part::interaction},
    {R"(^(?:examples?|samples?)(?: #?\d+)?$)", Part::examples},
    {R"(^sample input ?\d*\s+sample output ?\d*$)", Part::sample_table},
    {R"(^(?:(?:sample|example) input ?#?\d*|input ?#?\d+)$)", Part::sample_input},
    {R"(^(?:(?:sample|example) output ?#?\d*|output ?#?\d+|output for (?:the )?sample input ?\d*)$)", Part::sample_output},
    {R"(^(?:notes?|hints?|(?:sample )?explanations?(?: of .*)?)$)", Part::notes},
    {R"(^(?:scoring|subtasks?|partial scores?|hacks?(?: format)?|codeforces \(c\) copyright.*)$)", Part::ignored},
};

// The head of a Codeforces page looks like two more headings.
constexpr Rewrite file_names[] = {
    {R"(^(?:input|output):?\s*(?:standard (?:input|output)|stdin|stdout) *$)", ""},
    {R"(^(input|output):?\s*(\w+\.(?:txt|in|out)) *$)", "$1 file: $2"},
};

constexpr std::string_view prose_line = R"((?-i)^(?:Explanation\b|(?=.*\b[a-z]{2,} )(?:.*[a-z].*[.:,] *$|(?:\S+ +){5})|[A-Z][a-z]+,? (?:[a-z]+,? )*$))";
// clang-format on

using TextLines = std::vector<std::string_view>;

struct Section {
    Part part = Part::legend;
    TextLines lines;
};

std::optional<Part> heading_of(std::string_view line) {
    if (line.size() > 80) return std::nullopt;
    const std::string bare = rewritten(line, R"(^[\s#*_]+|(?:[\s#*_:]|copy)+$)", "");
    for (const Heading& heading : headings)
        if (has(bare, heading.pattern)) return heading.part;
    return std::nullopt;
}

std::vector<Section> cut_at_headings(std::string_view text) {
    std::vector<Section> sections(1);
    bool is_fenced = false;
    bool has_output = false;
    bool has_examples = false;
    for (const std::string_view line : split_lines(text)) {
        is_fenced = is_fenced != (line == "```");
        std::optional<Part> part = is_fenced ? std::nullopt : heading_of(line);
        if (!part) {
            sections.back().lines.push_back(line);
            continue;
        }
        if (part == Part::input && (has_output || has_examples)) part = Part::sample_input;
        if (part == Part::output && sections.back().part == Part::sample_input) part = Part::sample_output;
        // An example or a note within the legend does not end it.
        const bool is_early = std::ranges::count(sections, Part::input, &Section::part) == 0;
        if (is_early && (part == Part::examples || part == Part::notes)) part = Part::legend;
        has_output = has_output || part == Part::output;
        has_examples = has_examples || part == Part::examples;
        sections.push_back({*part, {}});
    }
    return sections;
}

std::string text_of_lines(const TextLines& lines) {
    std::string text;
    for (const std::string_view line : lines) text.append(line).append("\n");
    return text;
}

std::string tidy_sample(std::string_view text) {
    std::string lines = rewritten(replaced(std::string(text), "\u00a0", " "),
                                  R"(\A(?:\s*(?-i:Copy|-{4,}(?=\n\n))$)?(?:[ \t]*\n)*|[ \t]+$)", "");
    while (lines.ends_with('\n')) lines.pop_back();
    return lines + "\n";
}

// Without fences, only its looks tell an explanation from the answer above it.
std::string without_explanation(const std::string& text) {
    const std::string body = rewritten(text, R"(\A(?:\s*(?-i:Copy)$)?\s*)", "");
    const TextLines lines = split_lines(body);
    const bool is_wordy = !lines.empty() && has(lines[0], prose_line);
    TextLines kept;
    for (const std::string_view line : lines) {
        if (!kept.empty() && (is_wordy ? trimmed(line).empty() : has(line, prose_line))) break;
        kept.push_back(line);
    }
    return text_of_lines(kept);
}

// Some pages list all inputs before all answers, and tables put both headings before both texts.
void read_samples(const std::vector<Section>& sections, Page& page) {
    std::vector<std::string> inputs;
    std::vector<std::string> answers;
    bool lacks_input = false;
    for (const Section& section : sections) {
        const std::string text = text_of_lines(section.lines);
        std::vector<std::string> blocks;
        for (const Match& block : search_all(text, R"((?s)^```\n(.*?)^```$)")) blocks.push_back(block[1]);
        if (section.part == Part::sample_input) {
            lacks_input = trimmed(text).empty();
            if (!lacks_input) inputs.push_back(blocks.empty() ? text : blocks[0]);
        } else if (section.part == Part::sample_table ||
                   (section.part == Part::sample_output && lacks_input)) {
            if (blocks.empty()) blocks = split_at(trimmed(text), R"(\n[ \t]*\n)");
            if (blocks.size() < 2) continue;
            inputs.push_back(blocks[0]);
            answers.push_back(without_explanation(blocks[1]));
        } else if (section.part == Part::sample_output) {
            answers.push_back(blocks.empty() ? without_explanation(text) : blocks[0]);
        } else if (section.part == Part::examples && blocks.size() == 2) {
            inputs.push_back(blocks[0]);
            answers.push_back(blocks[1]);
        }
    }
    for (std::size_t at = 0; at < inputs.size(); ++at) {
        page.samples.push_back({tidy_sample(inputs[at]), std::nullopt});
        if (answers.size() == inputs.size()) page.samples.back().answer = tidy_sample(answers[at]);
    }
}

}  // namespace

Page sections_of(std::string_view text) {
    const std::string whole = rewritten(std::string(text), file_names);
    const std::vector<Section> sections = cut_at_headings(whole);
    Page page;
    for (const Section& section : sections) {
        const std::string body = text_of_lines(section.lines) + "\n";
        if (section.part == Part::legend) page.legend += body;
        if (section.part == Part::constraints) page.constraints += body;
        if (section.part == Part::input) page.input += body;
        if (section.part == Part::output) page.output += body;
        if (section.part == Part::notes) page.notes += body;
        page.has_interaction = page.has_interaction || section.part == Part::interaction;
    }
    read_samples(sections, page);
    return page;
}

}  // namespace gauntlet::statement
