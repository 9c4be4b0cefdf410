#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "report/package.h"
#include "report/terminal.h"

namespace gauntlet {
namespace {

constexpr std::size_t most_tests_listed = 20;
constexpr std::size_t most_findings_in_full = 4;
constexpr std::size_t longest_name = 32;

char mark_of(const std::optional<Cell>& cell) {
    if (!cell) return ' ';
    if (cell->verdict == Verdict::ac) return cell->unchecked ? '?' : '.';
    return name_of(cell->verdict).front();
}

// One mark a test; with too many tests for the width, the worst of each run of them.
std::string strip_of(const Row& row, std::size_t tests_a_mark, const Style& style) {
    constexpr std::string_view mildest_first = " .?";
    std::string strip;
    for (std::size_t first = 0; row.compiled && first < row.cells.size(); first += tests_a_mark) {
        char worst = ' ';
        for (std::size_t at = first; at < std::min(first + tests_a_mark, row.cells.size()); ++at) {
            if (mildest_first.find(mark_of(row.cells[at])) > mildest_first.find(worst))
                worst = mark_of(row.cells[at]);
        }
        const std::string mark(1, worst);
        strip += mildest_first.find(worst) != std::string_view::npos ? mark
                 : row.expect.sound()                                ? style.bad(mark)
                                                                     : style.caution(mark);
    }
    return strip;
}

std::string short_name(const std::string& name) {
    return one_line(name_tail(name, longest_name));
}

std::string verdict_text(const Row& row, const Style& style) {
    if (row.verdict() == Verdict::ac && row.compared() == 0) return "-";
    const bool is_declared = !row.failures().empty() && row.expect.met_by(row.failures());
    return style.verdict(row.verdict(), is_declared) + (is_declared ? style.dim(" as declared") : "");
}

// The CPU time of a run that was stopped in its sleep would read as a contradiction.
std::string time_text(const Cell& cell, const Limits& limits) {
    return cell.was_cut_short && cell.cpu < limits.time ? "waiting" : format_duration(cell.cpu);
}

std::string programs_table(const Scoreboard& board, const Style& style) {
    std::size_t names = 0;
    bool declares = false;
    for (const Row& row : board.rows) {
        names = std::max(names, std::min(row.program.size(), longest_name));
        declares |= !row.expect.sound();
    }
    const std::size_t taken = names + (declares ? 48 : 40);
    const std::size_t room = std::max<std::size_t>(style.width, taken + 10) - taken;
    const std::size_t tests_a_mark = std::max<std::size_t>(1, (board.tests.size() + room - 1) / room);
    Table table("llrrrl");
    table.add_heading({"program", "verdict", "passed", "time", "memory",
                       tests_a_mark == 1 ? "tests" : fmt::format("tests, {} a mark", tests_a_mark)},
                      style);
    for (const Row& row : board.rows) {
        const Cell* slowest = row.slowest();
        const auto passed =
            std::ranges::count_if(row.cells, [](const auto& cell) { return mark_of(cell) == '.'; });
        table.add({short_name(row.program), verdict_text(row, style),
                   row.compiled ? fmt::format("{}/{}", passed, row.compared()) : "",
                   slowest != nullptr ? time_text(*slowest, board.limits) : "",
                   slowest != nullptr ? format_bytes(row.peak_memory()) : "",
                   strip_of(row, tests_a_mark, style)});
    }
    return table.text();
}

std::string tests_table(const Scoreboard& board, const Style& style) {
    Table table("llrrl");
    for (std::size_t test = 0; test < board.tests.size(); ++test) {
        const std::optional<Cell>& cell = board.rows.front().cells[test];
        if (!cell) continue;
        table.add({short_name(board.tests[test]), cell->unchecked ? "?" : style.verdict(cell->verdict),
                   time_text(*cell, board.limits), format_bytes(cell->memory),
                   style.dim(one_line(shortened(cell->message.substr(0, cell->message.find('\n')), 50)))});
    }
    table.fit(style, {4});
    return table.text() + "\n";
}

std::string brief_findings(const std::vector<Finding>& findings, const Style& style) {
    Table table("llll");
    for (const Finding& finding : findings) {
        if (finding.declared) continue;
        const std::string why = finding.diagnosis.file.empty() ? finding.message : finding.diagnosis.text();
        table.add({style.verdict(finding.verdict), short_name(finding.program), one_line(finding.origin),
                   one_line(shortened(why.substr(0, why.find('\n')), style.width / 2))});
    }
    table.fit(style, {2});
    return table.text();
}

}  // namespace

std::string terminal_text(const Scoreboard& board, const Style& style) {
    const bool is_single = board.rows.size() == 1;
    std::set<std::size_t> causes;
    for (const Finding& finding : board.findings) {
        if (!finding.declared) causes.insert(finding.group);
    }
    std::string text = is_single && board.rows.front().compiled && board.tests.size() > 1 &&
                               board.tests.size() <= most_tests_listed
                           ? tests_table(board, style)
                           : "";
    const std::string programs = programs_table(board, style);
    if (causes.size() > most_findings_in_full) {
        text += brief_findings(board.findings, style) +
                style.aside("Judge one program to see its failure in full.") + "\n";
    } else {
        const std::string full = findings_text(board.findings, is_single, style);
        // What scrolls away is summed up where it stays in sight.
        const bool scrolls = causes.size() > 1 && style.overflows(full + programs);
        text += full + (scrolls ? brief_findings(board.findings, style) + "\n" : "");
    }
    text += programs;
    text += style.dim(fmt::format("{}; limits {} and {}{}", counted(board.tests.size(), "test"),
                                  format_duration(board.limits.time), format_bytes(board.limits.memory),
                                  board.seed ? fmt::format("; seed {}", *board.seed) : "")) +
            "\n";
    const bool has_unchecked = std::ranges::any_of(board.rows, [](const Row& row) {
        return std::ranges::any_of(row.cells, [](const auto& cell) { return cell && cell->unchecked; });
    });
    if (has_unchecked)
        text += style.aside("? ran within the limits, but is unchecked, since no reference could answer");
    if (board.package) text += terminal_text(*board.package, style);
    if (board.standing == Standing::interrupted) text += "interrupted\n";
    return text + remarks_text(board.warnings, board.objections, style);
}

}  // namespace gauntlet
