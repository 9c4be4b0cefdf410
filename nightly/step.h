// What the activities share during one step: the problem, who is still in the running, and the result so far.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/hash.h"
#include "nightly/activities.h"
#include "stress/stress.h"

namespace gauntlet {

class StepContext {
public:
    StepContext(const NightPlan& night_plan, const ShardLog& log, const Assignment& given,
                const NightMachine& on, NightStep& taken);

    // The largest inputs of a package are its stored tests, and a guessed spec knows none larger.
    bool generates_full_size() const {
        return problem.generates() && !problem.package && !problem.spec_is_guess;
    }

    // Those that are `wanted` and have not failed tonight. One finding a program keeps the night bounded.
    std::vector<Solver> solvers(const std::function<bool(const Solver&)>& wanted) const;
    std::vector<Solver> sound_solvers() const;

    BuildOptions build_options(bool sanitize = false) const {
        return {sanitize, !plan.skipped.contains(Activity::checked)};
    }

    // Compiles, off the clock. The Programs before these are gone.
    const Programs& build(const std::vector<Solver>& judged, bool sanitize = false);
    Seconds time_compiling() const { return compiling_; }

    // Differs between shards and between turns.
    std::uint64_t step_seed() const {
        return derive_seed(activity_seed(), assignment.turn * shard_.count + shard_.index);
    }

    // For the case numbers that follow this shard's earlier steps.
    StressOptions search_options() const;

    // Adds a result as the one column of that activity. A MachineError if one of its findings could not be
    // saved.
    void add(ProblemResult result, Activity column);

    const NightPlan& plan;
    const Assignment& assignment;
    const NightMachine& machine;
    NightStep& step;
    Problem problem;
    FindingStore store;
    std::unique_ptr<Executor> executor;

private:
    std::uint64_t activity_seed() const {
        return hash64(plan.problems[assignment.problem].name + "/" + name_of(assignment.activity), plan.seed);
    }

    Shard shard_;
    std::set<std::string> failed_;
    std::optional<Programs> programs_;
    Seconds compiling_{0};
};

// The activities that have files of their own.
void catch_declared_faults(StepContext& context);
void time_against_baseline(StepContext& context);
void hunt_slow_inputs(StepContext& context);

}  // namespace gauntlet
