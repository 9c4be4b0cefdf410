// Shrinking a failure: the shrinker proposes smaller inputs, and the referees say which still fail alike.
#pragma once

#include <string>
#include <vector>

#include "stress/confirmation.h"

namespace gauntlet {

struct MinimiseOptions {
    Seconds budget{10};
    bool repeatable = false;      // give up by a count of attempts, not by the clock, while the budget lasts
    bool large_timeouts = false;  // each attempt at one takes the whole time limit
    std::uint64_t seed = 0;       // for the generator's samples, if the input's shape must be inferred
};

struct Minimised {
    Sighting sighting;
    std::size_t tokens_before = 0;  // 0 if the input is as it was
    std::vector<std::string> remarks;
};

// Uses all workers. On Ctrl-C it returns the best so far.
Minimised minimise(Sighting sighting, Jury& jury, const MinimiseOptions& options);

}  // namespace gauntlet
