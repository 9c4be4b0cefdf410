#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/terminal/terminal.h"

namespace gauntlet {
namespace {

std::string written_table(const TestSet& set, const Style& style) {
    if (set.tests.empty()) return "";
    const bool has_cases =
        std::ranges::any_of(set.tests, [](const WrittenTest& test) { return test.test_cases > 1; });
    Table table("lrl");
    table.add_heading({"test", "size", "why"}, style);
    for (const WrittenTest& test : set.tests)
        table.add({one_line(test.input.lexically_relative(set.folder).string()), format_bytes(test.bytes),
                   one_line((has_cases ? counted(test.test_cases, "test case") + ": " : "") + test.why)});
    table.fit(style, {2});
    return table.text() + "\n";
}

}  // namespace

std::string tests_text(const Outcome& outcome, const Style& style) {
    const ProblemResult& result = outcome.problem();
    const TestSet& set = *result.test_set;
    const std::string folder = one_line(display_path(set.folder));
    std::string text = written_table(set, style) + findings_text(result.findings, false, style);
    if (!set.is_written)
        return text + fmt::format("Nothing was written to {}, because the answers may be wrong; seed {}\n",
                                  folder, *outcome.seed);
    const std::string earlier = counted(set.earlier, "earlier test");
    text += outcome.status() == Status::passed ? style.good("OK") + "  " : "";
    text += set.tests.empty() && set.earlier > 0
                ? "no new test was found to add to the " + earlier
                : fmt::format("{} in {}{}", counted(set.tests.size(), "test"), folder,
                              set.earlier > 0 ? ", beside " + earlier : "");
    std::vector<std::string> facts = {
        fmt::format("{} tried in {}", counted(result.cases, "input"), format_duration(outcome.time))};
    if (set.mutants > 0)
        facts.push_back(fmt::format("{} of {} stopped", set.mutants_stopped, counted(set.mutants, "mutant")));
    return text + "\n" + style.dim(fmt::format("{}; seed {}", joined(facts, "; "), *outcome.seed)) + "\n";
}

}  // namespace gauntlet
