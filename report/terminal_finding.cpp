#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "report/excerpt.h"
#include "report/terminal.h"

namespace gauntlet {
namespace {

constexpr std::size_t label_width = 14;

class Block {
public:
    explicit Block(const Style& style) : style_(style) {}

    Frame frame(std::size_t lines) const { return {lines, style_.width - label_width - 2}; }

    void add(std::string_view label, const std::vector<std::string>& lines) {
        for (const std::string& line : lines) {
            const std::string row = style_.dim(fmt::format("  {:<{}}", label, label_width - 2)) + line;
            text_ += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
            label = "";
        }
    }

    // Prose may wrap, since its end matters as much as its start.
    void add_prose(std::string_view label, std::string_view text, std::size_t lines = 8) {
        for (const std::string& line : ends_of(text, {lines, 400}))
            add(std::exchange(label, ""), style_.lines_of(line, label_width));
    }

    const std::string& text() const { return text_; }

private:
    const Style& style_;
    std::string text_;
};

std::string finding_heading(const Finding& finding, const Style& style,
                            const std::vector<std::string>& alike) {
    std::vector<std::string> names = {finding.program};
    names.insert(names.end(), alike.begin(), alike.end());
    if (!finding.answers.empty()) names.clear();
    for (const AnswerGroup& group : finding.answers)
        names.insert(names.end(), group.programs.begin(), group.programs.end());
    std::vector<std::string> facts;
    if (!finding.origin.empty()) facts.push_back(one_line(finding.origin));
    if (finding.tokens_before_shrinking > 0) {
        const std::size_t tokens = token_count(*finding.input);
        facts.push_back(tokens == finding.tokens_before_shrinking
                            ? "values shrunk"
                            : fmt::format("shrunk from {} to {}",
                                          counted(finding.tokens_before_shrinking, "token"),
                                          with_commas(tokens)));
    }
    if (finding.declared) facts.emplace_back("as declared");
    if (finding.flaky) facts.push_back(style.caution("flaky: it does not fail every time"));
    return fmt::format("{}  {}{}{}\n\n", style.verdict(finding.verdict, finding.declared),
                       style.bold(one_line(joined(names, ", "))), facts.empty() ? "" : "  ",
                       joined(facts, "; "));
}

void add_outputs(const Finding& finding, Block& block) {
    const Difference place = finding.difference.value_or(Difference());
    if (finding.expected)
        block.add("expected", around(*finding.expected, place.expected_offset, block.frame(4)));
    if (finding.output) block.add("got", around(*finding.output, place.got_offset, block.frame(4)));
    for (const AnswerGroup& group : finding.answers) {
        block.add("answer of", {one_line(joined(group.programs, ", "))});
        block.add("", around(group.output, group.differs_at, block.frame(4)));
    }
    if (!finding.transcript.empty()) block.add("transcript", ends_of(finding.transcript, block.frame(10)));
}

// Two outputs of one token each need no pointer to where they differ.
bool is_obvious(const Finding& finding) {
    return finding.difference && finding.expected && finding.output && finding.output->size() < 40 &&
           token_count(*finding.expected) == 1 && token_count(*finding.output) == 1 &&
           trimmed(*finding.expected) != trimmed(*finding.output);
}

}  // namespace

std::string finding_text(const Finding& finding, const Style& style, const std::vector<std::string>& alike) {
    Block block(style);
    if (finding.verdict == Verdict::ce) {
        // The first error is the one to mend; the rest often follow from it.
        constexpr std::size_t most_lines = 20;
        std::string text = finding_heading(finding, style, alike);
        for (const std::string& line : head_of(finding.message, {most_lines, 400}))
            text += "  " + line + "\n";
        return text;
    }
    if (finding.input)
        block.add("input", head_of(*finding.input, block.frame(finding.input->size() < 300 ? 12 : 6)));
    add_outputs(finding, block);
    if (!is_obvious(finding)) block.add_prose(finding.difference ? "differs at" : "why", finding.message);
    if (!finding.diagnosis.cause.empty())
        block.add("hint", style.lines_of(one_line(finding.diagnosis.text()), label_width));
    const bool hint_says_it = !finding.diagnosis.file.empty() && finding.verdict != Verdict::wa;
    block.add("stderr", ends_of(finding.errors, block.frame(hint_says_it ? 4 : 7)));
    for (const std::string& remark : finding.remarks) block.add_prose("note", remark);

    std::string text = finding_heading(finding, style, alike) + block.text();
    if (!finding.replay.empty()) {
        text +=
            fmt::format("\n  {}{}\n  {}{}\n", style.dim("saved   "), one_line(display_path(finding.saved)),
                        style.dim("replay  "), command_text(finding.replay, false));
    }
    return text;
}

std::string findings_text(const std::vector<Finding>& findings, bool with_declared, const Style& style) {
    std::string text;
    for (auto first = findings.begin(); first != findings.end();) {
        std::vector<std::string> alike;
        auto next = first + 1;
        for (; next != findings.end() && next->group == first->group; ++next) alike.push_back(next->program);
        if (with_declared || !first->declared) text += finding_text(*first, style, alike) + "\n";
        first = next;
    }
    return text;
}

std::string remarks_text(const std::vector<std::string>& warnings, const std::vector<std::string>& objections,
                         const Style& style) {
    constexpr std::size_t most_objections = 5;
    std::string text;
    for (const std::string& warning : warnings)
        text += style.paragraph(style.caution("warning: "), one_line(warning));
    for (std::size_t at = 0; at < std::min(objections.size(), most_objections); ++at)
        text += style.paragraph(style.bad("not a pass: "), one_line(objections[at]));
    if (objections.size() > most_objections)
        text += fmt::format("… and {} more\n", objections.size() - most_objections);
    return text;
}

}  // namespace gauntlet
