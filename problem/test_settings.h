// What a package may set for each test, and what a checker may say beyond its verdict.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "problem/comparison.h"

namespace gauntlet {

// Whatever is left out is the problem's.
struct TestSettings {
    std::vector<std::string> program_arguments;
    std::map<std::string, std::vector<std::string>> validator_arguments;  // by the validator's name
    std::optional<std::vector<std::string>> checker_arguments;            // a Kattis interactor's too
    std::optional<Comparison> comparison;
    std::optional<double> full_marks;  // the points from a testlib checker that mean "right"
};

struct Feedback {
    std::optional<double> score;
    std::optional<double> share;  // of the test's points
    std::string message;
    std::optional<double> partial_share;  // what an answer earns that is not fully right
};

}  // namespace gauntlet
