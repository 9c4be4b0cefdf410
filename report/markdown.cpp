#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/escaping.h"
#include "report/terminal/terminal.h"
#include "report/timing_words.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

// GitHub drops a job summary of more than 1 MiB.
constexpr std::size_t most_findings_shown = 50;
constexpr std::size_t most_table_columns = 8;
constexpr std::size_t nights_listed = 7;

std::string fenced(const std::string& text) {
    std::string fence = "```";
    while (text.find(fence) != std::string::npos) fence += fence;
    return fmt::format("{0}text\n{1}{2}{0}\n\n", fence, text, text.ends_with('\n') ? "" : "\n");
}

std::string row(const std::vector<std::string>& cells) {
    return "| " + joined(cells, " | ") + " |\n";
}

std::string head(const std::vector<std::string>& names) {
    return row(names) + row(std::vector<std::string>(names.size(), "---"));
}

std::string notices_markdown(std::string_view label, const std::vector<Notice>& all) {
    std::string text;
    for (const Notice& notice : all) {
        const bool is_long = notice.text.find('\n') != std::string::npos;
        text += fmt::format("**{}:** {}\n\n{}", label, is_long ? "" : markdown_escaped(notice.text),
                            is_long ? fenced(printable(notice.text)) : "");
    }
    return text;
}

std::string findings(const Outcome& outcome) {
    std::string text;
    std::size_t count = 0;
    for (const auto& [problem, finding] : findings_of(outcome, false)) {
        text += fmt::format("### {} {}{}\n\n", verdict_text(*finding),
                            markdown_escaped(joined(finding->programs(), ", ")),
                            problem->name.empty() ? "" : " in " + markdown_escaped(problem->name));
        if (++count > most_findings_shown) continue;
        const std::vector<std::string> facts = facts_of(*finding);
        if (!facts.empty()) text += markdown_escaped(joined(facts, "; ")) + "\n\n";
        text += fenced(details_text(*finding));
    }
    return text;
}

std::string cell(const Score* score) {
    if (score != nullptr && score->is_failure()) return "**" + score_text(score) + "**";
    const bool has_count = score != nullptr && score->verdict == Verdict::ac && score->compared > 1;
    return score_text(score) + (has_count ? " (" + with_commas(score->compared) + ")" : "");
}

// Too many tests for columns: how many of them ended in which way.
std::string tally(const ProgramResult& program) {
    std::vector<std::string> kinds;
    kinds.reserve(program.scores.size());
    for (const auto& [check, score] : program.scores) kinds.push_back(cell(&score));
    std::vector<std::string> parts;
    for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
        if (!kind->empty() && std::find(kinds.begin(), kind, *kind) == kind)
            parts.push_back(fmt::format("{} {}", std::ranges::count(kinds, *kind), *kind));
    }
    return joined(parts, ", ");
}

std::string verdicts(const ProblemResult& problem) {
    if (problem.programs.empty()) return "";
    const bool has_columns = problem.checks.size() <= most_table_columns;
    std::vector<std::string> names = {"program"};
    if (has_columns) std::ranges::transform(problem.checks, std::back_inserter(names), markdown_escaped);
    if (!has_columns) names.emplace_back("tests");
    names.insert(names.end(), {"slowest", "memory"});
    std::string text = problem.name.empty() ? "" : "### " + markdown_escaped(problem.name) + "\n\n";
    text += head(names);
    for (const ProgramResult& program : problem.programs) {
        std::vector<std::string> cells = {markdown_escaped(program.name)};
        if (!has_columns) cells.push_back(problem.is_in_doubt(program) ? "-" : tally(program));
        for (std::size_t at = 0; has_columns && at < problem.checks.size(); ++at)
            cells.push_back(problem.is_in_doubt(program) ? "-" : cell(program.score(problem.checks[at])));
        cells.push_back(program.slowest() > Seconds(0) ? format_duration(program.slowest()) : "");
        cells.push_back(program.memory > 0 ? format_bytes(program.memory) : "");
        text += row(cells);
    }
    return text + "\n";
}

std::string speeds(const Outcome& outcome) {
    std::string rows;
    for (const ProblemResult& problem : outcome.problems) {
        for (const ProgramResult& program : problem.programs) {
            if (program.speed.is_measured())
                rows += row({markdown_escaped(problem.name), markdown_escaped(program.name),
                             format_duration(program.speed.cpu), markdown_escaped(growth_text(program.speed)),
                             markdown_escaped(program.speed.comparison)});
        }
    }
    return rows.empty() ? ""
                        : "## Times\n\n" + head({"problem", "program", "CPU time", "growth", "compared"}) +
                              rows + "\n";
}

std::string trend(const Outcome& outcome) {
    if (outcome.trend.empty()) return "";
    std::string text = "## Trend\n\n" + head({"night", "result", "findings", "inputs"});
    for (std::size_t back = 1; back <= std::min(nights_listed, outcome.trend.size()); ++back) {
        const NightSummary& night = outcome.trend[outcome.trend.size() - back];
        text += row({date_text(night.started), std::string(status_name(night.status)),
                     with_commas(night.failures), with_commas(night.cases)});
    }
    return text + "\n";
}

// `time` writes only its table, to be pasted into other text.
std::string timing_markdown(const Outcome& outcome) {
    const ProblemResult& result = outcome.problem();
    std::string table =
        "| Program | Verdict | CPU | Of the limit | Memory | Ratio | Growth | Worst input | Runs "
        "|\n|---|---|--:|--:|--:|---|---|---|--:|\n";
    std::vector<std::string> notes = {conclusion_text(result)};
    for (const ProgramResult& program : result.programs) {
        const Speed& speed = program.speed;
        for (const std::string& cell :
             {program.name, timed_verdict_text(result, program), cpu_text(speed),
              margin_text(program, result.limits), speed.runs > 0 ? format_bytes(program.memory) : "",
              ratio_text(speed), growth_text(speed), speed.worst_input, std::to_string(speed.runs)})
            table += "| " + markdown_escaped(one_line(cell)) + " ";
        table += "|\n";
        for (const std::string& note : notes_on(speed, result)) notes.push_back(program.name + ": " + note);
    }
    for (const Notice& warning : warnings_of(outcome)) notes.push_back("warning: " + warning.text);
    for (const Notice& objection : objections_of(outcome)) notes.push_back("not a pass: " + objection.text);
    table += fmt::format(
        "\nMedians on each program's worst input; ratios to the fastest, with 99% intervals; {}; seed {}.\n",
        limits_text(result), *outcome.seed);
    std::erase(notes, "");
    for (const std::string& note : notes)
        table += (&note == notes.data() ? "\n- " : "- ") + markdown_escaped(one_line(note)) + "\n";
    return table;
}

}  // namespace

std::string markdown_text(const Outcome& outcome) {
    if (outcome.command == Outcome::Command::time) return timing_markdown(outcome);
    std::string text =
        fmt::format("# gauntlet {}: {}\n\n{}; {}\n\n", name_of(outcome.command), lowered(headline(outcome)),
                    date_text(outcome.started), markdown_escaped(joined(facts_of(outcome), "; ")));
    if (outcome.status() != Status::passed)
        text +=
            "## What failed\n\n" + notices_markdown("Not a pass", objections_of(outcome)) + findings(outcome);
    text += "## Verdicts\n\n";
    for (const ProblemResult& problem : outcome.problems) text += verdicts(problem);
    text += speeds(outcome) + trend(outcome) + notices_markdown("Warning", warnings_of(outcome));
    text.pop_back();
    return text;
}

}  // namespace gauntlet
