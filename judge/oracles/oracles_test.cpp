#include <gmock/gmock.h>

#include "judge/fake_problem.h"

namespace gauntlet {
namespace {

using enum Verdict;

class Oracles : public FakeProblem {
protected:
    Round judge(Rules rules = {}, const Case& given = {"2\n3 4\n", Voucher::spec}) {
        Worker worker{programs()};
        rules.lineup = worker.programs.runnable();
        return judge_case(worker, given, rules);
    }

    static RunResult dying_in_a_thread(const std::string& output) {
        return {.output = output, .thread_died = true};
    }

    static FakeExecutor::Body by_variant(const RunResult& plain, const RunResult& other) {
        return [=](const Call& call) { return call.variant == Variant::plain ? plain : other; };
    }
};

TEST_F(Oracles, EachProgramIsHeldToTheLimitsAndToTheReference) {
    reference();
    judged("right", right);
    judged("wrong", [](const Call&) { return FakeExecutor::printing(8); });
    judged("crash", [](const Call&) { return FakeExecutor::crashing(); });
    judged("slow", [](const Call&) { return FakeExecutor::taking(Seconds(9)); });
    const Round round = judge();
    EXPECT_THAT((std::vector{round.runs[0]->verdict, round.runs[1]->verdict, round.runs[2]->verdict,
                             round.runs[3]->verdict}),
                testing::ElementsAre(ac, wa, re, tle));
    EXPECT_TRUE(round.runs[0]->compared);
}

TEST_F(Oracles, AStoredAnswerNeedsNoReference) {
    reference([](const Call&) { return FakeExecutor::crashing(); });
    judged("right", right);
    const Round round = judge({}, {.text = "1 5", .voucher = Voucher::test, .answer = "6"});
    EXPECT_FALSE(round.fault);
    EXPECT_EQ(round.runs[0]->verdict, wa);
}

TEST_F(Oracles, ASlowReferenceIsNoFaultAndProvesNothing) {
    reference([](const Call&) { return FakeExecutor::taking(Seconds(9)); });
    judged("right", right);
    const Round round = judge();
    EXPECT_FALSE(round.has_failure());
    EXPECT_TRUE(round.was_too_slow(1));
    EXPECT_FALSE(round.runs[0]->compared);
}

TEST_F(Oracles, AReferenceThatDiesIsTheJurysFaultUnlessTheInputIsOutsideTheProblem) {
    judged("right", right);
    for (const RunResult& death : {FakeExecutor::crashing(), dying_in_a_thread("")}) {
        problem.solvers.clear();
        reference([&](const Call&) { return death; });
        EXPECT_EQ(judge().fault.value_or(JuryFault()).program, "ref");
        EXPECT_TRUE(judge({}, {"1 1", Voucher::nothing}).is_outside_problem);
    }
    problem.solvers.clear();
    reference([](const Call&) { return RunResult{.status = 43}; });
    const Round round = judge();
    EXPECT_TRUE(round.is_outside_problem);
    EXPECT_FALSE(round.runs[0] || round.fault);
}

TEST_F(Oracles, ADeadThreadIsACrashUnlessTheAnswerIsRight) {
    judged("silent", [](const Call&) { return dying_in_a_thread(""); });
    judged("done", [](const Call&) { return dying_in_a_thread("7"); });
    EXPECT_EQ(judge().runs[1]->verdict, re);
    reference();
    const Round round = judge();
    EXPECT_EQ(round.runs[0]->verdict, re);
    EXPECT_EQ(round.runs[1]->verdict, ac);
}

TEST_F(Oracles, PeersThatDisagreeAreGroupedAndAFaultyOneHasNoVote) {
    judged("one", right);
    judged("two", right);
    judged("faulty", wrong_if([](const Numbers&) { return true; })).expect = Expectation::any_of({wa});
    EXPECT_EQ(judge().runs[0]->verdict, ac);
    EXPECT_EQ(judge().runs[2]->verdict, wa);
    solvers.back().expect = {};
    const Round round = judge();
    EXPECT_EQ(round.runs[0]->verdict, differ);
    EXPECT_EQ(round.runs[0]->answer_group, round.runs[1]->answer_group);
    EXPECT_NE(round.runs[0]->answer_group, round.runs[2]->answer_group);
}

TEST_F(Oracles, AProgramIsNotComparedWithItself) {
    solvers = {judged("one", right), solvers.front()};
    EXPECT_FALSE(judge().runs[0]->compared);
    solvers.pop_back();
    problem.solvers = {{.source = solvers.front().source, .reference = true, .is_named_reference = true}};
    EXPECT_FALSE(judge().runs[0]->compared);
}

TEST_F(Oracles, AWrongAnswerIsTheReferencesFaultIfItAloneHasUndefinedBehaviour) {
    const RunResult overflowing =
        FakeExecutor::reporting(FakeExecutor::printing(-1), "signed integer overflow: 1 + 2", 3);
    reference(by_variant(FakeExecutor::printing(-1), overflowing));
    judged("right", right);
    EXPECT_EQ(judge({.audits_reference = true}).fault.value_or(JuryFault()).program, "ref");
    solvers.clear();
    judged("overflows too", by_variant(FakeExecutor::printing(5), overflowing));
    EXPECT_FALSE(judge({.audits_reference = true}).fault);
}

TEST_F(Oracles, ASecondBuildTellsLuckFromHarmlessOverflow) {
    const RunResult seven = FakeExecutor::printing(7);
    RunResult stopped = FakeExecutor::reporting({.status = 1}, "index 2 out of bounds", 4);
    reference();
    judged("overruns", by_variant(seven, stopped));
    judged("uninitialised", by_variant(seven, FakeExecutor::printing(99)));
    judged("overflows", by_variant(seven, FakeExecutor::reporting(seven, "signed integer overflow", 5)));
    judged("no sanitizer here", by_variant(seven, FakeExecutor::crashing()));
    const auto verdicts = [&](Variant second) {
        const Round round = judge({.second_build = second});
        return std::vector{round.runs[0]->verdict, round.runs[1]->verdict, round.runs[2]->verdict,
                           round.runs[3]->verdict};
    };
    EXPECT_THAT(verdicts(Variant::plain), testing::Each(ac));
    EXPECT_THAT(verdicts(Variant::checked), testing::ElementsAre(re, wa, ac, ac));
    options.sanitize = true;
    EXPECT_THAT(verdicts(Variant::plain), testing::ElementsAre(re, wa, re, ac));
}

TEST_F(Oracles, ACheckerIsLaxOnlyWhileItHasRejectedNothing) {
    reference();
    judged("right", right);
    const auto checker = [](const Call& call) {
        return RunResult{.status = call.job.files[0].second == "1 1" ||
                                           call.job.files[1].second == call.job.files[2].second
                                       ? 0
                                       : 1};
    };
    problem.checker = {executor.add("check", checker), Convention::testlib};
    Worker worker{programs()};
    judge_case(worker, {"1 1"}, {{0}});
    EXPECT_TRUE(worker.programs.checker()->accepts_anything(true));
    EXPECT_EQ(judge_case(worker, {"1 2"}, {{0}}).runs[0]->verdict, ac);
    EXPECT_FALSE(worker.programs.checker()->accepts_anything(true));
}

}  // namespace

}  // namespace gauntlet
