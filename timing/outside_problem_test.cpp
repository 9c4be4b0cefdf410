// `time` and `hack` meet failures on inputs that no reference has seen.
#include "judge/fake_problem.h"
#include "timing/hack.h"
#include "timing/timing.h"

namespace gauntlet {
namespace {

class SlowReference : public FakeProblem {
protected:
    SlowReference() { use_spec("int n in 1..5000; int a[n] in 1..9"); }

    // It can only decide small inputs, and says of those up to `outside` values that they are outside the
    // problem.
    void refer(std::int64_t outside) {
        problem.solvers.clear();
        reference([=](const Call& call) {
            const std::int64_t n = call.numbers().front();
            return n > 8          ? FakeExecutor::taking(Seconds(100))
                   : n <= outside ? RunResult{.status = 43}
                                  : right(call);
        });
    }

    void crash_between(std::int64_t low, std::int64_t high) {
        judged("sol", [=](const Call& call) {
            const std::int64_t n = call.numbers().front();
            return n > low && n < high ? FakeExecutor::crashing() : right(call);
        });
    }

    void expect_blame_only_if_no_input_is_turned_down(
        const std::function<Outcome(const Programs&, const FindingStore&)>& run) {
        for (const bool turns_down : {false, true}) {
            refer(turns_down ? 1 : 0);
            const TemporaryFolder own_out;
            const Outcome outcome = run(programs(), FindingStore(own_out.path(), problem));
            ASSERT_EQ(outcome.problem().findings.size(), 1);
            EXPECT_EQ(outcome.problem().findings[0].weight, turns_down ? Weight::guess : Weight::proven);
            EXPECT_EQ(outcome.status(), turns_down ? Status::inconclusive : Status::failed);
        }
    }
};

TEST_F(SlowReference, ACrashOnTheGrowthLadderNeedsItsApproval) {
    crash_between(8, 2000);
    expect_blame_only_if_no_input_is_turned_down([](const Programs& built, const FindingStore& store) {
        return time_programs(built, store, {.budget = Seconds(600), .most_runs = 3});
    });
}

TEST_F(SlowReference, ACrashThatHackFindsNeedsItsApproval) {
    crash_between(8, 10'000);
    expect_blame_only_if_no_input_is_turned_down([](const Programs& built, const FindingStore& store) {
        return hack(built, store, {.budget = Seconds(600), .most_inputs = 20});
    });
}

}  // namespace
}  // namespace gauntlet
