#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "report/terminal.h"

namespace gauntlet {
namespace {

std::string number_text(std::int64_t number) {
    const std::string digits = std::to_string(number);
    const std::size_t zeros = digits.size() - 1 - digits.find_last_not_of('0');
    return number != 0 && zeros >= 5 ? fmt::format("{}e{}", digits.substr(0, digits.size() - zeros), zeros)
                                     : digits;
}

std::string range_text(const FieldRange& range) {
    return fmt::format("{} {}..{}", range.name, number_text(range.low), number_text(range.high));
}

std::string programs_text(const StressOutcome& outcome, const Style& style) {
    Table table("lrll");
    table.add_heading({"program", "compared", "verdict"}, style);
    for (const ProgramOutcome& program : outcome.programs) {
        const bool is_declared = program.expect.allowed.contains(program.verdict);
        const auto finding = std::ranges::find(outcome.findings, program.program, &Finding::program);
        std::string note = program.is_reference ? "reference" : "";
        if (!program.expect.sound()) note = is_declared ? "as declared" : "declares " + program.expect.text();
        if (is_declared && finding != outcome.findings.end() && !finding->saved.empty())
            note += fmt::format(", on {}: {}", counted(token_count(*finding->input), "token"),
                                one_line(display_path(finding->saved)));

        table.add({one_line(program.program), with_commas(program.compared),
                   program.is_undecided ? "-" : style.verdict(program.verdict, is_declared),
                   style.dim(note)});
    }
    return table.text() + "\n";
}

std::string coverage_text(const StressOutcome& outcome, const Style& style) {
    std::vector<std::string> compared;
    std::vector<std::string> only_run;
    std::vector<std::string> unreached;
    for (const FieldCoverage& field : outcome.fields) {
        const FieldRange& bounds = field.bounds;
        if (field.compared) compared.push_back(range_text(*field.compared));
        if (field.run && (!field.compared || field.run->high > field.compared->high))
            only_run.push_back(fmt::format("{} up to {}", bounds.name, number_text(field.run->high)));
        if (!field.run || field.run->low > bounds.low)
            unreached.push_back(fmt::format("{} = {}", bounds.name, number_text(bounds.low)));
        if (!field.run || field.run->high < bounds.high)
            unreached.push_back(fmt::format("{} = {}", bounds.name, number_text(bounds.high)));
    }
    Table table("ll");
    const auto add = [&](std::string_view label, const std::string& text) {
        if (text.empty()) return;
        for (const std::string& line : style.lines_of(one_line(text), sizeof "  never reached "))
            table.add({style.dim(std::exchange(label, "")), line});
    };
    const Coverage& coverage = outcome.coverage;
    add("compared", outcome.fields.empty() ? "inputs of up to " + format_bytes(coverage.longest_compared)
                                           : joined(compared, ", "));
    add("exhaustive", outcome.every_input_within);
    if (!outcome.slow_references.empty())
        add("too slow",
            joined(outcome.slow_references, ", ") + " ran out of time or memory on larger inputs");
    if (coverage.uncompared > 0) {
        add("only run", fmt::format("{} for crashes and timeouts{}{}", counted(coverage.uncompared, "input"),
                                    only_run.empty() ? "" : ", with ", joined(only_run, ", ")));
    }
    add("never reached", joined(unreached, ", "));
    return table.text("  ");
}

std::string summary_text(const StressOutcome& outcome, const Style& style) {
    const Coverage& coverage = outcome.coverage;
    std::string counts = counted(coverage.complete, "case");
    if (coverage.partial > 0)
        counts += fmt::format(", {} more beyond some program's bounds", with_commas(coverage.partial));
    if (outcome.stored_compared > 0) counts += ", " + counted(outcome.stored_compared, "stored input");
    counts += fmt::format(" in {}; seed {}\n", format_duration(outcome.time), outcome.seed);
    if (outcome.standing == Standing::passed) {
        const bool any_passed =
            std::ranges::count(outcome.programs, Verdict::ac, &ProgramOutcome::verdict) > 0;
        return style.good("OK") + "  " + counts + (any_passed ? coverage_text(outcome, style) : "");
    }
    return outcome.standing == Standing::interrupted ? "interrupted after " + counts
                                                     : style.dim(fmt::format("seed {}", outcome.seed)) + "\n";
}

}  // namespace

std::string terminal_text(const StressOutcome& outcome, const Style& style) {
    const bool is_single = outcome.programs.size() == 1;
    std::string text = findings_text(outcome.findings, is_single, style);
    if (!is_single) text += programs_text(outcome, style);
    text += summary_text(outcome, style);
    for (const Finding& suspicion : outcome.suspicions) {
        text += fmt::format("{}{} has undefined behaviour, though no answer was wrong:\n{}",
                            style.caution("warning: "), one_line(suspicion.program),
                            style.paragraph("  ", one_line(suspicion.diagnosis.text())));
        if (!suspicion.replay.empty())
            text += fmt::format("  {}{}\n", style.dim("replay  "), command_text(suspicion.replay, false));
    }
    return text + remarks_text(outcome.warnings, outcome.objections, style);
}

}  // namespace gauntlet
