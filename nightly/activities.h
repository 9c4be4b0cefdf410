// Taking one step of a night.
#pragma once

#include <functional>
#include <memory>

#include "nightly/agenda.h"
#include "runner/exec/executor.h"

namespace gauntlet {

// What a shard needs of the machine, which may change when it is resumed.
struct NightMachine {
    fs::path out;
    std::function<std::unique_ptr<Executor>(const Problem&)> executor_for;
    Seconds shrink_budget{10};
};

// A broken problem, a fault of the machine and an interrupt are all told in the step.
NightStep take_step(const NightPlan& plan, const ShardLog& log, const Assignment& assignment,
                    const NightMachine& machine);

}  // namespace gauntlet
