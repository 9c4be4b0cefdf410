// The rules that need no programs: flags, globs, scores and limits.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "base/error.h"
#include "grading/time_limit.h"
#include "grading/validate_package.h"
#include "problem/formats/kattis.h"

namespace gauntlet {
namespace {

using enum Verdict;

bool accepts(const std::vector<std::string>& flags, std::string_view answer, std::string_view output) {
    return !compare(kattis_comparison(flags), answer, output);
}

TEST(KattisComparison, FollowsItsFlags) {
    EXPECT_TRUE(accepts({}, "Yes 1\n", " yES\n1"));
    EXPECT_FALSE(accepts({}, "1", "1.0"));
    EXPECT_FALSE(accepts({"case_sensitive"}, "Yes", "yes"));
    EXPECT_TRUE(accepts({"space_change_sensitive"}, "Yes  1\n", "yes  1\n"));
    for (const char* output : {"Yes 1\n", "Yes  1", " Yes  1\n", "Yes  1\n\n", "Yes\t 1\n"})
        EXPECT_FALSE(accepts({"space_change_sensitive"}, "Yes  1\n", output)) << output;
    EXPECT_TRUE(accepts({"float_tolerance", "1e-6"}, "1000000007", "1000000008"));
    EXPECT_FALSE(accepts({"float_absolute_tolerance", "1e-6"}, "1000000007", "1000000008"));
    EXPECT_FALSE(accepts({"float_relative_tolerance", "1e-6"}, "0", "1e-9"));
    EXPECT_TRUE(accepts({"float_absolute_tolerance", "0.1"}, "1", "1.1"));
    EXPECT_THROW(kattis_comparison({"float_tolerance"}), UserError);
    EXPECT_THROW(kattis_comparison({"float_tolerance", "nan"}), UserError);
}

TEST(Glob, CoversWhatLiesBelowAMatch) {
    EXPECT_TRUE(glob_covers("accepted", "accepted/a.py"));
    EXPECT_TRUE(glob_covers("*/{a,b{1,2}}.py", "accepted/b2.py"));
    EXPECT_TRUE(glob_covers("secret/*-easy/", "secret/1-easy/3"));
    EXPECT_FALSE(glob_covers("accept", "accepted/a.py"));
    EXPECT_FALSE(glob_covers("*.py", "accepted/a.py"));
    EXPECT_FALSE(glob_covers("secret/1", "secret/10"));
}

ScoreNode three_tests(ScoreNode group) {
    for (const int points : {1, 2, 4})
        group.parts.push_back({.name = std::to_string(points), .is_test = true, .points = points});
    return group;
}

GroupResult total(const ScoreNode& root, std::map<std::string, TestResult> results) {
    return score_of("", {root}, [&](const std::string& test) { return results[test]; }).total;
}

TEST(Scoring, AggregatesInEachWay) {
    using enum Aggregation;
    for (const auto& [aggregation, score] :
         std::map<Aggregation, double>{{sum, 5}, {min, 0}, {max, 4}, {average, 5.0 / 3}, {least_share, 0}})
        EXPECT_EQ(total(three_tests({.aggregation = aggregation}), {{"2", {wa}}}).score, score);
    EXPECT_EQ(total(three_tests({.aggregation = least_share}), {}).score, 7);
    EXPECT_EQ(total(three_tests({.stops_at_failure = true}), {{"2", {wa}}}).score, 1);
    EXPECT_EQ(total(three_tests({}), {{"1", {ac, {.score = 10}}}, {"4", {ac, {.share = 0.25}}}}).score, 13);
    EXPECT_THROW(total(three_tests({.most = 6}), {}), JuryError);
}

TEST(Scoring, ACompleteGroupTakesItsLowestShare) {
    const ScoreNode group = three_tests({.aggregation = Aggregation::least_share});
    EXPECT_EQ(total(group, {{"1", {wa, {.partial_share = 0.75}}}, {"4", {wa, {.partial_share = 0.5}}}}).score,
              3.5);
    EXPECT_EQ(total(group, {{"1", {re, {.partial_share = 0.75}}}}).score, 0);
}

TEST(Scoring, AGroupNeedsAllThatItsNeedsNeed) {
    const auto group = [](const std::string& name, const std::string& needed) {
        return ScoreNode{
            .name = name, .parts = {{.name = name + "/1", .is_test = true, .points = 1}}, .needs = {needed}};
    };
    const ScoreNode chain{.parts = {group("a", "a"), group("b", "a"), group("c", "b")}};
    EXPECT_EQ(total(chain, {}).score, 3);
    EXPECT_EQ(total(chain, {{"a/1", {wa}}}).score, 0);
    EXPECT_EQ(total(chain, {{"b/1", {wa}}}).score, 1);
}

TEST(Scoring, AScoreAgainstTheRulesIsTheJurysFault) {
    using enum CheckerScore;
    const auto score = [](CheckerScore rule, const TestResult& result) {
        return total({.name = "t", .is_test = true, .points = 5, .least = 0, .checker_score = rule},
                     {{"t", result}})
            .score;
    };
    EXPECT_THROW(score(optional, {ac, {.score = -7}}), JuryError);
    EXPECT_THROW(score(optional, {wa, {.score = 0}}), JuryError);
    EXPECT_THROW(score(required, {ac}), JuryError);
    EXPECT_THROW(score(forbidden, {ac, {.share = 1}}), JuryError);
    EXPECT_EQ(score(ignored, {ac, {.score = -7}}), 5);
    EXPECT_EQ(score(required, {wa}), 0);
    EXPECT_EQ(score(optional, {tle, {.share = 1}}), 0);
}

TEST(Scoring, AGroupIsLostOnlyWhereOneFailureDecides) {
    const auto is_lost = [](const ScoreNode& group, const std::string& test) {
        return is_group_lost({.parts = {three_tests(group)}}, test, [](const std::string& name) {
            return name == "2" ? std::optional(TestResult{tle}) : std::nullopt;
        });
    };
    EXPECT_TRUE(is_lost({.aggregation = Aggregation::min}, "4"));
    EXPECT_TRUE(is_lost({.stops_at_failure = true}, "4"));
    EXPECT_FALSE(is_lost({.stops_at_failure = true}, "1"));
    EXPECT_FALSE(is_lost({}, "4"));
}

TEST(Scoring, GivesAGroupItsVerdict) {
    const std::map<std::string, TestResult> results = {{"2", {wa}}, {"4", {re}}};
    EXPECT_EQ(total(three_tests({}), results).verdict, wa);
    EXPECT_EQ(total(three_tests({.verdict = GroupVerdict::worst_error}), results).verdict, re);
    EXPECT_EQ(total(three_tests({.any_part_will_do = true}), results).verdict, ac);
    EXPECT_EQ(total(three_tests({.verdict = GroupVerdict::always_accept}), {{"1", {je}}}).verdict, je);
}

TEST(TimeLimit, IsTheLeastMultipleWithRoom) {
    const TimingRule rule{.above_accepted = 5, .resolution = Seconds(1)};
    EXPECT_EQ(limit_above(Seconds(0), rule), Seconds(1));
    EXPECT_EQ(limit_above(Seconds(0.6), rule), Seconds(3));
    EXPECT_EQ(limit_above(Seconds(0.601), rule), Seconds(4));
}

TEST(TimeLimit, TheMarginLiesBetweenTheWorstTestsOfBothSides) {
    const auto row = [](const char* name, double first, double second) {
        const auto cell = [](double time) {
            return Score{.verdict = time > 1 ? tle : ac, .cpu = Seconds(time)};
        };
        return ProgramResult{.name = name, .scores = {{"a", cell(first)}, {"b", cell(second)}}};
    };
    const ProblemResult board{.limits = Limits(),
                              .checks = {"a", "b"},
                              .programs = {row("fast", 0.1, 0.2), row("fair", 0.6, 0.1),
                                           row("slow", 0.1, 1.2), row("slower", 3, 1.1)}};
    Package package;
    package.promises["fast"] = package.promises["fair"] = {Promise::of({ac})};
    package.promises["slow"] = package.promises["slower"] = {Promise::of({ac, tle}, {tle})};
    const TimeMargin margin = margin_of(board, package);
    EXPECT_DOUBLE_EQ(margin.ratio().value_or(0), 2);
    EXPECT_DOUBLE_EQ(margin.suggested.value_or(Seconds(0)).count(), 1.2);
    EXPECT_EQ(margin_warnings(margin, Seconds(1), package.timing).size(), 2U);
}

TEST(Sha256, IsSpelledAsInHashJson) {
    EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace gauntlet
