// What a package's checker says beyond its verdict.
#pragma once

#include "judge/arbiter.h"

namespace gauntlet {

// From the files of the feedback folder. A score that is no number makes the ruling JE.
void read_kattis_feedback(const Sandbox& sandbox, const std::string& checker, Ruling& ruling);

// From "points 2.5 …". Full marks make the ruling AC.
void read_testlib_points(const RunResult& run, const TestSettings& settings, Ruling& ruling);

}  // namespace gauntlet
