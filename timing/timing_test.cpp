// Statistics, growth and decisions on made-up samples, and the killers against models of their victims.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <unordered_set>

#include "generators/edge_cases.h"
#include "generators/edit.h"
#include "timing/growth.h"
#include "timing/io_habits.h"
#include "timing/killers/hash_keys.h"
#include "timing/killers/sort_orders.h"
#include "timing/killers/twists.h"
#include "timing/ladder.h"
#include "timing/race.h"
#include "timing/size_axis.h"
#include "timing/statistics.h"

namespace gauntlet::timing {
namespace {

using killers::Numbers;
using Work = std::function<double(double)>;

// Up to 6% more, and one run in ten up to 50% more.
double noise(Rng& rng) {
    const double most = rng.one_in(10) ? 0.5 : 0.06;
    return 1 + most * static_cast<double>(rng.below(1000)) / 1000;
}

std::vector<Racer> raced(const std::vector<double>& times, Seconds budget, std::uint64_t seed) {
    Rng rng(~seed);
    std::vector<Racer> racers;
    racers.reserve(times.size());
    for (const double time : times) racers.push_back({{Seconds(time), Seconds(time), Seconds(time)}});
    double drift = 1;
    race(racers, {.budget = budget, .seed = seed}, [&](std::size_t racer) {
        const Seconds time(times[racer] * (drift *= 1.003) * noise(rng));
        return Lap{time, time, time};
    });
    return racers;
}

TEST(Race, CallsCopiesEqualAndFindsTenPercentDespiteDriftAndOutliers) {
    int false_alarms = 0;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const std::vector<Racer> copies = raced({0.05, 0.05}, Seconds(3), seed);
        const Estimate same = paired_ratio(copies[0].times(), copies[1].times());
        false_alarms += same.low > 1 || same.high < 1 ? 1 : 0;
        const std::vector<Racer> pair = raced({0.055, 0.05}, Seconds(3), seed);
        found += leader_of(pair) == 1 && paired_ratio(pair[0].times(), pair[1].times()).low > 1 ? 1 : 0;
    }
    EXPECT_LE(false_alarms, 2);
    EXPECT_GE(found, 95);
}

TEST(Race, ASlowProgramDoesNotStarveAClosePair) {
    const std::vector<Racer> racers = raced({3, 0.01, 0.0101}, Seconds(2), 1);
    EXPECT_TRUE(racers[0].laps.empty());
    EXPECT_GE(racers[1].laps.size(), 10);
    const Estimate ratio = paired_ratio(racers[0].times(), racers[1].times());
    EXPECT_GT(ratio.low, 100);
    EXPECT_GT(ratio.high, 300);
}

TEST(Race, OneThatFailsCannotLead) {
    std::vector<Racer> racers(2);
    race(racers, {.budget = Seconds(1)}, [](std::size_t racer) {
        return racer == 0 ? std::nullopt : std::optional(Lap{Seconds(0.1), Seconds(0.1), Seconds(0.1)});
    });
    EXPECT_EQ(leader_of(racers), 1);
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

TEST(Killers, CollidingKeysFillOneBucketOfARealTable) {
    for (const bool distinct : {false, true}) {
        const killers::Demand demand{3000, {-1'000'000'000, 1'000'000'000}, distinct};
        std::unordered_set<std::int64_t> table;
        std::size_t steps = 0;
        for (const std::int64_t key : colliding_keys(demand, growing_tables(demand).front())) {
            table.insert(key);
            steps += table.bucket_size(table.bucket(key));
        }
        EXPECT_GT(steps, 500 * demand.count);
    }
}

// Plainly as in the books, with the pivot left where it is.
std::size_t hoare_depth(Numbers values, bool median_of_three) {
    std::size_t depth = 0;
    for (std::int64_t low = 0, high = std::ssize(values) - 1; low < high; ++depth) {
        const std::int64_t middle = values[(low + high) / 2];
        const std::int64_t pivot = median_of_three ? std::clamp(middle, std::min(values[low], values[high]),
                                                                std::max(values[low], values[high]))
                                                   : middle;
        std::int64_t left = low - 1;
        std::int64_t right = high + 1;
        for (;; std::swap(values[left], values[right])) {
            while (values[++left] < pivot) continue;
            while (values[--right] > pivot) continue;
            if (left >= right) break;
        }
        if (right - low > high - right)
            high = right;
        else
            low = right + 1;
    }
    return depth;
}

std::size_t filter_depth(Numbers values) {
    std::size_t depth = 0;
    for (; !values.empty(); ++depth)
        std::erase_if(values,
                      [pivot = values[values.size() / 2]](std::int64_t value) { return value <= pivot; });
    return depth;
}

TEST(Killers, SortOrdersArePermutationsThatMakeQuicksortDeep) {
    Numbers sorted(400);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<std::size_t> deepest(3);
    for (const killers::Quicksort& sort : killers::textbook_quicksorts()) {
        Numbers order = worst_order(sort, sorted.size());
        deepest = {std::max(deepest[0], hoare_depth(order, false)),
                   std::max(deepest[1], hoare_depth(order, true)), std::max(deepest[2], filter_depth(order))};
        std::ranges::sort(order);
        EXPECT_EQ(order, sorted) << sort.name();
    }
    EXPECT_THAT(deepest, testing::Each(testing::Ge(190)));
}

TEST(Killers, EachKindGivesANewValidInputOnManySpecs) {
    const std::vector<std::string> values = {"unordered_map", "Python dict", "quicksort"};
    const std::vector<std::string> graphs = {"union-find", "hub", "grid"};
    const std::string sizes = "int n in 2..300, m in 1..900; ";
    const std::vector<std::pair<std::string, std::vector<std::string>>> specs = {
        {"int n in 1..500; int a[n] in -1e18..1e18 distinct", values},
        {"int n in 1..500; perm p[n] from 0", values},
        {"int n in 1..500; int a[n] in 1..50",
         {"prefix sums that collide in a Python dict of 2^9 slots, in the field a\n"}},
        {"repeat 500 { int x, y in -1e9..1e9 }", {"rising values, in the fields x, y\n"}},
        {"int n in 1..500; int a[n] in 1..1e9 increasing", {"unordered_map", "Python dict"}},
        {"cases t in 1..3 { int n in 1..500; repeat n { int x in 5..1e9; distinct x } }", values},
        {R"(int q in 1..900; repeat q { either { "+", int x in 0..1e6 } or { "?", int x in 0..1e6 } })",
         values},
        {sizes + "graph e[m] on n simple connected, int w in 1..1e9", graphs},
        {sizes + "graph e[m] on n directed acyclic from 0, int w in -1000..1000", graphs},
        {sizes + "repeat m { int u in 1..n, v in 1..n, w in 0..1e4 }", graphs},
        {"int n in 2..300; tree e on n", {"union-find"}}};
    for (const auto& [text, kinds] : specs) {
        const InputSpec spec = InputSpec::parse(text, "spec");
        const Input largest = edge_case(spec, "largest", 1).value_or(Input());
        std::string worked;
        for (const killers::Twist& twist : killers::known_killers(spec, largest, {})) {
            Input input = largest;
            twist.apply(input);
            if (!check_input(spec, input) && input != largest) worked += twist.name + "\n";
        }
        for (const std::string& kind : kinds)
            EXPECT_TRUE(worked.find(kind) != std::string::npos) << kind << " on " << text;
    }
}

}  // namespace
}  // namespace gauntlet::timing
