#include "nightly/night.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "nightly/agenda.h"

namespace gauntlet {
namespace {

// The fault of the machine that no later step has overcome.
const NightStep* open_trouble(const ShardLog& log, std::size_t problem) {
    const NightStep* troubled = nullptr;
    for (const NightStep& step : log.steps) {
        if (step.problem != problem) continue;
        if (!step.trouble.empty()) troubled = &step;
        if (troubled != nullptr && step.counts && step.activity == troubled->activity) troubled = nullptr;
    }
    return troubled;
}

void object_if_nothing_was_compared(ProblemRecord& problem) {
    if (problem.standing() != Standing::passed) return;
    bool has_any = !problem.findings.empty();
    for (const ProgramRecord& program : problem.programs) {
        has_any |= program.compared() > 0;
        if (program.is_reference || !program.expected.empty()) continue;
        const Score* stressed = program.score(name_of(Activity::stress));
        if (program.compared() > 0 && stressed != nullptr && stressed->compared == 0)
            problem.warnings.push_back(
                fmt::format("stress had no answers to compare those of {} with", program.name));
        if (program.compared() == 0)
            problem.complaints.push_back(
                {Standing::unproven,
                 fmt::format("no answer of {} was compared with anything", program.name)});
    }
    if (!has_any && problem.complaints.empty())
        problem.complaints.push_back({Standing::unproven, "no answer was compared with anything"});
}

ProblemRecord problem_record(const Night& night, std::size_t index) {
    ProblemRecord problem{.name = night.plan.problems[index].name};
    for (const ShardLog& log : night.logs) {
        problem.add(progress_of(log, index));
        if (const NightStep* step = open_trouble(log, index))
            problem.complaints.push_back({Standing::broken, name_of(step->activity) + ": " + step->trouble});
    }
    std::ranges::sort(problem.checks, {}, parse_activity);
    if (std::ranges::any_of(night.logs, &ShardLog::ended)) object_if_nothing_was_compared(problem);
    return problem;
}

void account_for_shards(const Night& night, Record& record) {
    const std::uint64_t count = night.plan.shards;
    for (std::uint64_t shard = 1; shard <= count; ++shard) {
        const auto log = std::ranges::find(night.logs, shard, &ShardLog::shard);
        const std::string name = count == 1 ? "the run" : fmt::format("shard {}/{}", shard, count);
        if (log == night.logs.end()) {
            if (night.is_merged) record.complaints.push_back({Standing::unproven, name + " is missing"});
        } else if (!log->ended) {
            record.complaints.push_back(
                {Standing::unproven,
                 name + " has not finished; to go on, run its command again with --resume"});
        } else if (const std::string left_out = never_started(night.plan, *log); !left_out.empty()) {
            record.warnings.push_back(fmt::format("{} had no time left for {}", name, left_out));
        }
    }
    for (const std::string& refusal : night.refusals)
        record.complaints.push_back({Standing::unproven, refusal});
    if (count == 1) return;
    record.shards = night.is_merged ? fmt::format("{} of {} shards", night.logs.size(), count)
                                    : fmt::format("shard {}/{}", night.logs.front().shard, count);
}

}  // namespace

std::string name_of(Activity activity) {
    constexpr const char* names[] = {"replay", "stress", "faults", "checked", "limits", "timing", "hack"};
    return names[static_cast<int>(activity)];
}

Activity parse_activity(std::string_view name) {
    std::vector<std::string> names;
    for (const Activity activity : all_activities) {
        if (name_of(activity) == name) return activity;
        names.push_back(name_of(activity));
    }
    throw UserError(fmt::format("'{}' is not one of {}", name, joined(names, ", ")));
}

Seconds ShardLog::spent() const {
    Seconds sum{0};
    for (const NightStep& step : steps) sum += step.counts ? step.spent : Seconds(0);
    return sum;
}

ProblemRecord progress_of(const ShardLog& log, std::size_t problem) {
    ProblemRecord sum;
    for (const NightStep& step : log.steps) {
        if (step.problem == problem) sum.add(step.result);
    }
    return sum;
}

Record record_of(const Night& night) {
    Record record{.command = "nightly", .seed = night.plan.seed, .started = night.logs.front().started};
    for (const ShardLog& log : night.logs) {
        record.started = std::min(record.started, log.started);
        record.time += log.spent();
    }
    for (std::size_t index = 0; index < night.plan.problems.size(); ++index)
        record.problems.push_back(problem_record(night, index));
    account_for_shards(night, record);
    return record;
}

}  // namespace gauntlet
