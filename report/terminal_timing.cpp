#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/plot.h"
#include "report/terminal.h"
#include "report/timing.h"

namespace gauntlet {
namespace {

constexpr std::size_t longest_timed_name = 28;

std::string name_cell(const std::string& name) {
    return one_line(name_tail(name, longest_timed_name));
}

std::string standing_cell(const ProgramTiming& program, std::size_t ranked, const Style& style) {
    if (program.verdict != Verdict::ac) return style.verdict(program.verdict, program.declared);
    if (program.bounded) return style.dim("within its bounds");
    if (!program.ratio) return style.dim("not ranked");
    return ranked > 1 ? ratio_text(program) : "";
}

std::string ranking(const TimingOutcome& outcome, const Style& style) {
    const std::size_t ranked = std::ranges::count_if(
        outcome.programs, [](const ProgramTiming& program) { return program.ratio.has_value(); });
    Table table("lrrrrll");
    table.add_heading(
        {"program", "CPU", "wall", "of limit", "memory", ranked > 1 ? "ratio" : "", "worst input"}, style);
    for (const ProgramTiming& program : outcome.programs) {
        const bool is_timed = program.runs > 0;
        table.add({name_cell(program.program), style.bold(cpu_text(program)),
                   is_timed && !program.cut_short ? format_duration(program.wall) : "",
                   margin_text(program, outcome.limits), is_timed ? format_bytes(program.memory) : "",
                   standing_cell(program, ranked, style),
                   is_timed ? name_cell(program.worst_input) + style.dim(", " + counted(program.runs, "run"))
                            : ""});
    }
    table.fit(style, {2, 4, 6});
    const std::string conclusion = conclusion_text(outcome);
    return table.text() + (conclusion.empty() ? "" : "\n" + style.bold(one_line(conclusion)) + "\n");
}

std::string growth_cell(const ProgramTiming& program, const Style& style) {
    if (!program.growth) return "";
    if (program.growth->flat) return style.dim("none to be seen");
    return growth_text(program) + style.dim(fmt::format(" (exponent {:.2f})", program.growth->exponent));
}

std::vector<std::string> share_cells(const ProgramTiming& program) {
    if (!program.shares || program.cut_short || program.cpu <= Seconds(0)) return {};
    const Shares& shares = *program.shares;
    const auto percent = [&](std::string_view sign, Seconds part) {
        return fmt::format("{}{:.0f}%", sign, std::abs(100 * part / program.cpu));
    };
    return {percent("", shares.start_up), percent(shares.at_least ? "≥ " : "", shares.reading),
            percent("", shares.writing),
            percent(shares.at_least ? "≤ " : "",
                    program.cpu - shares.start_up - shares.reading - shares.writing)};
}

std::string explanation(const TimingOutcome& outcome, const Style& style) {
    const auto& programs = outcome.programs;
    const bool has_growth = std::ranges::any_of(
        programs, [](const ProgramTiming& program) { return program.growth.has_value(); });
    const bool has_shares = std::ranges::any_of(
        programs, [](const ProgramTiming& program) { return !share_cells(program).empty(); });
    std::vector<std::string> heading = {"program",
                                        has_growth ? "growth in " + one_line(outcome.size_name) : ""};
    if (has_shares) heading.insert(heading.end(), {"start-up", "reading", "writing", "the rest"});
    Table table("llrrrr");
    table.add_heading(heading, style);
    std::string notes;
    for (const ProgramTiming& program : programs) {
        std::vector<std::string> cells = share_cells(program);
        cells.insert(cells.begin(), {name_cell(program.program), growth_cell(program, style)});
        if (cells.size() > 2 || program.growth) table.add(cells);
        for (const std::string& note : notes_on(program, outcome))
            notes += style.paragraph(name_cell(program.program) + ": ", one_line(note));
    }
    table.fit(style, {5, 2});
    return (has_growth || has_shares ? "\n" + table.text() : "") + (notes.empty() ? "" : "\n" + notes);
}

std::string footer(const std::string& work, const Limits& limits, std::uint64_t seed, Standing standing,
                   const Style& style) {
    return "\n" +
           style.aside(fmt::format("{}; limits {} and {}; seed {}", work, format_duration(limits.time),
                                   format_bytes(limits.memory), seed)) +
           (standing == Standing::interrupted ? "interrupted\n" : "");
}

std::string hack_text(const ProgramHack& program, const Limits& limits, const Style& style) {
    if (program.inputs == 0) return "";
    const std::string over = program.cut_short ? "over " : "";
    Table table("ll");
    if (program.usual > Seconds(0)) table.add({style.dim("random"), format_duration(program.usual)});
    std::string slowest = over + format_duration(program.slowest);
    if (program.usual > Seconds(0) && program.slowest > program.usual)
        slowest += fmt::format(", {}{:.1f} times as long", over, program.slowest / program.usual);
    if (program.verdict == Verdict::ac)
        slowest += fmt::format("; {:.0f}% of the limit", 100 * program.slowest / limits.time);
    if (program.verdict == Verdict::ac || program.verdict == Verdict::tle)
        table.add({style.dim("slowest"), style.bold(slowest)});
    table.add({style.dim("input"), one_line(program.recipe)});
    if (program.verdict == Verdict::ac && !program.saved.empty())
        table.add({style.dim("saved"), one_line(display_path(program.saved))});
    const std::string verdict = program.verdict == Verdict::ac ? style.good("broke no limit")
                                                               : "gets " + style.verdict(program.verdict);
    return fmt::format("{} {} after {}\n{}", style.bold(one_line(program.program)), verdict,
                       counted(program.inputs, "input"), table.text("  "));
}

}  // namespace

std::string terminal_text(const TimingOutcome& outcome, const Style& style) {
    const std::string plot = terminal_text(plot_of(outcome), style);
    const bool has_times = std::ranges::any_of(outcome.programs, &ProgramTiming::runs);
    const std::string work = fmt::format("{}{} in {}", has_times ? "medians and 99% intervals; " : "",
                                         counted(outcome.inputs, "input"), format_duration(outcome.time));
    // The plot comes first, since it may best scroll away.
    return (plot.empty() ? "" : plot + "\n") + findings_text(outcome.findings, false, style) +
           (has_times ? ranking(outcome, style) + explanation(outcome, style) : "nothing was timed\n") +
           footer(work, outcome.limits, outcome.seed, outcome.standing, style) +
           remarks_text(outcome.warnings, outcome.objections, style);
}

std::string terminal_text(const HackOutcome& outcome, const Style& style) {
    std::string text = findings_text(outcome.findings, true, style);
    for (const ProgramHack& program : outcome.programs) text += hack_text(program, outcome.limits, style);
    return text +
           footer("searched for " + format_duration(outcome.time), outcome.limits, outcome.seed,
                  outcome.standing, style) +
           remarks_text(outcome.warnings, outcome.objections, style);
}

}  // namespace gauntlet
