#include "generators/mutate/mutator.h"

#include <algorithm>
#include <set>

#include "generators/fuzz/invariants.h"
#include "generators/split_cases.h"
#include "generators/test_support.h"

namespace gauntlet::spec_tests {
namespace {

using Comparisons = std::vector<std::pair<std::int64_t, std::int64_t>>;

std::string one_line(const InputSpec& spec, const Input& input) {
    return joined(split_words(print_input(spec, input)), " ");
}

// What some thousand mutations make of one input.
std::set<std::string> mutants(std::string_view spec_text, std::string_view text, const Hints& hints = {},
                              const Comparisons& comparisons = {}, std::string_view other_text = {}) {
    const InputSpec spec = spec_of(spec_text);
    const Mutator mutator(spec, hints);
    const Input base = input_of(spec, text);
    const Input other = other_text.empty() ? base : input_of(spec, other_text);
    std::set<std::string> found;
    Rng rng(1);
    for (int round = 0; round < 5000; ++round)
        if (const auto mutant = mutator.mutate(base, rng, {comparisons, &other}))
            found.insert(one_line(spec, *mutant));
    return found;
}

TEST(Mutator, PutsInListedWordsThatAreNotAscii) {
    EXPECT_THAT(mutants(R"(string c in {"no", "sí"})", "no"), testing::ElementsAre("sí"));
    EXPECT_THAT(mutants(R"(either { "1" } or { string c in {"sí"} })", "1"), testing::ElementsAre("sí"));
}

TEST(Mutator, GivesNewValidInputsOfEverySpec) {
    const Hints hints{{0, 5, 100, INT64_MIN, INT64_MAX}, {"", "ab", "END", "a b", "\xff", "10"}};
    const Comparisons comparisons{
        {1, 2}, {0, 1'000'000'000}, {'a', '('}, {INT64_MIN, INT64_MAX}, {3, 3}, {2, -7}, {1, 0}};
    std::size_t mostly_stuck = 0;
    for (const std::string& text : sample_specs()) {
        SCOPED_TRACE(text);
        const InputSpec spec = spec_of(text);
        const Mutator mutator(spec, hints);
        int made = 0;
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Input input = generate(spec, seed, {1 + 3 * seed});
            const Input other = generate(spec, ~seed, {6});
            Rng rng(seed);
            for (int step = 0; step < 45 && (step < 2 || size_of(input) < 200); ++step) {
                Rng twin = rng;
                std::optional<Input> next = mutator.mutate(input, rng, {comparisons, &other});
                ASSERT_TRUE(step > 0 || next == mutator.mutate(input, twin, {comparisons, &other}));
                if (!next) continue;
                ASSERT_EQ(flaw_of(spec, *next), std::nullopt);
                ASSERT_NE(*next, input);
                input = std::move(*next);
                ++made;
            }
        }
        mostly_stuck += made < 45 ? 1 : 0;
    }
    EXPECT_LE(mostly_stuck, 5);
}

TEST(Mutator, GrowsAndShrinksWithAllThatDepends) {
    using testing::IsSupersetOf;
    EXPECT_THAT(mutants(R"(int n in 1..9; string s[n] of "a-z"; string t[n] of "a-z")", "3 abc cab"),
                IsSupersetOf({"4 abcb bcab", "2 ac ca", "3 abc cba", "3 abc abc"}));
    EXPECT_THAT(mutants("int n in 0..9; int a[n] in 1..9", "0"), testing::Contains("1 1"));
    EXPECT_THAT(mutants("int n in 1..9, m in 0..9; graph e[m] on n simple, int w in 1..3 distinct",
                        "3 2 1 2 1 2 3 2"),
                IsSupersetOf({"3 3 1 2 1 2 3 2 1 3 3", "4 2 1 2 1 2 3 2", "3 1 2 3 2"}));
    EXPECT_THAT(
        mutants("cases t in 1..9 { int n in 1..9; int a[n] in 1..999 }", "1 1 77", {}, {}, "1 2 501 302"),
        IsSupersetOf({"2 1 77 2 501 302", "2 1 77 1 77", "1 3 77 501 302"}));
}

TEST(Mutator, UsesHintsWhereTheyFit) {
    EXPECT_THAT(
        mutants(R"(string s[1..9] of "a-z0-9"; int x in 1..1e9)", "xyz 5", {{123'456}, {"free", "No"}}),
        testing::IsSupersetOf({"free 5", "xyzfree 5", "123456 5", "xyz 123456"}));
    EXPECT_THAT(mutants(R"(int n in 1..9; string s[n] of "a-z"; string w in {"up", "down"})", "1 x up"),
                testing::IsSupersetOf({"4 down up", "1 x down"}));
}

TEST(Mutator, FollowsComparisons) {
    using testing::IsSupersetOf;
    const char* pair = "int x in 1..1e9, y in 1..1e9";
    EXPECT_THAT(mutants(pair, "500 70", {}, {{987'654, 500}}),
                IsSupersetOf({"987654 70", "987655 70", "987653 70"}));
    EXPECT_THAT(mutants(pair, "500 70", {}, {{570, 444'570}}), IsSupersetOf({"444500 70", "500 444070"}));
    EXPECT_THAT(mutants(R"(string s[1..20] of "a-z0-9-")", "q1937-45", {},
                        {{45, 2}, {37, 0}, {'q', 'k'}, {11'937, 12'345}}),
                IsSupersetOf({"q1937-02", "q1900-45", "k1937-45", "q2345-45"}));
}

TEST(Mutator, MakesRowsWithNearlyEqualRatios) {
    int close = 0;
    for (const std::string& text :
         mutants("repeat 1..9 until eof { int a in 1..1e14, b in 1..1e4 }", "91234567890123 9973")) {
        const std::vector<std::string> words = split_words(text);
        if (words.size() != 4) continue;
        const std::int64_t cross =
            std::stoll(words[0]) * std::stoll(words[3]) - std::stoll(words[1]) * std::stoll(words[2]);
        close += words[1] != words[3] && cross != 0 && std::abs(cross) < 5000 ? 1 : 0;
    }
    EXPECT_GE(close, 20);
}

TEST(SplitCases, GivesEachBlockAsAnInput) {
    const auto split = [](std::string_view spec_text, std::string_view text) {
        const InputSpec spec = spec_of(spec_text);
        std::string parts = std::to_string(case_count(spec, input_of(spec, text))) + ":";
        for (const Input& alone : split_cases(spec, input_of(spec, text)))
            parts += " " + one_line(spec, alone) + ";";
        return parts;
    };
    EXPECT_EQ(split(R"(int k in 1..9; cases t in 1..9 { int n in 1..9; tree e on n, int w in 1..k
                       either { "g"; grid g[n][2] of "ab" } or { "r"; repeat n { int x in 1..9 } } })",
                    "7 3 1 r 5 2 2 1 6 g ab ba 2 1 2 7 r 8 9"),
              "3: 7 1 1 r 5; 7 1 2 2 1 6 g ab ba; 7 1 2 1 2 7 r 8 9;");
    EXPECT_EQ(split("cases t in 2..9 { int x in 1..9 }", "2 3 4"), "2:");
    EXPECT_EQ(split("cases t in 1..9 { int x in 1..9 }; require sum(x) > 3", "2 3 4"), "2:");
    EXPECT_EQ(split("int n in 1..9; repeat n { int x in 1..9 }", "2 3 4"), "1:");
}

}  // namespace
}  // namespace gauntlet::spec_tests
