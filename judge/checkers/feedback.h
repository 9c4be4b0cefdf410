// What a checker says: its verdict, and for a package's test perhaps a score.
#pragma once

#include <string>

#include "problem/test_settings.h"
#include "problem/verdict.h"

namespace gauntlet {

struct Ruling {
    Verdict verdict = Verdict::ac;  // AC, WA or JE
    std::string message;
    Feedback feedback;
};

constexpr const char* kattis_message_file = "judgemessage.txt";
constexpr const char* kattis_score_file = "score.txt";
constexpr const char* kattis_share_file = "score_multiplier.txt";

// From those files. A score that is no number makes the ruling JE.
void read_kattis_feedback(const RunResult& run, const std::string& checker, Ruling& ruling);

// From "points 2.5 …". Full marks make the ruling AC.
void read_testlib_points(const RunResult& run, const TestSettings& settings, Ruling& ruling);

}  // namespace gauntlet
