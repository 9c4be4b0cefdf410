// Taking one step of a night.
#pragma once

#include <functional>

#include "judge/jury.h"
#include "nightly/agenda.h"

namespace gauntlet {

// What a shard needs of the machine, which may change when it is resumed.
struct NightSite {
    fs::path out;
    std::function<Workshop(const Problem&)> workshop_for;
    LaunchMode launch = LaunchMode::automatic;
    Seconds shrink_budget{10};
};

// A broken problem, a fault of the machine and an interrupt are all told in the step.
NightStep take_step(const NightPlan& plan, const ShardLog& log, const Assignment& assignment,
                    const NightSite& site);

}  // namespace gauntlet
