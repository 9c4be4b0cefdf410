// Sizes that compete, lower bounds above the scale, and the effort that distinct repeats take.
#include <algorithm>
#include <set>

#include "generators/draw/attempts.h"
#include "generators/edge_cases.h"
#include "generators/fuzz/invariants.h"
#include "generators/test_support.h"

namespace gauntlet::spec_tests {
namespace {

// The first value of each number, or the first length of each string, that has one of these letters as its
// name.
std::string sizes_in(const InputSpec& spec, const Input& input, std::string_view letters) {
    std::vector<std::string> sizes;
    for (const char letter : letters) {
        const Column& column = column_of(spec, input, std::string(1, letter));
        sizes.push_back(std::to_string(column.ends.empty() ? column.values.at(0) : column.ends[0]));
    }
    return joined(sizes, " ");
}

TEST(Rivals, EachHasAnEdgeCaseAndAllShareOne) {
    struct Row {
        const char* spec;
        std::string letters;
        std::vector<std::string> sizes;  // in favour of each, then balanced
    };
    const std::vector<Row> rows = {
        {R"(int n in 1..1e5, m in 1..1e5; require n*m <= 1e6; grid g[n][m] of ".#")",
         "nm",
         {"100000 10", "10 100000", "1000 1000"}},
        {"int n in 1..1000, m in 1..1e4/n; int a[n][m] in 0..1", "nm", {"1000 10", "1 10000", "100 100"}},
        {"int n, m in 1..900; require n+m <= 1000; perm p[n]; perm q[m]",
         "nm",
         {"900 100", "100 900", "500 500"}},
        {"int n in 1..900, m in 1..n; require n+m <= 1000; perm p[n]; perm q[m]",
         "nm",
         {"900 100", "500 500", "500 500"}},
        {"cases t in 1..99 { int n, m in 1..1000; int a[n][m] in 0..1 }; require sum(n*m) <= 1e4",
         "nm",
         {"1000 10", "10 1000", "100 100"}},
        {"int n, m, k in 1..20; require n*m*k <= 1000; repeat n { int a[m][k] in 0..1 }",
         "nmk",
         {"20 20 2", "20 20 2", "20 2 20", "10 10 10"}},
        {"int q in 1..900; repeat q { int k in 1..900; perm p[k] }; require sum(k) <= 900",
         "qk",
         {"900 1", "1 900", "30 30"}},
        {R"(string s[1..90] of "a", t[1..90] of "b"; require len(s) + len(t) <= 100)",
         "st",
         {"90 10", "10 90", "50 50"}},
        {"int a, b in 1..1e18; require a*b <= 1e18",
         "ab",
         {"1000000000000000000 1", "1 1000000000000000000", "1000000000 1000000000"}},
    };
    for (const Row& row : rows) {
        const InputSpec spec = spec_of(row.spec);
        const std::vector<std::string> names = edge_names(spec);
        for (std::size_t at = 0; at < row.sizes.size(); ++at) {
            const std::string name =
                at < row.letters.size() ? "largest-" + row.letters.substr(at, 1) : "balanced-sizes";
            SCOPED_TRACE(row.spec + (": " + name));
            EXPECT_THAT(names, testing::Contains(name));
            for (const Scale scale : {Scale{}, Scale{largest_size(spec)}}) {
                const std::optional<Input> input = edge_case(spec, name, 1, scale);
                EXPECT_EQ(input ? sizes_in(spec, *input, row.letters) : "none", row.sizes[at]);
            }
        }
    }
}

TEST(Rivals, AreOnlySizesThatCompete) {
    for (const char* text : {
             "int n, m in 1..1000; int a[n][m] in 0..1",
             "int n in 1..1e5, k in 1..n; perm p[n]",
             "int n in 1..1e5, m in 0..2e5; graph e[m] on n simple connected",
             "cases t in 1..1e4 { int n, q in 1..2e5; perm p[n]; perm r[q] }; require sum(n) <= 2e5",
         })
        EXPECT_THAT(edge_names(spec_of(text)), testing::Not(testing::Contains("balanced-sizes"))) << text;
    // These compete for the most values that a field may have.
    EXPECT_THAT(edge_names(spec_of("int n, m in 1..1e5; int a[n][m] in 0..1")),
                testing::Contains("largest-m"));
}

TEST(Rivals, RandomInputsAreWideAsOftenAsTall) {
    for (const char* rest :
         {"require n*m <= 1e4; int a[n][m] in 0..1", "require n+m <= 1100; perm p[n]; perm q[m]"}) {
        const InputSpec spec = spec_of(std::string("int n, m in 1..1000; ") + rest);
        int tall = 0;
        int wide = 0;
        for (std::uint64_t seed = 0; seed < 600; ++seed) {
            const Input input = generate(spec, seed, {largest_size(spec)});
            tall += column_of(spec, input, "n").values[0] == 1000 ? 1 : 0;
            wide += column_of(spec, input, "m").values[0] == 1000 ? 1 : 0;
        }
        EXPECT_GE(std::min(tall, wide), 60) << rest;
        EXPECT_LE(2 * std::max(tall, wide), 3 * std::min(tall, wide)) << rest << ": " << tall << ", " << wide;
    }
}

TEST(LowerBounds, AboveTheScaleStillGiveManyInputs) {
    for (const char* text : {
             "int n in 1..1e5; int a[n] in 1..1e9; require sum(a) >= 1e13",
             "int n in 1..1e5; int a[n] in -1e9..0; require sum(a) <= -1e11",
             "int n in 1..1e5; repeat n { int a in 1..1e9 }; require sum(a) >= 1e11",
             "int n, m in 1..1000; int a[n][m] in 1..1e9; require sum(a) >= 1e12",
             R"(string s[1..1e5] of "ab"; require count(s, "a") >= 1000)",
         }) {
        const InputSpec spec = spec_of(text);
        std::set<std::string> inputs;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            const Input input = generate(spec, seed, {5, 3});
            ASSERT_EQ(flaw_of(spec, input), std::nullopt) << text;
            inputs.insert(print_input(spec, input));
        }
        EXPECT_GE(inputs.size(), 30U) << text;
    }
    const InputSpec spec = spec_of("int n in 1..1e5; int a[n] in 1..1e9; require sum(a) >= 1e11");
    EXPECT_EQ(sizes_in(spec, edge_case(spec, "smallest", 1).value(), "n"), "100");
    for (std::uint64_t seed = 0; seed < 40; ++seed)
        EXPECT_LE(column_of(spec, generate(spec, seed, {5, 3}), "n").values[0], 113);
}

TEST(DistinctRepeats, TakeAFewTriesEachHoweverManyThereAre) {
    for (const char* block : {
             R"(string s[1..10] of "a-z"; distinct s)",
             R"(string s[1..30] of "01"; distinct s)",
             R"(int k in 1..10, string s[k] of "a-z"; distinct s)",
             "int x, y in 1..1e9; distinct x, y",
         }) {
        constexpr std::uint64_t repeats = 20'000;
        const InputSpec spec = spec_of("repeat " + std::to_string(repeats) + " { " + block + " }");
        const Hints none;
        specs::Drawer drawer(spec, none);
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            const std::uint64_t before = drawer.effort();
            specs::Failures failures;
            ASSERT_TRUE(specs::draw_random(drawer, seed, seed % 2 == 0 ? Scale{} : Scale{2, 2},
                                           specs::Persistence::full, failures));
            EXPECT_LE((drawer.effort() - before) / repeats, 200U) << block << ", seed " << seed;
        }
    }
}

}  // namespace
}  // namespace gauntlet::spec_tests
