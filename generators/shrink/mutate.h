// Random small changes to an input.
#pragma once

#include "generators/random.h"
#include "generators/shrink/shrinker.h"

namespace gauntlet::shrinking {

// Drops `drops` positions (if that is negative, repeats as many), and changes a few values, places or
// branches.
Candidate mutated(const Shrinker& shrinker, const Input& base, int drops, Rng& rng);

}  // namespace gauntlet::shrinking
