// What the programs did on a case, as numbers. A case with a number not seen before did something new.
#pragma once

#include <cstdint>
#include <vector>

#include "judge/round.h"

namespace gauntlet {

struct Feature {
    std::uint32_t hash = 0;
    std::uint32_t program = 0;
};

// The kind of answer at that size of input, and the traces of hardened builds. Beside traces the kinds of
// answers gain little, but they are all that a program in another language than C or C++ gives. Counts of
// loop rounds gain nothing.
void add_features(const Case& given, const Round& round, std::vector<Feature>& features);

}  // namespace gauntlet
