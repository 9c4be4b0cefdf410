// Judging by a package's own rules.
#pragma once

#include "judge/scoreboard.h"

namespace gauntlet {

// The setter's check of a prepared package: its tests are valid, and its submissions keep their promises.
Scoreboard check_package(Problem problem, Workshop& workshop, JuryOptions options, const FindingStore& store);

// Adds the scores and the broken promises to a board that has all the package's tests.
void review_by_package(const Jury& jury, Scoreboard& board);

// Where a prepared package states no time limit, derives it from the submissions that bound it from below.
void settle_time_limit(Problem& problem, Workshop& workshop);

}  // namespace gauntlet
