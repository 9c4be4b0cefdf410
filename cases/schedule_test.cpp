#include "cases/schedule.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace gauntlet {
namespace {

TEST(Schedule, ASourceOfUnknownCostHoldsUpOneWorkerOnly) {
    const std::vector<SourcePlan> plans = {{.weight = 100}, {.weight = 1}};
    Schedule schedule(plans, {.time = Seconds(10)});
    const Slice slow = schedule.next(1000, Seconds(0)).value();
    const Slice quick = schedule.next(1000, Seconds(0)).value();
    EXPECT_NE(quick.source, slow.source);
    EXPECT_FALSE(schedule.next(1000, Seconds(0)));
    schedule.finished(quick, Seconds(1e-5));
    EXPECT_EQ(schedule.next(1000, Seconds(0)).value().source, quick.source);
}

// What one worker gets through in ten seconds of made-up time.
struct Played {
    std::uint64_t full_size_edges = 0;
    Seconds first_pass_ended{0};
    Seconds on_tiny{0};
};

Played play_ten_seconds(Seconds full_size_case, std::uint64_t first_pass) {
    using enum SourcePlan::Kind;
    const std::vector<SourcePlan> plans = {{.weight = 0.75},
                                           {.kind = probe, .rung = 1, .length = 1},
                                           {edges, 0, 1, {}, 0.1, 36, first_pass},
                                           {.rung = 1, .weight = 0.15}};
    Schedule schedule(plans, {.time = Seconds(10)});
    Played played;
    for (Seconds now{0}; now < Seconds(10);) {
        const Slice slice = schedule.next(1000, now).value();
        const Seconds took =
            (slice.source == 0 ? Seconds(1e-3) : full_size_case) * static_cast<double>(slice.count);
        now += took;
        schedule.finished(slice, took);
        if (slice.source == 0) played.on_tiny += took;
        if (slice.source == 2) played.full_size_edges += slice.count;
        if (slice.source == 2 && slice.first < first_pass) played.first_pass_ended = now;
    }
    return played;
}

TEST(Schedule, EachEdgeCaseComesEarlyAtFullSizeAndTinyInputsKeepTheirTime) {
    const Played played = play_ten_seconds(Seconds(0.2), 12);
    EXPECT_GE(played.full_size_edges, 12U);
    EXPECT_NEAR(played.first_pass_ended.count(), 0.2 + 2 * 12 * 0.2, 0.1);  // the probe, then half the time
    const Played unhurried = play_ten_seconds(Seconds(0.2), 0);
    EXPECT_LT(unhurried.full_size_edges, 12U);
    EXPECT_GT(played.on_tiny / unhurried.on_tiny, 0.95);
}

TEST(Schedule, ExpensiveEdgeCasesLeaveTinyInputsMostOfTheirTime) {
    for (const double seconds : {0.5, 0.9, 1.5, 3.0})
        EXPECT_GT(
            play_ten_seconds(Seconds(seconds), 12).on_tiny / play_ten_seconds(Seconds(seconds), 0).on_tiny,
            0.8)
            << seconds;
}

TEST(Schedule, CheapEdgeCasesBelowFullSizeDoNotWaitForTheirShare) {
    using enum SourcePlan::Kind;
    const std::vector<SourcePlan> plans = {{.weight = 1},
                                           {.kind = probe, .rung = 1, .length = 1},
                                           {edges, 0, 1, {}, 0.001, 24, 12},
                                           {.kind = probe, .rung = 2, .length = 1}};
    const auto edges_in_two_seconds = [&](Seconds each) {
        Schedule schedule(plans, {.time = Seconds(10)});
        std::uint64_t count = 0;
        for (Seconds now{0}; now < Seconds(2); now += each) {
            const Slice slice = schedule.next(1, now).value();
            schedule.finished(slice, slice.source == 0 ? Seconds(0.001) : each);
            count += slice.source == 2 ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(edges_in_two_seconds(Seconds(0.02)), 12U);
    EXPECT_EQ(edges_in_two_seconds(Seconds(0.09)), 4U);
}

TEST(Schedule, AHeadStartGoesFirstOnlyWhileItIsCheap) {
    const auto cases_in_a_row = [](Seconds each) {
        Schedule schedule({{.weight = 1}, {.weight = 0.01, .head_start = 100}}, {.time = Seconds(10)});
        std::uint64_t count = 0;
        for (Slice slice; (slice = schedule.next(1, count * each).value()).source == 1; ++count)
            schedule.finished(slice, each);
        return count;
    };
    EXPECT_EQ(cases_in_a_row(Seconds(0.001)), 100U);
    EXPECT_EQ(cases_in_a_row(Seconds(0.5)), 1U);
}

TEST(Schedule, WithANumberOfCasesAFirstPassGoesBeforeItsRungWhateverTheTimes) {
    const std::vector<SourcePlan> plans = {{.weight = 0.75},
                                           {.kind = SourcePlan::Kind::probe, .rung = 1, .length = 1},
                                           {SourcePlan::Kind::edges, 0, 1, {1000}, 0.1, 36, 12},
                                           {.rung = 1, .scale = {1000}, .weight = 0.15}};
    const auto order = [&](Seconds each) {
        Schedule schedule(plans, {.cases = 1000, .time = Seconds(10)});
        std::vector<std::size_t> cases;
        while (cases.size() < 1000) {
            const Slice slice =
                schedule.next(1000 - cases.size(), each * static_cast<double>(cases.size())).value();
            schedule.finished(slice, each * static_cast<double>(slice.count));
            cases.insert(cases.end(), slice.count, slice.source);
        }
        return cases;
    };
    const std::vector<std::size_t> cases = order(Seconds(1e-6));
    EXPECT_EQ(order(Seconds(0.009)), cases);
    const auto first_random = std::ranges::find(cases, 3U);
    ASSERT_NE(first_random, cases.end());
    EXPECT_GE(std::count(cases.begin(), first_random, 2U), 12);
}

}  // namespace
}  // namespace gauntlet
