#include "cli/attempt.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/progress.h"
#include "cli/new_tests.h"
#include "cli/output.h"
#include "cli/usual_names.h"
#include "cli/watch.h"
#include "findings/recheck.h"
#include "report/writers.h"

namespace gauntlet {

Attempt::Attempt(const Arguments& typed, std::vector<Finding>& last_findings,
                 std::function<bool()> is_out_of_date)
    : arguments_(with_usual_names(typed, Finds::all)),
      last_findings_(last_findings),
      is_out_of_date_(std::move(is_out_of_date)) {}

Status Attempt::carry_out(Work work) {
    Outcome outcome = work(*this);
    if (is_out_of_date_()) throw Interrupted();
    const std::vector<Finding>& findings = outcome.problem().findings;
    // A program that does not compile says nothing about the findings before.
    if (std::ranges::count(findings, Verdict::ce, &Finding::verdict) == 0) last_findings_ = findings;
    if (arguments_.has("add-test") && !interrupted()) add_findings_as_tests(arguments_, outcome.problem());
    return show(std::move(outcome), arguments_, printed_);
}

void Attempt::recheck(const Programs& programs, const Tests& tests) const {
    constexpr std::size_t most_rechecked = 4;
    if (!is_shown_as_text(arguments_)) return;
    const Style style = Style::of_standard_output();
    for (std::size_t at = 0; at < std::min(last_findings_.size(), most_rechecked); ++at) {
        const Finding& earlier = last_findings_[at];
        const std::optional<Verdict> verdict = verdict_now(earlier, programs, tests);
        if (!verdict || is_out_of_date_()) continue;
        const bool is_fixed = verdict == Verdict::ac;
        print(fmt::format("{}  {} {} {}\n\n", is_fixed ? style.good("fixed") : style.bad("still wrong"),
                          one_line(earlier.program),
                          is_fixed ? "now passes" : fmt::format("gets {} on", name_of(*verdict)),
                          one_line(display_path(earlier.saved))));
    }
}

void Attempt::announce(const Finding& finding, const ProblemResult& table) {
    if (!is_shown_as_text(arguments_) || is_out_of_date_()) return;
    last_findings_ = {finding};
    const Style style = Style::of_standard_output();
    print(printed_ = judged_tests_text(table, style) + opening_text(finding, style));
}

std::function<void(const Finding&)> Attempt::announcer() {
    if (!is_shown_as_text(arguments_)) return nullptr;
    return [this](const Finding& finding) { announce(finding); };
}

Status attempt(const Arguments& typed, Attempt::Work work) {
    if (typed.has("add-test")) require_place_for_tests(typed);
    std::vector<Finding> last_findings;
    const auto once = [&](std::function<bool()> is_out_of_date) {
        return Attempt(typed, last_findings, std::move(is_out_of_date)).carry_out(work);
    };
    return typed.has("watch") ? watch(typed, once) : once([] { return false; });
}

}  // namespace gauntlet
