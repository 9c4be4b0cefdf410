#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "report/terminal/terminal.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

constexpr std::size_t most_tests_listed = 20;
constexpr std::size_t most_findings_in_full = 4;
constexpr std::size_t longest_name = 32;

char mark_of(const Score* cell) {
    if (cell == nullptr) return ' ';
    if (cell->verdict == Verdict::ac) return cell->is_unchecked() ? '?' : '.';
    return name_of(cell->verdict).front();
}

// One mark a test; with too many tests for the width, the worst of each run of them.
std::string strip_of(const ProgramResult& program, const std::vector<std::string>& tests,
                     std::size_t tests_a_mark, const Style& style) {
    constexpr std::string_view mildest_first = " .?";
    std::string strip;
    for (std::size_t first = 0; first < tests.size(); first += tests_a_mark) {
        char worst = ' ';
        for (std::size_t at = first; at < std::min(first + tests_a_mark, tests.size()); ++at) {
            const char own = mark_of(program.score(tests[at]));
            if (mildest_first.find(own) > mildest_first.find(worst)) worst = own;
        }
        const std::string mark(1, worst);
        strip += mildest_first.find(worst) != std::string_view::npos ? mark
                 : program.expected.empty()                          ? style.bad(mark)
                                                                     : style.caution(mark);
    }
    return strip;
}

std::string short_name(const std::string& name) {
    return one_line(name_tail(name, longest_name));
}

// The CPU time of a run that was stopped in its sleep would read as a contradiction.
std::string cpu_of(const Score& score, const Limits& limits) {
    return score.was_cut_short && score.cpu < limits.time ? "waiting" : format_duration(score.cpu);
}

std::string programs_table(const ProblemResult& result, const Style& style) {
    std::size_t names = 0;
    bool declares = false;
    for (const ProgramResult& program : result.programs) {
        names = std::max(names, std::min(program.name.size(), longest_name));
        declares |= !program.expected.empty();
    }
    const std::size_t taken = names + (declares ? 48 : 40);
    const std::size_t room = std::max<std::size_t>(style.width, taken + 10) - taken;
    const std::size_t tests_a_mark = std::max<std::size_t>(1, (result.checks.size() + room - 1) / room);

    Table table("llrrrl");
    table.add_heading({"program", "verdict", "passed", "time", "memory",
                       tests_a_mark == 1 ? "tests" : fmt::format("tests, {} per mark", tests_a_mark)},
                      style);
    for (const ProgramResult& program : result.programs) {
        const Score whole = result.overall(program);
        std::vector<std::string> cells = {short_name(program.name),
                                          result.is_undecided(program)
                                              ? "-"
                                              : style.verdict(whole.verdict, whole.declared) +
                                                    (whole.declared ? style.dim(" as expected") : "")};
        if (whole.verdict != Verdict::ce && !program.scores.empty())
            cells.insert(cells.end(), {fmt::format("{}/{}", tests_passed(program), whole.compared),
                                       cpu_of(whole, result.limits), format_bytes(program.memory),
                                       strip_of(program, result.checks, tests_a_mark, style)});
        table.add(std::move(cells));
    }
    return table.text();
}

std::string tests_table(const ProblemResult& result, const Style& style) {
    Table table("llrrl");
    for (const std::string& test : result.checks) {
        const Score* cell = result.programs.front().score(test);
        if (cell == nullptr) continue;
        if (cell->verdict == Verdict::ce) return "";
        table.add({short_name(test), cell->is_unchecked() ? "?" : style.verdict(cell->verdict),
                   cpu_of(*cell, result.limits), format_bytes(cell->memory),
                   style.dim(one_line(shortened(cell->message.substr(0, cell->message.find('\n')), 50)))});
    }
    table.fit(style, {4});
    return table.text() + "\n";
}

std::string brief_findings(const std::vector<Finding>& findings, const Style& style) {
    Table table("llll");
    for (const Finding& finding : findings) {
        if (!finding.is_news()) continue;
        const std::string why = !finding.doubt.empty()                             ? finding.doubt
                                : finding.location.empty() || finding.hint.empty() ? finding.message
                                                                                   : finding.hint;
        table.add({style.bad(verdict_text(finding)), short_name(finding.program), one_line(finding.origin),
                   one_line(shortened(why.substr(0, why.find('\n')),
                                      style.width * (finding.origin.empty() ? 3 : 2) / 4))});
    }
    table.fit(style, {2});
    return table.text();
}

}  // namespace

std::string judged_tests_text(const ProblemResult& result, const Style& style) {
    const bool is_short = result.checks.size() > 1 && result.checks.size() <= most_tests_listed;
    return result.programs.size() == 1 && is_short ? tests_table(result, style) : "";
}

std::string judge_text(const Outcome& outcome, const Style& style) {
    const ProblemResult& result = outcome.problem();
    const bool is_single = result.programs.size() == 1;
    std::set<std::size_t> causes;
    for (const Finding& finding : result.findings) {
        if (finding.is_news()) causes.insert(finding.group);
    }
    std::string text = judged_tests_text(result, style);
    const std::string programs = programs_table(result, style);
    if (causes.size() > most_findings_in_full) {
        text += brief_findings(result.findings, style) +
                style.aside("Judge one program to see its failure in full.") + "\n";
    } else {
        const std::string full = findings_text(result.findings, is_single, style);
        // What scrolls away is summed up where it stays in sight.
        const bool scrolls = causes.size() > 1 && style.overflows(full + programs);
        text += full + (scrolls ? brief_findings(result.findings, style) + "\n" : "");
    }
    text += programs +
            style.dim(fmt::format("{}; {}{}", counted(result.checks.size(), "test"), limits_text(result),
                                  outcome.seed ? fmt::format("; seed {}", *outcome.seed) : "")) +
            "\n";
    const bool has_unchecked = std::ranges::any_of(result.programs, [](const ProgramResult& program) {
        return std::ranges::any_of(program.scores,
                                   [](const auto& cell) { return cell.second.is_unchecked(); });
    });
    if (has_unchecked)
        text += style.aside("? means unchecked: no reference could answer, or the input may not be valid");
    const bool has_hurried = std::ranges::any_of(result.programs, [&](const ProgramResult& program) {
        return !program.expected.empty() && program.failures().contains(Verdict::tle) &&
               program.scores.size() < result.checks.size();
    });
    if (has_hurried)
        text += style.aside(
            "A blank means no verdict: after an expected TLE, later tests get only a tenth of the time "
            "limit.");
    text += scores_text(result.points, style);
    return result.package ? text + package_text(*result.package, style) : text;
}

}  // namespace gauntlet
