#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "cases/finding_store.h"
#include "cases/generator.h"
#include "judge/fake_problem.h"

namespace gauntlet {
namespace {

using CaseSources = FakeProblem;

TEST_F(CaseSources, MachinesAndTheirLaterSearchesSplitTheCasesOfOneSearch) {
    use_spec("int n in 40..50; int a[n] in 0..1e18");
    Worker worker{programs()};
    const auto add_cases = [&](Shard shard, std::uint64_t count, std::multiset<std::string>& cases) {
        const Sources sources(worker.programs, 7, shard);
        for (const Case& given : sources.all[4]->draw(worker, 0, count).cases) cases.insert(given.text);
    };
    std::multiset<std::string> whole;
    add_cases({}, 90, whole);
    std::multiset<std::string> split;
    for (std::uint64_t index = 0; index < 3; ++index) {
        add_cases({index, 3, 0}, 10, split);
        add_cases({index, 3, 10}, 20, split);
    }
    EXPECT_EQ(split, whole);
    EXPECT_GT(std::set(whole.begin(), whole.end()).size(), 60);
}

TEST_F(CaseSources, EveryInputIsClaimedOnlyOnceAllAreCompared) {
    use_spec("int n in 1..2; int a[n] in 1..2");
    reference();
    judged("right", right);
    Worker worker{programs()};
    const auto has_tried_all = [&](bool compares_first) {
        const Sources sources(worker.programs, 1);
        CaseSource& listing = *sources.all.back();
        SourceReport report;
        // The later stretch comes back first.
        for (const std::uint64_t first : {2, 0}) {
            listing.report(report);
            EXPECT_FALSE(report.has_tried_all);
            const std::vector<Case> cases = listing.draw(worker, first, first == 0 ? 2 : 10).cases;
            const Rules rules{.lineup = {0},
                              .patience = first > 0 || compares_first
                                              ? std::vector<Patience>()
                                              : worker.programs.asking_no_reference()};
            listing.learn(cases, judge_cases(worker, cases, rules), {0});
        }
        listing.report(report);
        EXPECT_EQ(report.every_input_within.empty(), !report.has_tried_all);
        return report.has_tried_all;
    };
    EXPECT_TRUE(has_tried_all(true));
    EXPECT_FALSE(has_tried_all(false));
}

TEST_F(CaseSources, ASavedInputIsReplayedOnlyWhileSomethingVouchesForIt) {
    const FindingStore store(out.path(), problem);
    store.save(Verdict::wa, {"1\n5\n", Voucher::spec});
    store.save(Verdict::wa, {"2\n5 6\n", Voucher::generator});
    const auto replayed = [&] {
        Worker worker{programs()};
        return std::ranges::count_if(
            store.saved(), [&](const gauntlet::Test& test) { return revalidated(test, worker).has_value(); });
    };
    EXPECT_EQ(replayed(), 2);
    problem.spec_is_guess = true;
    EXPECT_EQ(replayed(), 1);
    problem.spec.reset();
    EXPECT_EQ(replayed(), 1);
}

TEST(GeneratorArguments, FillInTheSeedAndEveryValueOfARange) {
    std::set<std::string> drawn;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const std::vector<std::string> words = generator_arguments("-s {seed} n=[-1..3] 'a [b]'", seed);
        ASSERT_EQ(words.size(), 4);
        EXPECT_EQ(words[1], std::to_string(seed));
        EXPECT_EQ(words[3], "a [b]");
        drawn.insert(words[2]);
    }
    EXPECT_EQ(drawn, (std::set<std::string>{"n=-1", "n=0", "n=1", "n=2", "n=3"}));
    EXPECT_THROW(generator_arguments("[5..1]", 0), UserError);
}

}  // namespace

}  // namespace gauntlet
