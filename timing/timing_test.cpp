// Statistics, growth and decisions on made-up samples.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "generators/edge_cases.h"
#include "generators/random.h"
#include "timing/growth.h"
#include "timing/io_habits.h"
#include "timing/ladder.h"
#include "timing/rounds.h"
#include "timing/size_axis.h"
#include "timing/statistics.h"

namespace gauntlet::timing {
namespace {

using Work = std::function<double(double)>;

// Up to 6% more, and one run in ten up to 50% more.
double noise(Rng& rng) {
    const double most = rng.one_in(10) ? 0.5 : 0.06;
    return 1 + most * static_cast<double>(rng.below(1000)) / 1000;
}

std::vector<Series> raced(const std::vector<double>& times, Seconds budget, std::uint64_t seed) {
    Rng rng(~seed);
    std::vector<Series> all;
    all.reserve(times.size());
    for (const double time : times) all.push_back({{Seconds(time), Seconds(time), Seconds(time)}});
    double drift = 1;
    run_rounds(all, {.budget = budget, .seed = seed}, [&](std::size_t series) {
        const Seconds time(times[series] * (drift *= 1.003) * noise(rng));
        return Measurement{time, time, time};
    });
    return all;
}

TEST(Rounds, CallsCopiesEqualAndFindsTenPercentDespiteDriftAndOutliers) {
    int false_alarms = 0;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const std::vector<Series> copies = raced({0.05, 0.05}, Seconds(3), seed);
        const Estimate same = paired_ratio(copies[0].times(), copies[1].times());
        false_alarms += same.low > 1 || same.high < 1 ? 1 : 0;
        const std::vector<Series> pair = raced({0.055, 0.05}, Seconds(3), seed);
        found += leader_of(pair) == 1 && paired_ratio(pair[0].times(), pair[1].times()).low > 1 ? 1 : 0;
    }
    EXPECT_LE(false_alarms, 2);
    EXPECT_GE(found, 95);
}

TEST(Rounds, ASlowProgramDoesNotStarveAClosePair) {
    const std::vector<Series> all = raced({3, 0.01, 0.0101}, Seconds(2), 1);
    EXPECT_TRUE(all[0].runs.empty());
    EXPECT_GE(all[1].runs.size(), 10);
    const Estimate ratio = paired_ratio(all[0].times(), all[1].times());
    EXPECT_GT(ratio.low, 100);
    EXPECT_GT(ratio.high, 300);
}

TEST(Rounds, OneThatFailsCannotLead) {
    std::vector<Series> all(2);
    run_rounds(all, {.budget = Seconds(1)}, [](std::size_t series) {
        return series == 0 ? std::nullopt
                           : std::optional(Measurement{Seconds(0.1), Seconds(0.1), Seconds(0.1)});
    });
    EXPECT_EQ(leader_of(all), 1);
}

// Of a program that starts in a millisecond and takes `at_full` more at the full size.
std::vector<Rung> climbed(const Work& work, std::uint64_t full, double at_full) {
    Rng rng(full);
    const LadderPlan plan{1, full, Seconds(2), Seconds(0.4)};
    return climb(plan, [&](std::uint64_t size) {
        const Seconds time((0.001 + at_full * (work(size) / work(full))) * noise(rng));
        return Step{time > plan.longest_run ? Step::Outcome::too_slow : Step::Outcome::finished,
                    {size, time},
                    std::min(time, plan.longest_run)};
    });
}

TEST(Growth, NamesEachLaw) {
    const std::vector<std::tuple<std::string, Work, std::uint64_t>> laws = {
        {"√n", [](double n) { return std::sqrt(n); }, 1'000'000'000'000},
        {"n", [](double n) { return n; }, 1'000'000},
        {"n log n", [](double n) { return n * std::log(n); }, 1'000'000},
        {"n√n", [](double n) { return n * std::sqrt(n); }, 100'000},
        {"n²", [](double n) { return n * n; }, 10'000},
        {"n³", [](double n) { return n * n * n; }, 500},
        {"2^n", [](double n) { return std::pow(2, n); }, 24},
        {"2^n", [](double n) { return std::pow(1.6, n); }, 40}};
    for (const auto& [name, work, full] : laws) {
        const Growth growth = fit_growth(climbed(work, full, 0.2)).value_or(Growth());
        EXPECT_THAT(name, testing::AnyOf(growth.name, growth.alternative)) << growth.exponent;
    }
    EXPECT_TRUE(fit_growth(climbed([](double) { return 1; }, 1000, 0.05)).value_or(Growth()).flat);
}

TEST(Growth, NamesTwoOnlyWhereTheDataCannotTell) {
    const auto named = [](double exponent) {
        std::vector<Rung> ladder = {{1, Seconds(0)}};
        for (std::uint64_t size = 62'500; size <= 1'000'000; size *= 2)
            ladder.push_back({size, Seconds(std::pow(size / 1e6, exponent))});
        const Growth growth = fit_growth(ladder).value_or(Growth());
        return growth.name + "|" + growth.alternative;
    };
    EXPECT_EQ(named(1), "n|");
    EXPECT_EQ(named(1.05), "n log n|n");
    EXPECT_EQ(named(2), "n²|");
}

TEST(Growth, PredictsPolynomialsWithinAFactorOfTwo) {
    for (const double power : {1.0, 1.5, 2.0, 3.0, 4.0}) {
        const Work work = [=](double n) { return std::pow(n, power); };
        const Prediction guess =
            predict(climbed(work, 1'000'000, 540), 1'000'000, Seconds(1)).value_or(Prediction());
        EXPECT_NEAR(std::log2(guess.time.count() / 540), 0, 1) << power;
        EXPECT_NEAR(std::log2(540 * work(guess.passes_up_to) / work(1e6)), 0, 0.5) << power;
    }
}

TEST(SizeAxis, GrowsTheLargeSizesAndKeepsTheRest) {
    const auto at_100 = [](const std::string& text, const std::string& field = "") {
        const InputSpec spec = InputSpec::parse(text, "spec");
        const SizeAxis axis(spec, field_ranges(spec, edge_case(spec, "largest", 1).value_or(Input())), field);
        std::string sizes = axis.name() + ":";
        for (const FieldRange& range : field_ranges(spec, axis.input("largest", 100, 1).value_or(Input())))
            sizes += range.is_size || range.name == axis.name() ? " " + std::to_string(range.high) : "";
        return sizes;
    };
    const std::string graph = "int n in 2..1000, m in 1..3000; graph e[m] on n";
    EXPECT_EQ(at_100(graph), "n: 100 300");
    EXPECT_EQ(at_100(graph, "m"), "m: 1000 100");
    EXPECT_EQ(at_100("int k in 1..5, n in 1..1000; int a[k][n] in 0..9"), "n: 5 100");
    EXPECT_EQ(at_100("cases t in 1..50 { int n in 1..1000; perm p[n] }; require sum(n) <= 1000"), "n: 1 100");
    EXPECT_EQ(at_100("int x in 1..1e12"), "x: 100");
}

TEST(IoHabits, ComeFromTheCodeAndNotFromComments) {
    EXPECT_EQ(habits_of("// sync_with_stdio(false)\ncin >> n; cout << n << endl;", Family::c),
              (IoHabits{"synced", "synced", true, true}));
    EXPECT_EQ(habits_of("ios::sync_with_stdio( 0 ); cin.tie(0); cin >> n; printf(\"endl\");", Family::c),
              (IoHabits{"stream", "stream"}));
    EXPECT_EQ(habits_of("input = sys.stdin.readline\nprint(input())", Family::python),
              (IoHabits{"split", "print"}));
}

}  // namespace
}  // namespace gauntlet::timing
