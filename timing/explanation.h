// The part of a timing run that says why: how each program's time grows, and where it goes.
#pragma once

#include <vector>

#include "timing/stopwatch.h"

namespace gauntlet::timing {

struct Subject {
    Contender& contender;
    ProgramTiming& timing;
    Seconds quickest{0};  // of its runs on its worst input
};

// Sets ladders, growth and the outcome's size, where the problem has a spec. A crash on the way is a mishap.
void measure_growth(const Stopwatch& stopwatch, const std::vector<Subject>& subjects,
                    const TimingOptions& options, Seconds budget, TimingOutcome& outcome);

void measure_shares(Jury& jury, const std::vector<Subject>& subjects);

}  // namespace gauntlet::timing
