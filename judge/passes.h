// A run that the jury takes part in: by talking to the program, by asking for it to be run again, or both.
#pragma once

#include "judge/worker.h"

namespace gauntlet {

// The limits hold for each pass, and the result has the most that any used. Its output is what is left to be
// held against an answer.
Run run_in_passes(const Worker& worker, const Executable& executable, const Worker::Task& task,
                  const Limits& limits, Isolation isolation);

}  // namespace gauntlet
