// A whole `judge` run: which tests, and by whose rules.
#pragma once

#include <cstdint>
#include <vector>

#include "cases/finding_store.h"
#include "findings/outcome.h"

namespace gauntlet {

// A UserError if there are no tests.
Outcome judge(const Problem& problem, const std::vector<Solver>& solvers, Executor& executor,
              BuildOptions options, const FindingStore& store, std::uint64_t seed);

}  // namespace gauntlet
