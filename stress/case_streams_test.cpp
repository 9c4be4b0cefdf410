#include "stress/case_streams.h"

#include <gtest/gtest.h>

#include <set>

namespace gauntlet {
namespace {

TEST(Shard, MachinesAndTheirLaterSearchesSplitTheCasesOfOneSearch) {
    Problem problem;
    problem.set_spec(InputSpec::parse("int n in 40..50; int a[n] in 0..1e18", "spec"), {});
    Workshop workshop({}, 1, {});
    Jury jury(problem, {}, workshop);
    const auto add_cases = [&](Shard shard, std::uint64_t count, std::multiset<std::string>& cases) {
        const CaseStreams streams(jury, 7, shard);
        EXPECT_EQ(streams.enumerator() != nullptr, shard.index == 0 && shard.skipped == 0);
        for (const Case& given : streams.make({streams.all().size() - 1, 0, count}, jury.referee(0)).cases)
            cases.insert(given.text);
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

}  // namespace
}  // namespace gauntlet
