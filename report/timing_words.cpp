// The wording that the formats of `time` share, and the two that are only a table: CSV and Markdown.
#include <fmt/core.h>

#include <cmath>

#include "base/text.h"
#include "report/plot_scale.h"
#include "report/timing.h"

namespace gauntlet {
namespace {

std::string factor(double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

double two_digits(std::uint64_t number) {
    std::uint64_t unit = 1;
    while (number / unit >= 100) unit *= 10;
    return static_cast<double>(number - number % unit);
}

std::string roughly(Seconds time) {
    constexpr double year = 365.25 * 24 * 3600;
    if (time.count() > 1000 * year) return "over 1,000 years";
    return "about " + (time.count() > 2 * year ? fmt::format("{:.0f} years", time.count() / year)
                                               : format_duration(time));
}

// A spreadsheet would run a cell that starts like a formula.
std::string csv_cell(std::string_view text) {
    const std::string safe = (text.find_first_of("=+-@") == 0 ? "'" : "") + one_line(text);
    return safe.find_first_of(",\"") == std::string::npos ? safe : '"' + replaced(safe, "\"", "\"\"") + '"';
}

std::string csv_number(bool is_known, double value) {
    return is_known ? fmt::format("{:.3f}", value) : "";
}

std::string markdown_cell(std::string_view text) {
    std::string safe;
    for (const char c : one_line(text)) {
        if (std::string_view("\\`*_[]<>|&~#$!@").find(c) != std::string_view::npos) safe += '\\';
        safe += c;
    }
    return safe;
}

}  // namespace

std::string interval_text(const Estimate& ratio) {
    return fmt::format("{}× ({} to {})", factor(ratio.value), factor(ratio.low), factor(ratio.high));
}

std::string cpu_text(const ProgramTiming& program) {
    if (program.runs == 0) return "";
    const bool needs_a_digit = program.cpu > Seconds(0.00995) && program.cpu < Seconds(0.09995);
    return (program.cut_short ? "> " : "") + (needs_a_digit
                                                  ? fmt::format("{:.1f} ms", milliseconds(program.cpu))
                                                  : format_duration(program.cpu));
}

std::string margin_text(const ProgramTiming& program, const Limits& limits) {
    if (program.runs == 0 || program.verdict != Verdict::ac) return "";
    const double percent = 100 * program.cpu / limits.time;
    return percent < 1 ? "< 1%" : fmt::format("{:.0f}%", percent);
}

std::string ratio_text(const ProgramTiming& program) {
    if (!program.ratio) return "";
    return program.ratio->high == 1 ? "fastest" : interval_text(*program.ratio);
}

std::string growth_text(const ProgramTiming& program) {
    if (!program.growth) return "";
    return program.growth->name +
           (program.growth->alternative.empty() ? "" : " or " + program.growth->alternative);
}

std::string baseline_text(const ProgramTiming& program) {
    return program.baseline ? replaced(interval_text(program.baseline->ratio), "×", "× its baseline") : "";
}

std::string prediction_text(const ProgramTiming& program, const TimingOutcome& outcome) {
    if (!program.growth || !program.growth->prediction) return "";
    const Prediction& prediction = *program.growth->prediction;
    return fmt::format("{} at {} = {}; passes up to {} ≈ {}", roughly(prediction.time), outcome.size_name,
                       size_label(static_cast<double>(outcome.full_size)), outcome.size_name,
                       size_label(two_digits(prediction.passes_up_to)));
}

std::string conclusion_text(const TimingOutcome& outcome) {
    if (outcome.programs.size() < 2 || !outcome.programs[1].ratio) return "";
    std::vector<std::string> level;
    for (const ProgramTiming& program : outcome.programs) {
        if (program.ratio && !program.clearly_slower) level.push_back(program.program);
    }
    const std::string last = level.back();
    level.pop_back();
    if (!level.empty())
        return fmt::format("no clear difference between {} and {}", joined(level, ", "), last);
    return fmt::format("{} is the fastest; {} takes {} times as long", last, outcome.programs[1].program,
                       factor(outcome.programs[1].ratio->value));
}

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
        for (const std::string& cell : cells) table += "| " + markdown_cell(cell) + " ";
        table += "|\n";
        std::vector<std::string> own = program.shares ? program.shares->cures : std::vector<std::string>();
        own.insert(own.begin(), {prediction_text(program, outcome), baseline_text(program)});
        for (const std::string& note : own)
            notes.push_back(note.empty() ? "" : program.program + ": " + note);
    }
    for (const std::string& warning : outcome.warnings) notes.push_back("warning: " + warning);
    for (const std::string& objection : outcome.objections) notes.push_back("not a pass: " + objection);
    table += fmt::format(
        "\nMedians on each program's worst input; ratios to the fastest, with 99% intervals. Limits {} and "
        "{}; seed {}.\n",
        format_duration(outcome.limits.time), format_bytes(outcome.limits.memory), outcome.seed);
    std::erase(notes, "");
    for (const std::string& note : notes)
        table += (&note == notes.data() ? "\n- " : "- ") + markdown_cell(note) + "\n";
    return table;
}

}  // namespace gauntlet
