// Scores, test by test and group by group. Every format's rules are settings of the same tree.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problem/formats/package_report.h"
#include "problem/test_settings.h"

namespace gauntlet {

// Under `least_share`, a group earns its points times the least share that any of its tests has earned.
enum class Aggregation : std::uint8_t { sum, min, max, average, least_share };
enum class CheckerScore : std::uint8_t { optional, required, forbidden, ignored };
enum class GroupVerdict : std::uint8_t { first_error, worst_error, always_accept };

// A group, or a single test.
struct ScoreNode {
    std::string name;
    bool is_test = false;
    std::vector<ScoreNode> parts;
    std::optional<double> points;  // of a right test, or a whole group under `least_share`
    double points_if_wrong = 0;
    double most = std::numeric_limits<double>::infinity();    // a higher score is the jury's fault
    double least = -std::numeric_limits<double>::infinity();  // so is a lower one that is accepted
    CheckerScore checker_score = CheckerScore::optional;
    Aggregation aggregation = Aggregation::sum;
    GroupVerdict verdict = GroupVerdict::first_error;
    bool any_part_will_do = false;  // for its verdict
    bool stops_at_failure = false;
    bool counts = true;              // towards the group above
    std::vector<std::string> needs;  // groups that must be passed whole, with all that they need
};

struct Scoring {
    ScoreNode root;
    std::optional<double> best;  // the full score
};

struct TestResult {
    Verdict verdict = Verdict::ac;
    Feedback feedback;
};

// Nothing for a test that was not run, which counts as too slow.
using TestResults = std::function<std::optional<TestResult>(const std::string& test)>;

// A JuryError if the checker's scores break the rules.
ProgramScore score_of(const std::string& program, const Scoring& scoring, const TestResults& results);

// Whether that test's group has lost its points already, whatever the test's own result.
bool is_group_lost(const ScoreNode& root, const std::string& test, const TestResults& results);

const ScoreNode* find_node(const ScoreNode& root, const std::string& name);

// But for the rounding of sums.
bool is_at_most(double score, double bound);

// The whole text as a decimal number.
std::optional<double> finite_number(std::string_view text);

}  // namespace gauntlet
