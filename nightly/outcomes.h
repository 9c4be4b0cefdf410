// From what stress, judge and time have found to the common record.
#pragma once

#include "judge/scoreboard.h"
#include "nightly/record.h"
#include "stress/stress.h"
#include "timing/hack.h"
#include "timing/timing.h"

namespace gauntlet {

FindingRecord record_of(const Finding& finding, const std::string& check);

// Scores under `check`, findings and warnings. The objections are left to the caller.
ProblemRecord scores_of(const StressOutcome& outcome, const std::string& check);
ProblemRecord scores_of(const TimingOutcome& outcome, const std::string& check);
ProblemRecord scores_of(const HackOutcome& outcome, const std::string& check);

// The same; with an empty `check`, each test is a column.
ProblemRecord scores_of(const Scoreboard& board, const std::string& check);

// A whole command's record, with the standing that the command has.
Record record_of(const StressOutcome& outcome);
Record record_of(const Scoreboard& board);
Record record_of(const TimingOutcome& outcome);

}  // namespace gauntlet
