#include <fmt/core.h>
#include <fmt/format.h>
#include <map>

#include "base/text.h"
#include "report/audit_words.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace gauntlet {
namespace {

constexpr std::size_t most_escapes_in_full = 3;
constexpr std::size_t most_lines_listed = 8;
constexpr std::size_t audit_label_width = 12;

// The changed part with as much around it as fits.
std::string code_line(const Passage& lines, std::size_t width, const Style& style) {
    const auto flat = [](const std::string& code) {
        return one_line(replaced(replaced(code, "\t", " "), "\n", " "));
    };
    const std::string marked = shortened(flat(lines.marked), width);
    std::string before = flat(lines.before);
    before.erase(0, before.find_first_not_of(' '));
    const std::size_t room = width - std::min(width, marked.size()) + 16;
    before = name_tail(before, std::max(room / 2, room - std::min(room, lines.after.size())));
    return before + style.bold(marked) +
           shortened(flat(lines.after), room - std::min(room, before.size()) + 4);
}

std::string escape_in_full(const ProblemResult& result, const AuditedMutant& mutant, const Style& style) {
    Finding finding = result.findings[mutant.finding];
    finding.hint.clear();
    const std::size_t width = std::max<std::size_t>(style.width, 60) - 36;
    return fmt::format("{}  {}  {}; passes every test, but gets {} here\n\n  {}{}\n  {}{}\n{}\n",
                       style.bad("ESCAPED"), style.bold(one_line(location_text(*result.audit, mutant))),
                       mutant.slip, name_of(finding.verdict), style.dim("model       "),
                       code_line(mutant.original, width, style), style.dim("mutant      "),
                       code_line(mutant.changed, width, style), details_text(finding, style));
}

// A short input on one line, or else its file.
std::string input_in_brief(const Finding& finding) {
    constexpr std::size_t longest = 40;
    const std::string text = finding.exhibit(Exhibit::Kind::input)->text();
    return one_line(text.size() > longest ? display_path(finding.saved)
                                          : replaced(std::string(trimmed(text)), "\n", " / "));
}

// The most telling ones are shown in full, each with another input.
std::string escapes_text(const ProblemResult& result, const Style& style) {
    std::vector<const AuditedMutant*> escapes;
    for (const AuditedMutant& mutant : result.audit->mutants) {
        if (mutant.fate == AuditedMutant::Fate::escaped) escapes.push_back(&mutant);
    }
    std::ranges::stable_sort(escapes, {}, &AuditedMutant::interest);
    std::string text;
    std::set<fs::path> shown;
    std::erase_if(escapes,
                  [&, is_short = escapes.size() <= most_escapes_in_full](const AuditedMutant* mutant) {
                      if (!is_short && (shown.size() == most_escapes_in_full ||
                                        !shown.insert(result.findings[mutant->finding].saved).second))
                          return false;
                      text += escape_in_full(result, *mutant, style);
                      return true;
                  });
    if (escapes.empty()) return text;
    std::ranges::stable_sort(escapes, {}, &AuditedMutant::line);
    Table table("rlll");
    table.add_heading({"line", "mistake", "mutant", "stopped by"}, style);
    for (const AuditedMutant* mutant : escapes)
        table.add({std::to_string(mutant->line), mutant->slip,
                   !mutant->is_removal() || mutant->original.marked.size() < 5
                       ? code_line(mutant->changed, 24, style)
                       : "without " + one_line(shortened(trimmed(mutant->original.marked), 34)),
                   input_in_brief(result.findings[mutant->finding])});
    table.fit(style, {1}, 2);
    return text + fmt::format("{}  {} more\n\n{}\n", style.bad("ESCAPED"), escapes.size(), table.text("  "));
}

std::string jury_text(std::string_view role, const JuryTrials& trials, const ProblemResult& result,
                      const Style& style) {
    std::string text;
    for (const std::size_t at : trials.findings) {
        const Finding& finding = result.findings[at];
        text += fmt::format("{}  {}{}\n\n{}\n", style.bad(role), style.bold(one_line(finding.program)),
                            finding.origin.empty() ? "" : "  " + one_line(finding.origin),
                            details_text(finding, style));
    }
    return text;
}

// The lines of the summary, with a label at the first.
std::string summary_rows(std::string_view label, std::vector<std::string> lines, const Style& style) {
    if (lines.size() > most_lines_listed + 1) {
        const std::size_t more = lines.size() - most_lines_listed;
        lines.resize(most_lines_listed);
        lines.push_back(fmt::format("… and {} more; --html and --json list all", more));
    }
    std::string text;
    for (const std::string& line : lines) {
        if (!line.empty())
            text +=
                style.paragraph(style.dim(fmt::format("{:<{}}", std::exchange(label, ""), audit_label_width)),
                                one_line(line));
    }
    return text;
}

std::string unreached_rows(const AuditReport& report, const Style& style) {
    constexpr std::size_t longest_code = 60;
    std::vector<std::string> bounds;
    std::vector<std::string> edges;
    std::vector<std::string> lines;
    for (const Unreached& one : report.unreached) {
        if (one.kind == Unreached::Kind::bound) bounds.push_back(fmt::format("{}; {}", one.what, one.detail));
        if (one.kind == Unreached::Kind::edge_case) edges.push_back(one.what);
        if (one.kind == Unreached::Kind::lines)
            lines.push_back(fmt::format("{}  {}", one.what, shortened(one.detail, longest_code)));
    }
    if (!edges.empty())
        bounds.insert(bounds.begin(),
                      fmt::format("the edge case{} {}", edges.size() > 1 ? "s" : "", joined(edges, ", ")));
    return summary_rows("no test has", bounds, style) + summary_rows("never run", lines, style);
}

std::string jury_row(std::string_view label, const JuryTrials& trials, std::string_view noun,
                     const Style& style) {
    if (trials.tried == 0) return "";
    return summary_rows(
        label,
        {fmt::format("{} on {}",
                     trials.findings.empty() ? "no mistake" : counted(trials.findings.size(), "mistake"),
                     counted(trials.tried, noun))},
        style);
}

// Some of these may be wrong in a way that the search cannot reach, and the setter may know better.
std::vector<std::string> undecided_lines(const AuditReport& report) {
    constexpr std::size_t longest_list = 400;
    std::map<std::string, std::set<std::size_t>> lines_by_slip;
    for (const AuditedMutant& mutant : report.mutants) {
        if (mutant.fate == AuditedMutant::Fate::undecided) lines_by_slip[mutant.slip].insert(mutant.line);
    }
    std::vector<std::string> parts;
    parts.reserve(lines_by_slip.size());
    for (const auto& [slip, lines] : lines_by_slip)
        parts.push_back(
            fmt::format("{} (line{} {})", slip, lines.size() > 1 ? "s" : "", fmt::join(lines, ", ")));
    return {shortened(joined(parts, "; "), longest_list)};
}

std::string audit_summary(const Outcome& outcome, const Style& style) {
    using enum AuditedMutant::Fate;
    const ProblemResult& result = outcome.problem();
    const AuditReport& report = *result.audit;
    std::vector<std::string> redundant;
    for (const AuditedTest& test : report.tests) {
        if (test.is_redundant)
            redundant.push_back(test.name + (test.same_as.empty() ? "" : " (same as " + test.same_as + ")"));
    }
    std::vector<std::string> near;
    for (const NearLimit& one : report.near_limit) near.push_back(near_limit_text(one, result.limits.time));
    std::string text = unreached_rows(report, style) +
                       summary_rows("add nothing", {shortened(joined(redundant, ", "), 400)}, style) +
                       summary_rows("near limit", near, style) +
                       jury_row("checker", report.checker, "damaged output", style) +
                       jury_row("validator", report.validator, "invalid input", style);
    if (report.mutants.empty()) return text;
    text += summary_rows(
        "mutants",
        {fmt::format("{} of {}: {} stopped by the {}, {} escaped, {} undecided", report.mutants.size(),
                     report.model, report.count(stopped), counted(report.tests.size(), "test"),
                     report.count(escaped), report.count(undecided))},
        style);
    text += summary_rows("undecided", undecided_lines(report), style);
    if (result.cases == 0) return text;
    return text + summary_rows("search",
                               {fmt::format("{} in {}{}; seed {}", counted(result.cases, "input"),
                                            format_duration(outcome.time),
                                            report.is_exhaustive ? ", and there is no other valid input" : "",
                                            *outcome.seed)},
                               style);
}

}  // namespace

std::string audit_text(const Outcome& outcome, const Style& style) {
    const ProblemResult& result = outcome.problem();
    const AuditReport& report = *result.audit;
    const std::string text = findings_text(other_findings(result), false, style) +
                             jury_text("CHECKER", report.checker, result, style) +
                             jury_text("VALIDATOR", report.validator, result, style) +
                             escapes_text(result, style) + audit_summary(outcome, style) +
                             notices_text(outcome, style);
    if (outcome.status() == Status::passed) return text + style.good("OK") + "  no mutant escaped\n";
    const std::string own = audit_headline(report);
    return own.empty() ? text : text + style.bad("WEAK") + "  " + lowered(own) + "\n";
}

}  // namespace gauntlet
