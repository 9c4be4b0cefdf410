#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/progress.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/entry.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/setup.h"
#include "report/plot.h"
#include "report/timing.h"
#include "stress/input_shape.h"
#include "timing/baseline.h"
#include "timing/size_axis.h"

namespace gauntlet {
namespace {

double parse_percent(const std::string& typed) {
    double percent = -1;
    const char* end = std::from_chars(typed.data(), typed.data() + typed.size(), percent).ptr;
    if (trimmed(end) != "%" || !(percent >= 0 && percent <= 1e6))
        throw UserError(fmt::format("'{}' is not a percentage such as 10%", typed));
    return percent / 100;
}

TimingOptions timing_options_from(const Arguments& arguments, const Problem& problem) {
    const StressOptions usual = stress_options_from(arguments);
    TimingOptions options{.seed = usual.seed, .explains = !arguments.has("rank-only")};
    options.budget = usual.budget.time.value_or(options.budget);
    options.most_runs = usual.budget.cases.value_or(options.most_runs);
    options.tolerance = arguments.parsed("tolerance", parse_percent).value_or(options.tolerance);
    options.tests = chosen_tests(arguments, problem);
    const bool has_ladder = options.explains && problem.generates_from_spec() && options.tests.empty();
    for (const std::string option : {"grow", "svg"}) {
        if (arguments.has(option) && !has_ladder)
            throw UserError(fmt::format(
                "--{} needs inputs of many sizes: a spec, without --rank-only, --gen or --case", option));
    }
    arguments.each("grow", [&](const std::string& typed) {
        timing::check_can_grow(*problem.spec, typed);
        options.grown_field = typed;
    });
    return options;
}

// Before the minutes of work whose results would be lost.
void check_baseline_options(const Arguments& arguments) {
    arguments.each("save-baseline", [](const std::string& typed) {
        if (is_file(typed)) throw UserError(typed + " is a file, not a folder");
        if (is_baseline(typed)) with_baseline({}, typed);
    });
    if (arguments.has("tolerance") && !arguments.has("baseline"))
        throw UserError("--tolerance needs --baseline");
}

Standing keep_baseline(const Arguments& arguments, const Jury& jury, const TimingOutcome& outcome) {
    const std::optional<std::string> folder = arguments.value("save-baseline");
    if (!folder || outcome.standing == Standing::interrupted) return Standing::passed;
    try {
        tell(fmt::format("kept {} in the baseline {}",
                         counted(save_baseline(*folder, jury, outcome), "program"), *folder));
        return Standing::passed;
    } catch (const MachineError& error) {
        // Not thrown on, since standard output already has its one document.
        tell(fmt::format("gauntlet: {}", error.what()));
        return Standing::broken;
    }
}

void add_baseline(const std::string& folder, Entry& entry) {
    const std::vector<Solver> today = entry.programs;
    entry.programs = with_baseline(today, folder);
    if (entry.programs.size() == today.size()) throw UserError(folder + " holds none of these programs");
    for (const Solver& solver : today) {
        const auto is_its_old = [&](const Solver& other) {
            return other.source.name == baseline_name(solver.source.name);
        };
        if (std::ranges::none_of(entry.programs, is_its_old))
            entry.problem.notes.push_back(solver.source.name + " is not in the baseline");
    }
}

Standing run_time(const Arguments& arguments) {
    Entry entry = entry_for_timing(arguments);
    if (!arguments.has("case") && !arguments.has("tests"))
        infer_missing_spec(entry.problem, Guess::if_vouched);
    const TimingOptions options = timing_options_from(arguments, entry.problem);
    check_baseline_options(arguments);
    arguments.each("baseline", [&](const std::string& typed) { add_baseline(typed, entry); });

    JuryOptions jury_options = jury_options_from(arguments);
    jury_options.generates = options.tests.empty();
    Workshop workshop = workshop_from(arguments, entry.problem);
    Jury jury(entry.problem, entry.programs, workshop, jury_options);
    const TimingOutcome outcome =
        time_programs(jury, FindingStore(out_folder_from(arguments), entry.problem), options);
    const Standing shown = show(outcome, arguments,
                                {{"markdown", markdown_text(outcome)},
                                 {"csv", csv_text(outcome)},
                                 {"svg", svg_text(plot_of(outcome))}});
    return worse(shown, keep_baseline(arguments, jury, outcome));
}

}  // namespace

CommandInfo time_command() {
    return {"time",
            "[PROGRAM…]",
            "rank by speed at full size, with uncertainty, growth and the margin to the limit",
            {"time -p duel mine.cpp theirs.py", "time sol.cpp --input 'int n in 1..2e5; int a[n] in 1..1e9'",
             "time sol.cpp -p . --baseline baseline"},
            {input_options(),
             answer_options(),
             {"Timing", {"for", "cases", "grow", "rank-only", "seed", "jobs", "launch", "out"}},
             {"Baselines", {"baseline", "tolerance", "save-baseline"}},
             {"Files", {"csv", "markdown", "svg", "html", "junit"}},
             limit_options(),
             {"Builds", {"lang", "std", "flags", "config", "no-checked-builds"}}},
            run_time};
}

}  // namespace gauntlet
