// What a package says that one of its submissions does.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "problem/formats/scoring.h"

namespace gauntlet {

using Verdicts = std::set<Verdict>;

// AC, and every way to fail on a test.
Verdicts any_verdict();

struct Promise {
    std::string scope;             // as the package names it; empty for all tests
    std::set<std::string> tests;   // those in the scope
    std::set<std::string> groups;  // those whose score is meant
    Verdicts permitted = any_verdict();
    Verdicts required;  // one of these, on some test; empty for no such demand
    Verdicts overall;   // the first failure, or AC without any, is one of these; empty for no such demand
    std::optional<std::pair<double, double>> score;
    bool is_partial = false;  // it scores, but not in full
    std::string message;      // the checker says this on some test
    bool bounds_limit_below = false;
    bool bounds_limit_above = false;

    // With the bounds on the time limit that follow from the verdicts.
    static Promise of(Verdicts permitted, Verdicts required = {});

    bool covers(const std::string& test) const { return scope.empty() || tests.contains(test); }
};

// The part of the promises that holds on every input.
Expectation expectation_of(const std::vector<Promise>& promises);

// How those results, by test and in order, break the promise, as words that follow the program's name.
std::optional<std::string> breach_of(const Promise& promise,
                                     const std::vector<std::pair<std::string, TestResult>>& results);
std::optional<std::string> breach_of(const Promise& promise, const ProgramScore& score,
                                     const Scoring& scoring);

// Whether the pattern fits the path or a folder above it. '*' stays within a name, and {a,b} is either.
bool glob_covers(const std::string& pattern, const std::string& path);

}  // namespace gauntlet
