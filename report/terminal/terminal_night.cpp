#include <fmt/core.h>

#include "base/text.h"
#include "report/terminal/terminal.h"

namespace gauntlet {
namespace {

std::string score_word(const Score* score, const Style& style) {
    if (score == nullptr || score->is_unchecked()) return style.dim(score_text(score));
    return style.verdict(score->verdict, score->declared);
}

std::string verdicts_text(const ProblemResult& problem, const Style& style) {
    if (problem.programs.empty()) return "";
    Table table("l" + std::string(problem.checks.size(), 'l') + "rrl");
    std::vector<std::string> names = {"program"};
    names.insert(names.end(), problem.checks.begin(), problem.checks.end());
    names.insert(names.end(), {"compared", "slowest"});
    table.add_heading(names, style);
    for (const ProgramResult& program : problem.programs) {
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

std::string night_text(const Outcome& outcome, const Style& style) {
    // What failed comes last here, where it stays on the screen.
    std::string text;
    for (const ProblemResult& problem : outcome.problems) text += verdicts_text(problem, style);
    for (const auto& [problem, finding] : findings_of(outcome, false))
        text += fmt::format("{}  {} in {}  {}\n\n{}\n", style.bad(verdict_text(*finding)),
                            style.bold(one_line(finding->program)), one_line(problem->name),
                            one_line(joined(facts_of(*finding), "; ")), details_text(*finding, style));
    text += notices_text(outcome, style);
    const bool has_passed = outcome.status() == Status::passed;
    return text + style.paragraph((has_passed ? style.good("OK") : style.bad(headline(outcome))) + "  ",
                                  joined(facts_of(outcome), "; "));
}

}  // namespace gauntlet
