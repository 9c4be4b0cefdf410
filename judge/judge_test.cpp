#include <gmock/gmock.h>

#include "judge/diagnosis.h"
#include "judge/fake_problem.h"
#include "judge/pace.h"

namespace gauntlet {
namespace {

TEST(Diagnosis, PassesOverDebugTextAndLibraryFramesAndListsEachReport) {
    const Executable program{
        .source = {.path = "/my/sol.cpp"}, .family = Family::c, .built_name = "submission.cpp"};
    const std::vector<Diagnosis> found = diagnose(program, R"(debug at submission.cpp:2
submission.cpp:5:9: runtime error: signed integer overflow: 2 * 3 cannot be represented
==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1
WRITE of size 4 at 0x1 thread T0
    #0 0x2 in std::fill /usr/include/c++/12/bits/stl_algobase.h:9
    #1 0x3 in main /tmp/gauntlet-abcdef/submission.cpp:14
)");
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[0].kind(), "signed integer overflow");
    EXPECT_EQ(found[0].location(), "/my/sol.cpp:5");
    EXPECT_EQ(found[1].location(), "/my/sol.cpp:14");
    EXPECT_EQ(found[1].cause, "write outside a vector or other heap block (heap-buffer-overflow)");
}

class Checking : public FakeProblem {
protected:
    // It accepts equal outputs. `in_servers` turns that into what it says there.
    void use_checker(bool in_servers(bool)) {
        const auto body = [=, this](const Call& call) {
            const bool is_equal = call.job.files[1].second == call.job.files[2].second;
            ++(call.is_fresh ? fresh_checks : fast_checks);
            return RunResult{.status = (call.is_fresh ? is_equal : in_servers(is_equal)) ? 0 : 1};
        };
        problem.checker = {.source = executor.add("checker", body), .convention = Convention::testlib};
        judged("sevens", wrong_if([](const Numbers& values) { return values.front() == 7; }));
        reference();
    }

    std::vector<Verdict> verdicts(Isolation isolation) {
        const std::vector<Case> cases = {{"1 1"}, {"1 2"}, {"1 7"}, {"1 3"}};
        Worker worker{programs()};
        std::vector<Verdict> all;
        for (const Round& round : judge_cases(worker, cases, {{0}, isolation}))
            all.push_back(round.runs[0]->verdict);
        return all;
    }

    const std::vector<Verdict> truth = {Verdict::ac, Verdict::ac, Verdict::wa, Verdict::ac};
    int fresh_checks = 0;
    int fast_checks = 0;
};

TEST_F(Checking, OnlyAFreshCheckerRejects) {
    use_checker([](bool) { return false; });
    EXPECT_EQ(verdicts(Isolation::fast), truth);
    fast_checks = 0;
    EXPECT_EQ(verdicts(Isolation::fast), truth);
    EXPECT_EQ(fast_checks, 0);
}

TEST_F(Checking, FastRunsGetAFastCheckerOnceItHasRejectedNonsense) {
    use_checker([](bool is_equal) { return is_equal; });
    EXPECT_EQ(verdicts(Isolation::fast), truth);
    EXPECT_EQ(fast_checks, 3);
    EXPECT_EQ(fresh_checks, 3);
}

TEST_F(Checking, FreshRunsGetAFreshChecker) {
    use_checker([](bool) { return true; });
    EXPECT_EQ(verdicts(Isolation::fresh), truth);
}

using Pacing = FakeProblem;

TEST_F(Pacing, AProbeThatRunsOutClosesItsRungAndThoseAbove) {
    judged("right", right);
    reference([](const Call& call) {
        return FakeExecutor::taking(Seconds(call.numbers().front() > 20 ? 9 : 0.01));
    });
    Worker worker{programs()};
    Pace pace(worker.programs, {});
    const auto probe = [&](std::size_t rung, const Case& given) {
        const CaseKind kind{rung, rung, true};
        const Rules rules{.lineup = {0}, .patience = pace.patience(kind)};
        const Round round = judge_case(worker, given, rules);
        pace.learn(kind, rules, {&given, 1}, {&round, 1});
    };
    probe(1, {"20 1"});
    probe(2, {"21 1"});
    EXPECT_EQ(pace.patience({9, 1})[1].time, Seconds(0.04) + 4 * Seconds(0.01));
    EXPECT_GT(pace.patience({9, 1})[1].below_bytes, 1000);
    EXPECT_EQ(pace.patience({9, 3})[1].below_bytes, 0);
    EXPECT_EQ(pace.patience({.is_chosen = true})[1].time, Seconds(10));
    EXPECT_THAT(pace.too_slow(), testing::ElementsAre("ref"));
}

}  // namespace

}  // namespace gauntlet
