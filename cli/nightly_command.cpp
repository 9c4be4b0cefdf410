#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <set>

#include "base/error.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/setup.h"
#include "nightly/fingerprints.h"
#include "nightly/problems.h"
#include "nightly/shard.h"
#include "report/wording.h"

namespace gauntlet {
namespace {

constexpr Seconds usual_night{10};

Shard parse_shard(const std::string& typed) {
    const std::size_t slash = typed.find('/');
    if (slash == std::string::npos) throw UserError(fmt::format("'{}' is not I/N; write 2/4", typed));
    const std::uint64_t number = parse_unsigned(typed.substr(0, slash));
    const std::uint64_t count = parse_unsigned(typed.substr(slash + 1));
    if (number < 1 || number > count || count > most_shards)
        throw UserError(fmt::format("'{}' is not I/N with 1 ≤ I ≤ N ≤ {}", typed, most_shards));
    return {number - 1, count};
}

std::set<Activity> skipped_from(const Arguments& arguments) {
    std::set<Activity> skipped;
    arguments.each("skip", [&](const std::string& typed) {
        for (const std::string& name : split_words(replaced(typed, ",", " ")))
            skipped.insert(parse_activity(name));
    });
    return skipped;
}

std::vector<std::string> build_words_from(const Arguments& arguments) {
    std::vector<std::string> words;
    for (const std::string option : {"config", "lang", "std", "flags"}) {
        for (const std::string& typed : arguments.values(option))
            words.push_back("--" + option + "=" + typed);
    }
    return words;
}

// What the command line says, whether or not it is complete.
NightPlan plan_from(const Arguments& arguments, Shard shard) {
    const StressOptions options = stress_options_from(arguments);
    NightPlan plan{
        options.seed, shard.count, options.budget, skipped_from(arguments), {}, build_words_from(arguments)};
    if (!plan.budget.cases && !plan.budget.time) plan.budget.time = usual_night;
    // Shards must agree on a seed without talking to each other.
    if (shard.count > 1 && !arguments.has("seed"))
        plan.seed = parse_unsigned(date_text(std::time(nullptr), "%Y%m%d"));
    return plan;
}

std::vector<std::string> problem_names(const Arguments& arguments) {
    std::vector<std::string> names = arguments.operands();
    if (const std::optional<std::string> name = arguments.value("problem")) names.push_back(*name);
    return names;
}

// A resumed run keeps its plan, but for its budget.
void take_up(StoredNight& stored, const NightPlan& typed, Shard shard, const Arguments& arguments) {
    NightPlan& plan = stored.night.plan;
    ShardLog& log = stored.night.logs.front();
    const auto require = [&](bool holds, const std::string& what) {
        if (holds) return;
        throw UserError(fmt::format("--resume: the run in {} {}; leave out --resume to start a new one",
                                    display_path(stored.out), what));
    };
    require(!stored.night.is_merged, "is a merge of shards");
    require(!arguments.has("seed") || typed.seed == plan.seed, fmt::format("has the seed {}", plan.seed));
    require(!arguments.has("shard") || (shard.index + 1 == log.shard && shard.count == plan.shards),
            fmt::format("is shard {}/{}", log.shard, plan.shards));
    require(!arguments.has("skip") || typed.skipped == plan.skipped, "skips different activities");
    require(typed.build_options.empty() || typed.build_options == plan.build_options,
            "has different build options");
    const auto place = [](const PlannedProblem& problem) {
        return problem.folder.empty() ? problem.name : problem.folder.string();
    };
    require(problem_names(arguments).empty() ||
                std::ranges::equal(problems_named(problem_names(arguments)), plan.problems, {}, place, place),
            "has different problems");
    if (arguments.has("for") || arguments.has("cases")) plan.budget = typed.budget;
    // What was found of an earlier version says nothing about this one.
    if (const std::vector<std::string> changed = changed_problems(plan); !changed.empty()) {
        tell(changed.front() + " has changed since the run began, so the run starts again");
        take_fingerprints(plan);
        stored = new_night(stored.out, plan, log.shard);
        return;
    }
    log.ended = log.ended && !next_assignment(plan, log);
    tell(log.ended
             ? "the run has already finished"
             : fmt::format("resuming after {}, with the seed {}", format_duration(log.spent()), plan.seed));
}

Status run_nightly(const Arguments& arguments) {
    const Shard shard = arguments.parsed("shard", parse_shard).value_or(Shard());
    NightPlan plan = plan_from(arguments, shard);
    const fs::path out = out_folder_from(arguments);
    const std::size_t jobs = jobs_from(arguments);
    NightMachine machine{out, {}, stress_options_from(arguments).shrink_budget};

    Journal journal(out);
    std::optional<StoredNight> stored = arguments.has("resume") ? latest_night(out) : std::nullopt;
    if (stored) {
        take_up(*stored, plan, shard, arguments);
    } else {
        plan.problems = problems_named(problem_names(arguments));
        take_fingerprints(plan);
        tell(fmt::format("{}, with the seed {}", counted(plan.problems.size(), "problem"), plan.seed));
        stored = new_night(out, std::move(plan), shard.index + 1);
    }
    std::vector<std::string> words = stored->night.plan.build_options;
    words.insert(words.end(), {"--out=" + out.string(), fmt::format("--jobs={}", jobs),
                               "--launch=" + arguments.value("launch").value_or("auto")});
    const Arguments settings(nightly_command(), words);
    executor_from(settings, {});  // a mistake in these is the user's, not that of each problem
    machine.executor_for = [&](const Problem& problem) { return executor_from(settings, problem); };
    return show(work_through(*stored, journal, machine), arguments);
}

}  // namespace

CommandInfo nightly_command() {
    return {"nightly",
            "[PROBLEM…]",
            "test many problems for a long time; a run that was stopped can be resumed",
            {"nightly --for 2h --html night.html", "nightly --resume",
             "nightly problems --for 1h --seed 7 --shard 2/4 --out shard-2"},
            {{"The run", {"problem", "for", "cases", "seed", "shard", "skip", "resume"}},
             {"Running", {"jobs", "launch", "shrink-for", "out"}},
             report_options(),
             compiler_options()},
            run_nightly};
}

}  // namespace gauntlet
