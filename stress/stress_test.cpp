#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/hash.h"
#include "base/text.h"
#include "stress/test_support.h"

namespace gauntlet {
namespace {

using ::testing::HasSubstr;

class Searching : public FakeSearch {
protected:
    static std::string objection_in(const ProblemResult& result) {
        const auto found = std::ranges::find_if(
            result.notices, [](const Notice& notice) { return notice.kind != Notice::Kind::warning; });
        return found == result.notices.end() ? "" : found->text;
    }

    const Budget some_ = {.cases = 400};
};

TEST_F(Searching, ExactlyTheCasesAskedForAreCompared) {
    reference();
    judged("right", right);
    for (const std::uint64_t cases : {1, 7, 400}) {
        const ProblemResult result = search({cases});
        EXPECT_EQ(result.status(), Status::passed) << objection_in(result);
        EXPECT_EQ(result.cases, cases);
    }
}

TEST_F(Searching, ItGoesOnForTheOthersAndASeedFixesEachFinding) {
    reference();
    judged("long", wrong_if([](const Numbers& values) { return values.size() > 11 && values[11] % 5 == 2; }));
    judged("odd", wrong_if([](const Numbers& values) { return values.back() % 11 == 10; }));
    judged("right", right);
    std::set<std::vector<std::uint64_t>> first_sizes;
    for (int repeat = 0; repeat < 3; ++repeat) {
        const ProblemResult result = search(some_);
        ASSERT_EQ(result.findings.size(), 2);
        first_sizes.insert({result.findings[0].tokens_before, result.findings[1].tokens_before});
        EXPECT_EQ(result.programs[2].compared(), 400);
    }
    EXPECT_EQ(first_sizes.size(), 1);
}

TEST_F(Searching, ItIsNoPassIfTooLittleWasCompared) {
    std::atomic<int> calls = 0;
    reference([&](const Call& call) { return ++calls > 20 ? RunResult{.status = 43} : right(call); });
    judged("right", right);

    const ProblemResult result = search(some_);
    EXPECT_EQ(result.status(), Status::inconclusive);
    EXPECT_THAT(objection_in(result), HasSubstr("at least 100 are needed"));
    EXPECT_TRUE(result.is_undecided(result.programs[0]));
}

TEST_F(Searching, NobodyIsBlamedOnALargeInputThatTheReferenceTurnsDown) {
    use_spec("int n in 1..2000; int a[n] in 1..1e9");
    const auto is_outside = [](const Call& call) { return sum_of(call) % 2 == 1; };
    reference([&](const Call& call) { return is_outside(call) ? RunResult{.status = 43} : right(call); });
    judged("trusting",
           [&](const Call& call) { return is_outside(call) ? RunResult{.status = 1} : right(call); });
    for (const std::uint64_t seed : {1, 2, 3})
        EXPECT_EQ(search(some_, seed).status(), Status::passed) << seed;
}

TEST_F(Searching, AFailureBeyondAReferenceThatTurnsInputsDownIsAGuess) {
    const auto is_outside = [](const Call& call) { return sum_of(call) % 2 == 1; };
    reference([&](const Call& call) {
        if (call.numbers().size() > 20) return RunResult{.ending = Ending::out_of_time};
        return is_outside(call) ? RunResult{.status = 43} : right(call);
    });
    std::size_t fails_from = 30;
    judged("crashing", [&](const Call& call) {
        return call.numbers().size() >= fails_from ? RunResult{.status = 1} : right(call);
    });

    const ProblemResult beyond = search(some_);
    EXPECT_EQ(beyond.status(), Status::inconclusive);
    EXPECT_THAT(objection_in(beyond), HasSubstr("may be outside the problem"));
    EXPECT_EQ(beyond.findings.at(0).saved, "");

    fails_from = 10;
    EXPECT_EQ(search(some_).status(), Status::failed);
}

TEST_F(Searching, TheFloorHoldsBesideADeclaredFaultAndAmongReferences) {
    std::atomic<int> calls = 0;
    const FakeExecutor::Body few = [&](const Call& call) {
        return ++calls > 40 ? RunResult{.status = 43} : right(call);
    };
    reference(few);
    judged("right", right);
    judged("wrong", wrong_if([](const Numbers&) { return true; })).expect =
        Expectation::any_of({Verdict::wa});
    options.checked_builds = false;
    const TemporaryFolder own_out;
    const auto status = [&] {
        return stress(programs(), FindingStore(own_out.path(), problem), {some_, 1, {}, Seconds(0), false})
            .status();
    };
    EXPECT_EQ(status(), Status::inconclusive);

    calls = 0;
    solvers = {problem.solvers.front(), solvers.front()};
    solvers.back().reference = true;
    problem.solvers = solvers;
    EXPECT_EQ(status(), Status::inconclusive);
}

TEST_F(Searching, PeersThatDifferBeyondTheReferenceGetItsVerdictOnASmallInput) {
    reference([](const Call& call) {
        return call.numbers().front() > 3 ? FakeExecutor::taking(Seconds(9)) : right(call);
    });
    judged("right", right);
    judged("rare", wrong_if([](const Numbers& values) {
               return std::ranges::any_of(values, [](std::int64_t value) { return value % 1009 == 500; });
           }));
    judged("twin", right);
    const ProblemResult result = search(some_);
    ASSERT_EQ(result.findings.size(), 1);
    EXPECT_EQ(result.findings[0].verdict, Verdict::wa);
    EXPECT_EQ(result.findings[0].program, "rare");
    EXPECT_TRUE(result.programs[0].failures().empty());
}

TEST_F(Searching, WithoutABudgetItOutlastsItsUsualTimeUntilEnoughIsCompared) {
    judged("sol", right);
    reference();
    const Outcome outcome =
        stress(programs(), FindingStore(out.path(), problem), {.usual_time = Seconds(1e-6)});
    EXPECT_EQ(outcome.status(), Status::passed);
    EXPECT_GE(outcome.cases(), fewest_test_cases);
}

TEST_F(Searching, FewCasesAreEnoughOnlyIfThereAreNoOthers) {
    use_spec("int n in 1..2; int a[n] in 1..2");
    reference();
    judged("right", right);
    EXPECT_EQ(search({}).status(), Status::passed);
    problem.spec_is_guess = true;
    EXPECT_EQ(search({}).status(), Status::inconclusive);
}

TEST_F(Searching, ItIsNoPassIfTheComparisonCouldNotFail) {
    judged("silent", [](const Call&) { return FakeExecutor::printing(""); });
    EXPECT_THAT(objection_in(search(some_)), HasSubstr("no answer of silent was checked"));
    reference([](const Call&) { return FakeExecutor::printing("\n"); });
    EXPECT_THAT(objection_in(search(some_)), HasSubstr("no program printed anything"));
    problem.solvers = {
        {.source = judged("right", right).source, .reference = true, .is_named_reference = true}};
    solvers.erase(solvers.begin());
    EXPECT_THAT(objection_in(search(some_)), HasSubstr("only compared with itself"));
}

TEST_F(Searching, ADeclaredFaultMustShowAndThenPasses) {
    solvers.push_back(reference());
    judged("slow", [](const Call& call) {
        return sum_of(call) > 99 ? FakeExecutor::taking(Seconds(9)) : right(call);
    }).expect = Expectation::any_of({Verdict::tle});
    judged("wrong", wrong_if([](const Numbers& values) { return values.size() > 2; })).expect =
        Expectation::any_of({Verdict::wa});
    const ProblemResult result = search(some_);
    EXPECT_EQ(result.status(), Status::passed) << objection_in(result);
    EXPECT_EQ(result.findings.size(), 2);
    use_spec("int n in 1..2; int a[n] in 60..61");
    EXPECT_EQ(objection_in(search(some_)), "wrong should get WA, but passed every input");
}

TEST_F(Searching, ATimeoutUnderTheDefaultLimitHidesNoWrongAnswer) {
    reference();
    judged("both", [](const Call& call) {
        return sum_of(call) == 1 ? FakeExecutor::taking(Seconds(9))
                                 : wrong_if([](const Numbers& values) { return values.size() == 4; })(call);
    });
    const ProblemResult result = search(some_);
    ASSERT_EQ(result.findings.size(), 2);
    EXPECT_THAT(result.findings[0].notes, testing::Contains(HasSubstr("only the default")));
    EXPECT_EQ(result.findings[1].verdict, Verdict::wa);
    problem.set_time_limit(Seconds(1));
    EXPECT_EQ(search(some_).findings.size(), 1);
}

TEST_F(Searching, AnAnswerThatIsRightByLuckIsAShrunkFinding) {
    reference();
    judged("overflows", [](const Call& call) {
        return call.variant == Variant::checked
                   ? FakeExecutor::reporting(right(call), "signed integer overflow", 2)
                   : right(call);
    });
    EXPECT_EQ(search(some_).status(), Status::passed);
    EXPECT_EQ(search(some_).findings.at(0).weight, Weight::harmless);
    solvers.clear();
    judged("lucky", [](const Call& call) {
        return call.variant != Variant::plain && call.numbers().front() > 1 ? FakeExecutor::printing(0)
                                                                            : right(call);
    });
    const Finding finding = search(some_).findings.at(0);
    EXPECT_EQ(input_of(finding), "2\n1 1\n");
    EXPECT_THAT(finding.message, HasSubstr("right by luck"));
    EXPECT_EQ(finding.replay.back().text, "--sanitize");
    solvers.back().expect_sanitized = Expectation::any_of({Verdict::re});
    EXPECT_EQ(search(some_).status(), Status::passed);
}

TEST_F(Searching, AGeneratorsOwnShortestFailingInputIsTheFinding) {
    problem.spec.reset();
    problem.generators = {{executor.add("gen", [](const Call& call) {
        const std::uint64_t count = 3 + hash64(call.job.arguments.front()) % 9;
        return FakeExecutor::printing(
            fmt::format("{}\n{}\n", count, joined(std::vector<std::string>(count, "7"), " ")));
    })}};
    reference();
    judged("wrong", wrong_if([](const Numbers& values) { return values.size() > 4; }));
    EXPECT_EQ(input_of(search(some_).findings.at(0)), "5\n7 7 7 7 7\n");
}

}  // namespace

}  // namespace gauntlet
