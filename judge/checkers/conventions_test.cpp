#include "judge/checkers/conventions.h"

#include <gmock/gmock.h>

#include "judge/fake_problem.h"

namespace gauntlet {
namespace {

using enum Convention;
using enum Verdict;

Ruling testlib_says(int status, const std::string& said, std::optional<double> full_marks = {}) {
    return read_ruling(testlib, {.status = status, .errors = said}, full_marks);
}

TEST(Conventions, TestlibsPointsAreRightOnlyInFull) {
    EXPECT_EQ(testlib_says(7, "debug\npoints 10 all", 10).verdict, ac);
    EXPECT_EQ(testlib_says(7, "points 2.5", 10).verdict, wa);
    EXPECT_EQ(testlib_says(7, "points 2.5", 10).feedback.partial_share, 0.25);
    EXPECT_EQ(testlib_says(7, "points 0", 0).verdict, wa);
    EXPECT_EQ(testlib_says(7, "points 10").verdict, wa);
    EXPECT_EQ(testlib_says(1, "points 10", 10).verdict, wa);
}

TEST(Conventions, TestlibsPartialResultHasAnyStatus) {
    for (const int part : {0, 3, 42, 50}) {
        const std::string said = "partially correct (" + std::to_string(part) + ") some";
        EXPECT_EQ(testlib_says(part, said).verdict, wa) << part;
        EXPECT_EQ(testlib_says(part + 50, said).verdict, wa) << part;
    }
    EXPECT_EQ(testlib_says(40, "partially correct (40) ", 100).feedback.partial_share, 0.4);
    EXPECT_EQ(testlib_says(3, "FAIL not partially correct (40)").verdict, je);
}

TEST(Conventions, CmsAndSio2PrintTheirVerdicts) {
    const std::tuple<Convention, const char*, int, Verdict> rows[] = {{cms, "1.0\n", 0, ac},
                                                                      {cms, "0.5\n", 0, wa},
                                                                      {cms, "0\n", 0, wa},
                                                                      {cms, "fine\n", 0, je},
                                                                      {cms, "1.0\n", 1, je},
                                                                      {sio2, "OK\n", 0, ac},
                                                                      {sio2, "OK\n\n100\n", 0, ac},
                                                                      {sio2, "OK\nhalf\n50\n", 0, wa},
                                                                      {sio2, "OK\n\n200/3\n", 0, wa},
                                                                      {sio2, "WRONG\nno\n", 0, wa},
                                                                      {sio2, "WRONG\n", 1, wa},
                                                                      {sio2, "OK\n", 2, je},
                                                                      {sio2, "", 0, je},
                                                                      {sio2, "OK\n\nall\n", 0, je}};
    for (const auto& [convention, printed, status, verdict] : rows)
        EXPECT_EQ(read_ruling(convention, {.status = status, .output = printed}).verdict, verdict) << printed;
}

TEST(Conventions, OjRejectsByAnyFailureButItsOwnTimeout) {
    EXPECT_EQ(read_ruling(oj, {}).verdict, ac);
    EXPECT_EQ(read_ruling(oj, {.status = 3}).verdict, wa);
    EXPECT_EQ(read_ruling(oj, {.ending = Ending::signalled, .status = SIGABRT}).verdict, wa);
    EXPECT_EQ(read_ruling(oj, {.ending = Ending::out_of_time}).verdict, je);
}

class Rulings : public FakeProblem {
protected:
    static std::string file(const Call& call, const std::string& name) {
        std::string text;
        for (const auto& [given, bytes] : call.job.files) text = given == name ? bytes : text;
        return text;
    }

    Round round_on(const Case& given) {
        Worker worker{programs()};
        return judge_case(worker, given, {{0}});
    }

    // The program must say twice the input, and then get the input back from that.
    void use_two_passes() {
        problem.most_passes = 2;
        problem.checker = {executor.add("check", [](const Call& call) {
            if (file(call, "secret").empty())
                return RunResult{.status = 42,
                                 .files = {{"secret", file(call, "gauntlet.in")},
                                           {"nextpass.in", "-" + std::string(call.job.input)}}};
            return RunResult{.status = call.job.input == file(call, "secret") ? 42 : 43};
        })};
    }

    static RunResult there_and_back(const Call& call) {
        const std::int64_t number = call.numbers().front();
        return {.cpu = Seconds(number > 0 ? 0.7 : 0.6),
                .output = std::to_string(number > 0 ? 2 * number : -number / 2) + "\n"};
    }
};

TEST_F(Rulings, CmsIsGivenTheAnswerBeforeTheOutput) {
    judged("right", right);
    problem.checker = {
        executor.add("check",
                     [](const Call& call) {
                         return FakeExecutor::printing(call.job.arguments[1].ends_with("answer") ? 1 : 0);
                     }),
        cms};
    EXPECT_EQ(round_on({.text = "1 1", .answer = "1"}).runs[0]->verdict, ac);
}

TEST_F(Rulings, EachPassHasItsOwnLimitAndTheCheckerKeepsItsFiles) {
    use_two_passes();
    judged("right", there_and_back);
    const auto run = *round_on({"5\n"}).runs[0];
    EXPECT_EQ(run.verdict, ac);
    EXPECT_TRUE(run.compared);
    EXPECT_EQ(run.result.cpu, Seconds(0.7));
    EXPECT_EQ(run.transcript, "< 5\n> 10\n---\n< -10\n> 5\n");
}

TEST_F(Rulings, AFailureInAnyPassIsTheProgramsOwn) {
    use_two_passes();
    judged("wrong", [](const Call&) { return FakeExecutor::printing(4); });
    EXPECT_THAT(round_on({"5\n"}).runs[0]->message, testing::StartsWith("in pass 2: rejected"));
    executor.add("wrong", [](const Call& call) {
        return call.numbers().front() > 0 ? FakeExecutor::crashing() : there_and_back(call);
    });
    EXPECT_EQ(round_on({"5\n"}).runs[0]->verdict, re);
}

TEST_F(Rulings, APassTooManyIsTheJurysFault) {
    judged("right", right);
    problem.checker = {executor.add("check",
                                    [](const Call&) {
                                        return RunResult{.status = 42, .files = {{"nextpass.in", "1 1"}}};
                                    }),
                       kattis};
    for (const std::size_t passes : {1, 3}) {
        problem.most_passes = passes;
        EXPECT_TRUE(round_on({.text = "1 1", .answer = "1"}).fault) << passes;
    }
}

TEST_F(Rulings, AMultiPassCheckerThatNeedsAnAnswerGetsTheReferences) {
    problem.most_passes = 2;
    problem.checker = {executor.add("check", [](const Call& call) {
        return RunResult{.status = call.job.input == file(call, "gauntlet.ans") ? 42 : 43};
    })};
    judged("wrong", [](const Call&) { return FakeExecutor::printing(4); });
    const auto alone = *round_on({"1 5"}).runs[0];
    EXPECT_EQ(alone.verdict, ac);
    EXPECT_FALSE(alone.compared);
    reference();
    EXPECT_EQ(round_on({"1 5"}).runs[0]->verdict, wa);
    EXPECT_EQ(round_on({"1 4"}).runs[0]->verdict, ac);
}

}  // namespace
}  // namespace gauntlet
