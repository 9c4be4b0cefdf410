#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/text.h"
#include "report/terminal/terminal.h"

namespace gauntlet {
namespace {

std::string result_text(const GroupResult& result, const Style& style) {
    return fmt::format("{:g}{}", result.score,
                       result.verdict == Verdict::ac ? "" : " " + style.verdict(result.verdict, true));
}

// A group that has groups of its own adds nothing to them and the total.
std::vector<GroupResult> innermost(const std::vector<GroupResult>& groups) {
    std::vector<GroupResult> inner;
    std::ranges::copy_if(groups, std::back_inserter(inner), [&](const GroupResult& group) {
        return std::ranges::none_of(
            groups, [&](const GroupResult& other) { return other.group.starts_with(group.group + "/"); });
    });
    return inner;
}

std::string run_text(const TimedRun& run) {
    return fmt::format("{}{}  {} on {}", run.was_cut_short ? "over " : "", format_duration(run.time),
                       one_line(run.program), one_line(run.test));
}

std::string checked_text(const PackageReport& report) {
    std::vector<std::string> parts = {report.format};
    if (report.inputs_validated > 0) parts.push_back(counted(report.inputs_validated, "valid input"));
    if (report.hashes_matched > 0)
        parts.push_back(counted(report.hashes_matched, "file") + " as in hash.json");
    if (report.jury_tests_passed > 0)
        parts.push_back(counted(report.jury_tests_passed, "test") + " of the jury's programs passed");
    if (report.limit_is_derived) parts.emplace_back("time limit computed from the run times");
    return joined(parts, "; ");
}

}  // namespace

std::string scores_text(const std::vector<ProgramScore>& scores, const Style& style) {
    if (scores.empty()) return "";
    std::vector<std::string> heading = {"program", "score"};
    for (const GroupResult& group : innermost(scores.front().groups))
        heading.push_back(one_line(replaced(group.group, "secret/", "")));
    Table table(std::string(heading.size(), 'l'));
    table.add_heading(heading, style);
    for (const ProgramScore& score : scores) {
        std::vector<std::string> cells = {one_line(score.program), fmt::format("{:g}", score.total.score)};
        for (const GroupResult& group : innermost(score.groups)) cells.push_back(result_text(group, style));
        table.add(std::move(cells));
    }
    return "\n" + table.text();
}

std::string package_text(const PackageReport& report, const Style& style) {
    const TimeMargin& margin = report.margin;
    Table table("ll");
    const auto add = [&](std::string_view label, const std::string& text) {
        table.add({style.dim(label), text});
    };
    add("package", checked_text(report));
    for (const Skipped& skipped : report.skipped)
        add("skipped", one_line(skipped.program + ": " + skipped.reason));
    if (margin.slowest_accepted) add("slowest accepted", run_text(*margin.slowest_accepted));
    if (margin.fastest_too_slow) add("fastest too slow", run_text(*margin.fastest_too_slow));
    if (const std::optional<double> ratio = margin.ratio())
        add("margin",
            fmt::format("{}{:.1f} times", margin.fastest_too_slow->was_cut_short ? "over " : "", *ratio));
    if (margin.suggested) add("suggested time limit", format_duration(*margin.suggested));
    return "\n" + table.text();
}

}  // namespace gauntlet
