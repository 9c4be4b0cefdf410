// The two formats of `time` that are only a table: CSV and Markdown.
#include <fmt/core.h>

#include "base/text.h"
#include "report/escaping.h"
#include "report/timing.h"

namespace gauntlet {
namespace {

std::string csv_number(bool is_known, double value) {
    return is_known ? fmt::format("{:.3f}", value) : "";
}

}  // namespace

std::string csv_text(const TimingOutcome& outcome) {
    std::string text =
        "program,verdict,runs,cpu_ms,wall_ms,memory_kb,ratio,ratio_low,ratio_high,exponent,growth,worst_"
        "input\n";
    for (const ProgramTiming& program : outcome.programs) {
        const Estimate ratio = program.ratio.value_or(Estimate());
        const bool is_timed = program.runs > 0 && !program.cut_short;
        const bool is_ranked = program.ratio.has_value();
        text += joined({csv_cell(program.program), std::string(name_of(program.verdict)),
                        std::to_string(program.runs), csv_number(is_timed, milliseconds(program.cpu)),
                        csv_number(is_timed, milliseconds(program.wall)),
                        std::to_string(program.memory / kibibyte), csv_number(is_ranked, ratio.value),
                        csv_number(is_ranked, ratio.low), csv_number(is_ranked, ratio.high),
                        program.growth ? csv_number(true, program.growth->exponent) : "",
                        growth_text(program), csv_cell(program.worst_input)},
                       ",") +
                "\n";
    }
    return text;
}

std::string markdown_text(const TimingOutcome& outcome) {
    std::string table =
        "| Program | Verdict | CPU | Of the limit | Memory | Ratio | Growth | Worst input | Runs "
        "|\n|---|---|--:|--:|--:|---|---|---|--:|\n";
    std::vector<std::string> notes = {conclusion_text(outcome)};
    for (const ProgramTiming& program : outcome.programs) {
        const std::vector<std::string> cells = {program.program,
                                                std::string(name_of(program.verdict)),
                                                cpu_text(program),
                                                margin_text(program, outcome.limits),
                                                program.runs > 0 ? format_bytes(program.memory) : "",
                                                ratio_text(program),
                                                growth_text(program),
                                                program.worst_input,
                                                std::to_string(program.runs)};
        for (const std::string& cell : cells) table += "| " + markdown_escaped(one_line(cell)) + " ";
        table += "|\n";
        for (const std::string& note : notes_on(program, outcome))
            notes.push_back(program.program + ": " + note);
    }
    for (const std::string& warning : outcome.warnings) notes.push_back("warning: " + warning);
    for (const std::string& objection : outcome.objections) notes.push_back("not a pass: " + objection);
    table += fmt::format(
        "\nMedians on each program's worst input; ratios to the fastest, with 99% intervals. Limits {} and "
        "{}; seed {}.\n",
        format_duration(outcome.limits.time), format_bytes(outcome.limits.memory), outcome.seed);
    std::erase(notes, "");
    for (const std::string& note : notes)
        table += (&note == notes.data() ? "\n- " : "- ") + markdown_escaped(one_line(note)) + "\n";
    return table;
}

}  // namespace gauntlet
