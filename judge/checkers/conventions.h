// What the run of a checker or an interactor means, in each judge's convention.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "problem/problem.h"

namespace gauntlet {

constexpr const char* kattis_message_file = "judgemessage.txt";
constexpr const char* kattis_score_file = "score.txt";
constexpr const char* kattis_share_file = "score_multiplier.txt";
constexpr const char* kattis_next_pass_file = "nextpass.in";

// What a Kattis validator has left in its feedback folder.
using FeedbackFiles = std::map<std::string, std::string>;

struct Ruling {
    Verdict verdict = Verdict::ac;  // AC, WA or JE
    std::string message;
    Feedback feedback;
    std::optional<std::string> next_input;  // the program is to be run again on this
    FeedbackFiles kept;                     // for the validator's next call
};

// The message is empty unless there is more to say than what the checker printed. `full_marks` are the points
// from testlib that mean "right".
Ruling read_ruling(Convention convention, const RunResult& run, std::optional<double> full_marks = {});

// Whether it ended well and printed what would be a verdict for CMS or SIO2.
bool seems_to_print_verdict(const RunResult& run);

// Whether a script died of a mistake in its own text, whatever it was given.
bool is_broken_script(const RunResult& run);

}  // namespace gauntlet
