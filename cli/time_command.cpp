#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "cli/usual_names.h"
#include "timing/baseline.h"
#include "timing/size_axis.h"
#include "timing/timing.h"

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
    options.tests = chosen_tests(problem);
    const bool has_ladder = options.explains && problem.generates_from_spec() && options.tests.empty();
    for (const std::string option : {"grow", "svg"}) {
        if (arguments.has(option) && !has_ladder)
            throw UserError(fmt::format(
                "--{} needs inputs of many sizes; give a spec, and leave out --rank-only, --gen and --case",
                option));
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

void keep_baseline(const std::string& folder, const Programs& programs, Outcome& outcome) {
    try {
        const std::size_t kept = save_baseline(folder, programs, outcome.problem().programs);
        tell(fmt::format("saved {} in the baseline {}", counted(kept, "program"), folder));
    } catch (const MachineError& error) {
        outcome.notices.add(error.what(), Notice::Kind::machine_fault);
    }
}

void add_baseline(const std::string& folder, Session& session) {
    const std::vector<Solver> today = session.solvers;
    session.solvers = with_baseline(today, folder);
    if (session.solvers.size() == today.size()) throw UserError(folder + " contains none of these programs");
    for (const Solver& solver : today) {
        if (std::ranges::count(session.solvers, solver.source.name, &Solver::baseline_of) == 0)
            session.problem.notices.add(
                solver.source.name +
                    " is not in the baseline, so it was not compared; add it with --save-baseline",
                Notice::Kind::not_done);
    }
}

Status run_time(const Arguments& typed_arguments) {
    const Arguments arguments = with_usual_names(typed_arguments, Finds::all);
    Session session(arguments, problem_from(arguments), Needs::time_limit,
                    arguments.has("case") || arguments.has("tests") ? Infer::never : Infer::if_vouched);
    session.choose_programs_to_time(arguments);
    const TimingOptions options = timing_options_from(arguments, session.problem);
    check_baseline_options(arguments);
    arguments.each("baseline", [&](const std::string& typed) { add_baseline(typed, session); });
    session.options.generators = options.tests.empty();
    session.options.fast_tools = false;
    const Programs programs = session.build();
    Outcome outcome = time_programs(programs, session.store, options);
    if (arguments.has("save-baseline") && !interrupted())
        keep_baseline(*arguments.value("save-baseline"), programs, outcome);
    return show(std::move(outcome), arguments);
}

}  // namespace

CommandInfo time_command() {
    return {"time",
            "[PROGRAM…]",
            "compare the speed of programs on the largest inputs, and show how their time grows",
            {"time -p duel mine.cpp theirs.py", "time sol.cpp --input 'int n in 1..2e5; int a[n] in 1..1e9'",
             "time sol.cpp -p . --baseline baseline"},
            {input_options(),
             answer_options(),
             {"Timing", {"for", "cases", "grow", "rank-only", "seed", "jobs", "launch", "out"}},
             {"Baselines", {"baseline", "tolerance", "save-baseline"}},
             {"Files", {"csv", "markdown", "svg", "html", "junit"}},
             limit_options(),
             compiler_options({"no-checked-builds"})},
            run_time};
}

}  // namespace gauntlet
