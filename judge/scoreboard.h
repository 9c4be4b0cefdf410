// Judging: one verdict for each program on each test.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/packages/report.h"
#include "judge/test_plan.h"

namespace gauntlet {

struct Cell {
    Verdict verdict = Verdict::ac;
    bool unchecked = false;  // it ended well, but there was no answer to hold it against
    Seconds cpu{0};
    Seconds wall{0};
    std::uint64_t memory = 0;
    std::string message;
    Feedback feedback;
    bool was_cut_short = false;  // for want of time
};

struct Row {
    std::string program;
    Expectation expect;
    bool slow = false;
    bool compiled = true;
    std::vector<std::optional<Cell>> cells;  // by test; none where the test is beyond its bounds

    std::set<Verdict> failures() const;
    Verdict verdict() const;  // on the first test that it failed
    std::size_t compared() const;
    const Cell* slowest() const;
    std::uint64_t peak_memory() const;
};

struct Scoreboard {
    std::string problem;
    Limits limits;
    std::optional<std::uint64_t> seed;  // if any test was generated
    std::vector<std::string> tests;
    std::vector<Row> rows;
    std::vector<Finding> findings;  // each program's first failure of each kind
    std::vector<std::string> warnings;
    std::vector<std::string> objections;  // why this is no pass, where no finding says so
    Standing standing = Standing::passed;
    std::optional<PackageReport> package;
};

struct JudgingRules {
    double too_slow_margin = 0;     // a declared TLE may run to this many times the limit, until it has once
    bool stops_at_timeout = false;  // a program that has run out of time gets no more tests
};

Scoreboard judge_all(Jury& jury, const std::vector<PlannedTest>& tests, const FindingStore& store,
                     JudgingRules rules = {});

// The warning for answers that were all empty.
std::string empty_outputs_warning();

}  // namespace gauntlet
