#include <fmt/core.h>

#include "base/text.h"
#include "report/wording.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

std::string score_word(const Score* score, const Style& style) {
    if (score == nullptr || score->is_unchecked()) return style.dim(score_text(score));
    return style.verdict(score->verdict, score->declared);
}

std::string remark_text(const std::string& label, const Remark& remark, const Style& style) {
    const std::string text = printable(remark.text);
    return text.find('\n') == std::string::npos ? style.paragraph(label, text) : label + text + "\n";
}

std::string verdicts_text(const ProblemRecord& problem, const Style& style) {
    if (problem.programs.empty()) return "";
    Table table("l" + std::string(problem.checks.size(), 'l') + "rrl");
    std::vector<std::string> names = {"program"};
    names.insert(names.end(), problem.checks.begin(), problem.checks.end());
    names.insert(names.end(), {"compared", "slowest"});
    table.add_heading(names, style);
    for (const ProgramRecord& program : problem.programs) {
        std::vector<std::string> cells = {one_line(program.name)};
        for (const std::string& check : problem.checks)
            cells.push_back(score_word(program.score(check), style));
        cells.insert(cells.end(), {with_commas(program.compared()),
                                   program.slowest() > Seconds(0) ? format_duration(program.slowest()) : "",
                                   style.dim(one_line(role_text(program)))});
        table.add(std::move(cells));
    }
    const std::size_t compared = problem.checks.size() + 1;
    table.fit(style, {compared + 2, compared, compared + 1}, 2);
    return style.bold(one_line(problem.name)) + "\n" + table.text("  ") + "\n";
}

}  // namespace

std::string terminal_text(const Record& record, const Style& style) {
    // What failed comes last here, where it stays on the screen.
    std::string text;
    for (const ProblemRecord& problem : record.problems) text += verdicts_text(problem, style);
    for (const auto& [problem, finding] : findings_of(record, false))
        text += fmt::format("{}  {} in {}  {}\n\n{}\n", style.verdict(finding->verdict),
                            style.bold(one_line(finding->program)), one_line(problem->name),
                            one_line(joined(facts_of(*finding), "; ")), details_text(*finding));
    for (const Remark& remark : warnings_of(record))
        text += remark_text(style.caution("warning: "), remark, style);
    for (const Remark& remark : complaints_of(record))
        text += remark_text(style.bad("not a pass: "), remark, style);
    const bool has_passed = record.standing() == Standing::passed;
    return text + style.paragraph((has_passed ? style.good("OK") : style.bad(headline(record))) + "  ",
                                  joined(facts_of(record), "; "));
}

}  // namespace gauntlet
