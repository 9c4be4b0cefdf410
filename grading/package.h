// Judging by a package's own rules.
#pragma once

#include "cases/finding_store.h"
#include "findings/outcome.h"

namespace gauntlet {

// The setter's check of a package that has its answers: its tests are valid, and its submissions keep their
// promises.
ProblemResult check_package(Problem problem, Executor& executor, BuildOptions options,
                            const FindingStore& store);

// Adds the scores and the broken promises to a result that has all the package's tests.
void review_by_package(const Programs& programs, PackageReport report, ProblemResult& result);

// Where a package states no time limit, derives it from the submissions that bound it from below.
void settle_time_limit(Problem& problem, Executor& executor);

}  // namespace gauntlet
