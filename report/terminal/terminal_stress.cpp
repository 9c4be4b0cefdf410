#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "report/terminal/terminal.h"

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

std::string programs_text(const ProblemResult& result, const Style& style) {
    Table table("lrll");
    table.add_heading({"program", "compared", "verdict"}, style);
    for (const ProgramResult& program : result.programs) {
        const Score score = result.overall(program);
        const auto finding = std::ranges::find(result.findings, program.name, &Finding::program);
        std::string note = score.declared ? "as expected" : role_text(program);
        if (score.declared && finding != result.findings.end() && !finding->saved.empty())
            note +=
                fmt::format(", on {}: {}", counted(finding->tokens, "token"), display_path(finding->saved));
        table.add({one_line(program.name), with_commas(score.compared),
                   result.is_undecided(program) ? "-" : style.verdict(score.verdict, score.declared),
                   style.dim(one_line(note))});
    }
    return table.text() + "\n";
}

std::string coverage_text(const Coverage& coverage, const Style& style) {
    std::vector<std::string> compared;
    std::vector<std::string> only_run;
    std::vector<std::string> unreached;
    for (const FieldCoverage& field : coverage.fields()) {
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
    add("compared", coverage.bounds.empty() ? "inputs of up to " + format_bytes(coverage.longest_compared)
                                            : joined(compared, ", "));
    add("exhaustive", coverage.every_input_within);
    if (!coverage.slow_references.empty())
        add("too slow",
            joined(coverage.slow_references, ", ") + " ran out of time or memory on larger inputs");
    if (coverage.uncompared > 0) {
        add("not compared",
            fmt::format("{}, run only for crashes and timeouts{}{}", counted(coverage.uncompared, "input"),
                        only_run.empty() ? "" : ", with ", joined(only_run, ", ")));
    }
    add("never reached", joined(unreached, ", "));
    return table.text("  ");
}

std::string summary_text(const Outcome& outcome, const Style& style) {
    const ProblemResult& result = outcome.problem();
    const Coverage& coverage = result.coverage;
    const bool has_only_run = coverage.uncompared > 0 && coverage.uncompared == coverage.inputs();
    std::string counts =
        has_only_run ? counted(coverage.uncompared, "unchecked input") : counted(coverage.complete, "input");
    if (coverage.partial > 0)
        counts += fmt::format(", {} more for some of the programs", with_commas(coverage.partial));
    if (coverage.stored > 0) counts += ", " + counted(coverage.stored, "stored input");
    counts += fmt::format(" in {}; seed {}", format_duration(outcome.time), *outcome.seed);
    if (outcome.status() == Status::passed) {
        const bool any_passed = std::ranges::any_of(
            result.programs, [](const ProgramResult& program) { return program.failures().empty(); });
        return style.good("OK") + "  " + counts + "\n" +
               (any_passed && coverage.inputs() > 0 ? coverage_text(coverage, style) : "");
    }
    return style.dim(result.findings.empty() || outcome.status() == Status::interrupted
                         ? counts
                         : fmt::format("seed {}", *outcome.seed)) +
           "\n";
}

}  // namespace

std::string stress_text(const Outcome& outcome, const Style& style) {
    const ProblemResult& result = outcome.problem();
    const bool is_single = result.programs.size() == 1;
    std::string text = findings_text(result.findings, is_single, style) +
                       (is_single ? "" : programs_text(result, style)) + summary_text(outcome, style) +
                       notices_text(outcome, style);
    for (const Finding& finding : result.findings) {
        if (finding.weight == Weight::harmless && !finding.replay.empty())
            text += style.dim("to reproduce it: ") + printable(finding.replay_command()) + "\n";
    }
    return text;
}

}  // namespace gauntlet
