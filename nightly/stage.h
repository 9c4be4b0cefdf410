// What the activities share during one step: the problem, who is still in the running, and the result so far.
#pragma once

#include <functional>
#include <memory>

#include "judge/finding_store.h"
#include "nightly/activities.h"
#include "stress/stress.h"

namespace gauntlet {

class Stage {
public:
    Stage(const NightPlan& plan, const ShardLog& log, const Assignment& assignment, const NightSite& site,
          NightStep& step);

    const NightPlan& plan() const { return plan_; }
    const Assignment& assignment() const { return assignment_; }
    const NightSite& site() const { return site_; }
    const Problem& problem() const { return problem_; }
    const FindingStore& store() const { return store_; }
    Workshop& workshop() { return workshop_; }
    NightStep& step() { return step_; }

    // The largest inputs of a package are its stored tests, and a guessed spec knows none larger.
    bool generates_full_size() const {
        return problem_.generates() && !problem_.package && !problem_.spec_is_inferred;
    }

    // Those that are `wanted` and have not failed tonight. One finding a program keeps the night bounded.
    std::vector<Solver> solvers(const std::function<bool(const Solver&)>& wanted) const;
    std::vector<Solver> sound_solvers() const;

    JuryOptions jury_options(bool sanitize = false) const;

    // Compiles, off the clock. The jury before it ends.
    Jury& convene(const std::vector<Solver>& programs, bool sanitize = false);
    Seconds time_compiling() const { return compiling_; }

    // Differs between shards and between turns.
    std::uint64_t step_seed() const;

    // For the case numbers that follow this shard's earlier steps.
    StressOptions search_options() const;

    // A MachineError if one of the findings behind the result could not be saved.
    void add(const ProblemRecord& result, const std::vector<Finding>& findings);

private:
    std::uint64_t activity_seed() const;

    const NightPlan& plan_;
    const Assignment& assignment_;
    const NightSite& site_;
    NightStep& step_;
    Shard shard_;
    Problem problem_;
    FindingStore store_;
    std::set<std::string> failed_;
    Workshop workshop_;
    std::unique_ptr<Jury> jury_;
    Seconds compiling_{0};
};

// The activities that have files of their own.
void catch_declared_faults(Stage& stage);
void time_against_baseline(Stage& stage);
void hunt_slow_inputs(Stage& stage);

}  // namespace gauntlet
