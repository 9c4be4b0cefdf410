#include "generators/shrink/shrink.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <variant>

#include "base/hash.h"
#include "base/text.h"
#include "generators/edge_cases.h"
#include "generators/generate.h"
#include "generators/mutate/mutator.h"
#include "generators/read.h"
#include "generators/test_support.h"

namespace gauntlet {
namespace {

using Fails = std::function<bool(const std::string&)>;
using Numbers = std::vector<std::int64_t>;

// Judges candidates one by one, and keeps watch over what it is given.
struct Judge {
    Fails fails;
    std::size_t most_calls = SIZE_MAX;
    std::size_t most_polls = SIZE_MAX;  // of should_stop: this also limits candidates that are never run
    std::size_t polls = 0;
    std::size_t calls = 0;
    std::set<std::uint64_t> judged;
    std::vector<std::string> accepted;

    ShrinkTest test(std::size_t batch_size = 1) {
        const auto first_failing = [this, batch_size](const std::vector<ShrinkCandidate>& candidates) {
            EXPECT_LE(candidates.size(), batch_size);
            for (std::size_t at = 0; at < candidates.size(); ++at) {
                ++calls;
                const std::string& text = candidates[at].text;
                EXPECT_TRUE(judged.insert(hash64(text)).second) << "twice: " << text;
                if (!fails(text)) continue;
                accepted.push_back(text.substr(0, 1000));
                return std::optional(at);
            }
            return std::optional<std::size_t>();
        };
        return {first_failing, [this] { return calls >= most_calls || ++polls > most_polls; }, batch_size};
    }
};

bool is_valid(const InputSpec& spec, const std::string& text, bool strict = false) {
    return std::holds_alternative<Input>(read_input(spec, text, strict));
}

std::string flat(const std::string& text) {
    return joined(split_words(text), " ");
}

// The tokens from `first` on, as numbers.
Numbers numbers(std::string_view text, std::size_t first = 0) {
    Numbers values;
    for (const std::string& token : split_words(text))
        values.push_back(std::strtoll(token.c_str(), nullptr, 10));
    return {values.begin() + first, values.end()};
}

Wide sum(const Numbers& values) {
    return std::accumulate(values.begin(), values.end(), Wide{0});
}

// The `skip`+1-th generated input that fails.
Input failing_input(const InputSpec& spec, const Fails& fails, std::size_t skip, std::uint64_t size = 30) {
    for (std::uint64_t seed = 0; seed < 100'000; ++seed) {
        Input input = generate(spec, seed, {size});
        if (fails(print_input(spec, input)) && skip-- == 0) return input;
    }
    throw std::runtime_error("no failing input");
}

std::size_t longest_cycle(const Numbers& permutation) {
    std::size_t longest = 0;
    for (std::int64_t start = 1; start <= std::ssize(permutation); ++start) {
        std::size_t length = 1;
        for (std::int64_t at = permutation[start - 1]; at != start; at = permutation[at - 1]) ++length;
        longest = std::max(longest, length);
    }
    return longest;
}

std::int64_t depth_by_parents(const Numbers& parents) {
    Numbers depths{0};
    for (const std::int64_t parent : parents) depths.push_back(depths[parent - 1] + 1);
    return std::ranges::max(depths);
}

// Of the heaviest path from vertex 1, in a tree of "u v weight" lines.
std::int64_t farthest(const Numbers& edges, std::int64_t vertex = 1, std::int64_t from = 0) {
    std::int64_t best = 0;
    for (std::size_t at = 0; at < edges.size(); at += 3) {
        const std::int64_t other = edges[at] + edges[at + 1] - vertex;
        if ((edges[at] == vertex || edges[at + 1] == vertex) && other != from)
            best = std::max(best, edges[at + 2] + farthest(edges, other, vertex));
    }
    return best;
}

bool has_triangle(const std::string& text) {
    const Numbers ends = numbers(text, 2);
    std::set<std::pair<std::int64_t, std::int64_t>> edges;
    for (std::size_t at = 0; at < ends.size(); at += 2)
        edges.insert({{ends[at], ends[at + 1]}, {ends[at + 1], ends[at]}});
    return std::ranges::any_of(edges, [&](const auto& edge) {
        return std::ranges::any_of(ends, [&](std::int64_t third) {
            return edges.contains({edge.first, third}) && edges.contains({edge.second, third});
        });
    });
}

// "1 i x" sets an element, "2 l r" asks; a query inside a range that holds an update goes wrong.
bool asks_around_an_update(const std::string& text) {
    const Numbers all = numbers(text);
    std::set<std::int64_t> updated;
    for (std::size_t at = 2 + all[0]; at < all.size(); at += 3) {
        if (all[at] == 1 && all[at + 2] > 5) updated.insert(all[at + 1]);
        const auto inside = updated.upper_bound(all[at + 1]);
        if (all[at] == 2 && inside != updated.end() && *inside < all[at + 2]) return true;
    }
    return false;
}

struct Bug {
    const char* name;
    const char* spec;
    Fails fails;
    const char* smallest;
};

const std::vector<Bug>& bugs() {
    static const std::vector<Bug> table{
        {"Threshold", "int n in 1..100; int a[n] in -1e18..1e18",
         [](const auto& text) { return std::ranges::max(numbers(text, 1)) >= 123'456'789'012; },
         "1 123456789012"},
        {"SumOverflows", "int n in 1..100; int a[n] in 1..1e9",
         [](const auto& text) { return sum(numbers(text, 1)) > INT32_MAX; },
         "3 147483650 999999999 999999999"},
        {"ExactSum", "int n in 1..100; int a[n] in 1..50",
         [](const auto& text) { return sum(numbers(text, 1)) == 77; }, "2 27 50"},
        {"NearNeighbours", "int x in 1000..1e9, y in 1..1e9",
         [](const auto& text) { return std::abs(numbers(text)[0] - numbers(text)[1]) == 1; }, "1000 999"},
        {"Multiple", "int x in 1..1e18", [](const auto& text) { return numbers(text)[0] % 91 == 0; }, "91"},
        {"Negative", "int n in 1..9, m in 1..9; int b[n][m] in -1e9..1e9",
         [](const auto& text) { return numbers(text)[0] > 1 && sum(numbers(text, 2)) < -1; }, "2 1 0 -2"},
        {"ParallelArrays", "int n in 1..50; int a[n] in 0..99; int b[n] in 0..99",
         [](const auto& text) {
             const Numbers all = numbers(text);
             for (std::int64_t at = 1; at <= all[0]; ++at)
                 if (all[at] > 40 && all[at + all[0]] == all[at]) return true;
             return false;
         },
         "1 41 41"},
        {"Increasing", "int n in 1..50; int a[n] in 1..1e6 increasing",
         [](const auto& text) { return numbers(text)[0] >= 3 && numbers(text).back() >= 500; }, "3 1 2 500"},
        {"LongCycle", "int n in 1..100; perm p[n]",
         [](const auto& text) { return longest_cycle(numbers(text, 1)) >= 4; }, "4 2 3 4 1"},
        {"DeepParents", "int n in 1..100; parents p on n",
         [](const auto& text) { return depth_by_parents(numbers(text, 1)) >= 4; }, "5 1 2 3 4"},
        {"HeavyPath", "int n in 1..100; tree e on n, int w in 1..9",
         [](const auto& text) { return farthest(numbers(text, 1)) >= 27; }, "4 1 2 9 2 3 9 3 4 9"},
        {"Triangle", "int n in 1..100, m in 0..200; graph e[m] on n simple connected", has_triangle,
         "3 3 1 2 1 3 2 3"},
        {"Queries",
         R"(int n in 1..100, q in 1..100; int a[n] in 0..9
            repeat q { either { "1", int i in 1..n, x in 0..9 } or { "2", int l in 1..n, r in l..n } })",
         asks_around_an_update, "3 2 0 0 0 1 2 6 2 1 3"},
        {"SecondCase", "cases t in 1..20 { int n in 1..20; int a[n] in 0..9 }",
         [](const auto& text) { return numbers(text)[0] > 1 && numbers(text).back() > 6; }, "2 1 0 1 7"},
        {"Palindrome", R"(string s[1..100] of "a-z")",
         [](const std::string& text) {
             for (std::size_t at = 2; at < text.size(); ++at)
                 if (text[at] == text[at - 2] && text[at] != text[at - 1]) return true;
             return false;
         },
         "aba"},
        {"Nesting", "int n in 2..100; string s[n] of \"()\" balanced",
         [](const std::string& text) { return text.find("))(") != std::string::npos; }, "6 (())()"},
        {"Grid", R"(int n in 1..30, m in 1..30; grid g[n][m] of ".#")",
         [](const std::string& text) {
             return numbers(text)[0] > 1 && text.find("#.#") != std::string::npos;
         },
         "2 3 #.# ..."},
        {"Reals", "int n in 1..20; real x[n] in 0..100 digits 2",
         [](const std::string& text) { return text.find(".2") != std::string::npos; }, "1 0.20"},
        {"UntilZero", R"(repeat 1..50 until "0" { int x in 1..1000 })",
         [](const auto& text) { return sum(numbers(text)) >= 1500; }, "501 999 0"},
    };
    return table;
}

class ShrinkBug : public testing::TestWithParam<std::size_t> {};

TEST_P(ShrinkBug, ReachesTheMinimumThroughValidInputs) {
    const Bug& bug = bugs()[GetParam()];
    const InputSpec spec = InputSpec::parse(bug.spec, bug.name);
    for (std::size_t start = 0; start < 3; ++start) {
        Judge judge{[&](const std::string& text) {
            EXPECT_TRUE(is_valid(spec, text, true)) << text;
            return bug.fails(text);
        }};
        ShrinkTest test = judge.test();
        // The first start goes on for a while, to show that nothing smaller follows.
        int left = start == 0 ? 1000 : 0;
        bool reached = false;
        test.should_stop = [&] {
            reached = reached || (!judge.accepted.empty() && flat(judge.accepted.back()) == bug.smallest);
            return reached && left-- <= 0;
        };
        const Shrunk shrunk = shrink_input(spec, failing_input(spec, bug.fails, start), test);
        EXPECT_EQ(flat(shrunk.text), bug.smallest) << "start " << start;
    }
}

INSTANTIATE_TEST_SUITE_P(All, ShrinkBug, testing::Range<std::size_t>(0, bugs().size()),
                         [](const auto& param) { return bugs()[param.param].name; });

// It fails at random, so every pass gets to succeed and to be turned down.
Fails erratic(std::uint64_t seed, std::size_t least_tokens) {
    return [=](const std::string& text) {
        return token_count(text) >= least_tokens && hash64(text, seed) % 5 == 0;
    };
}

TEST(Shrink, ProposesOnlyValidInputsOfAnySpec) {
    for (const char* text : {
             "int n in 0..20, k in 0..n; int a[k] in 1..n distinct; perm p[2*n] from 0; int b[n+1] in {1, 5, "
             "n}",
             "int n in 1..20, m in 0..40; graph e[m] on n directed acyclic from 0, int w in -9..9; int c[m] "
             "in 0..1",
             "int n in 2..20; parents p on n unordered; tree e on n; repeat n-1 as i { int x in 0..i; "
             "distinct x }",
             "int n in 1..9; int c[n] in 0..4; repeat n as i { int a[c[i]] in 1..n decreasing; row i { int d "
             "in c } }",
             R"(cases t in 1..9 { int n in 1..9; string s[2*n] of "()[]" balanced; string w in {"no", "yes"} }
                require sum(n*n) <= 99)",
             R"(string s[1..9] of "ab"; string t[len(s)] of "xy"
                repeat 0..9 until eof { either { "a", int k in 0..3, v[k] in 1..9 } or { "b", string z in s } })",
             "int n in 1..9; int a[n] in 0..99; require sum(a) == 50; int b[2^2][n] in "
             "-9223372036854775807..9e18",
         }) {
        const InputSpec spec = InputSpec::parse(text, "test");
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            const Fails fails = erratic(seed, 4 + 3 * seed);
            Judge judge{[&](const std::string& input) {
                            EXPECT_TRUE(is_valid(spec, input, true)) << text << "\n" << input;
                            return fails(input);
                        },
                        SIZE_MAX, 2000};
            const Input start = failing_input(spec, fails, seed);
            const Shrunk shrunk = shrink_input(spec, start, judge.test());
            EXPECT_TRUE(fails(shrunk.text));
            EXPECT_LE(token_count(shrunk.text), token_count(print_input(spec, start)));
        }
    }
}

TEST(Shrink, CopesWithEveryFormOfTheLanguage) {
    std::size_t shorter = 0;
    for (const std::string& text : spec_tests::sample_specs()) {
        const InputSpec spec = InputSpec::parse(text, "test");
        const Input start = generate(spec, 1, {8});
        const std::size_t tokens = token_count(print_input(spec, start));
        if (tokens > 1000) continue;
        Judge judge{[&](const std::string& input) {
                        EXPECT_TRUE(is_valid(spec, input, true)) << text << "\n" << input;
                        return erratic(0, tokens / 2)(input);
                    },
                    SIZE_MAX, 300};
        const std::size_t left = token_count(shrink_input(spec, start, judge.test()).text);
        EXPECT_LE(left, tokens) << text;
        shorter += static_cast<std::size_t>(left < tokens);
    }
    EXPECT_GT(shorter, 40);
}

TEST(Rebuild, LeavesAValidInputAsItIs) {
    for (const auto& [text, valid] : {
             std::pair{"tree e on 3; int w[len(e)] in 1..9", "1 2\n2 3\n4 5\n"},
             {"repeat 2 { int a[2] in 1..9 }; int k in len(a)..9, b[len(a)] in 1..9",
              "1 2\n3 4\n4 5 6 7 8\n"},
             {R"(string s[1..9] of "ab"; int b[2][1] in 1..9; int c[len(s)+len(b)] in 1..9)",
              "a\n1\n2\n3 4 5\n"},
         }) {
        const InputSpec spec = spec_tests::spec_of(text);
        const std::optional<Input> rebuilt = Mutator(spec).rebuilt(spec_tests::input_of(spec, valid));
        EXPECT_EQ(rebuilt ? print_input(spec, *rebuilt) : "none", valid);
    }
}

TEST(Shrink, PassesTypedInputsOnlyWithASpec) {
    const InputSpec spec = spec_tests::spec_of(bugs()[0].spec);
    std::size_t typed = 0;
    std::size_t calls = 0;
    const auto first_failing = [&](const std::vector<ShrinkCandidate>& batch) {
        ++calls;
        typed += batch[0].input && print_input(spec, *batch[0].input) == batch[0].text ? 1 : 0;
        return batch[0].text.find('7') != std::string::npos ? std::optional<std::size_t>(0) : std::nullopt;
    };
    const ShrinkTest test{first_failing, [&] { return calls >= 20; }};
    const Shrunk shrunk = shrink_input(spec, spec_tests::input_of(spec, "3 1 70 2"), test);
    EXPECT_EQ(print_input(spec, *shrunk.input), shrunk.text);
    EXPECT_EQ(typed, 20);
    typed = calls = 0;
    EXPECT_EQ(shrink_text("3\n1 70 2\n", test).input, nullptr);
    EXPECT_EQ(typed, 0);
}

TEST(Shrink, TakesTheSameStepsAtAnyBatchSize) {
    const InputSpec spec =
        InputSpec::parse("int n in 1..30, k in 1..n; tree e on n, int w in 1..1e6", "test");
    const Fails fails = erratic(1, 9);
    const Input start = failing_input(spec, fails, 5);
    Judge alone{fails};
    const Shrunk expected = shrink_input(spec, start, alone.test());
    EXPECT_TRUE(expected.settled);
    EXPECT_GT(alone.accepted.size(), 10);
    Judge batched{fails};
    const Shrunk shrunk = shrink_input(spec, start, batched.test(50));
    EXPECT_EQ(batched.accepted, alone.accepted);
    EXPECT_EQ(shrunk.text, expected.text);
    EXPECT_EQ(batched.calls, alone.calls);
}

TEST(Shrink, KeepsTheBestSoFarWhenStopped) {
    const Bug& bug = bugs()[1];
    const InputSpec spec = InputSpec::parse(bug.spec, bug.name);
    const Input start = failing_input(spec, bug.fails, 0);
    for (const std::size_t most_calls : {0, 10}) {
        Judge judge{bug.fails, most_calls};
        const Shrunk shrunk = shrink_input(spec, start, judge.test());
        EXPECT_EQ(judge.calls, most_calls);
        EXPECT_FALSE(shrunk.settled);
        EXPECT_EQ(shrunk.text, judge.accepted.empty() ? print_input(spec, start) : judge.accepted.back());
    }
}

TEST(Shrink, NeedsFewCallsForAnInputThatMustStayLarge) {
    const InputSpec spec = InputSpec::parse("int n in 1..2e4; int a[n] in 1..1e9", "test");
    std::string text = "20000\n";
    for (std::uint64_t at = 0; at < 20'000; ++at)
        text += std::to_string(1 + derive_seed(0, at) % 999'999'999) + " ";
    Judge judge{[](const std::string& input) { return token_count(input) > 12'345; }, 80};
    const Shrunk shrunk = shrink_input(spec, std::get<Input>(read_input(spec, text)), judge.test());
    EXPECT_EQ(numbers(shrunk.text, 1), Numbers(12'345, 1));
}

TEST(Shrink, StraightensATreeThatMustStayDeep) {
    const InputSpec spec = InputSpec::parse("int n in 1..9000; parents p on n", "test");
    std::string text = "9000\n";
    for (int child = 2; child <= 9000; ++child)
        text += std::to_string(child - (child % 3 == 0 ? 2 : 1)) + " ";
    Judge judge{[](const std::string& input) { return depth_by_parents(numbers(input, 1)) >= 4096; }, 60};
    const Shrunk shrunk = shrink_input(spec, std::get<Input>(read_input(spec, text)), judge.test());
    EXPECT_EQ(numbers(shrunk.text)[0], 4097);
}

// Union by rank with path compression. It takes 2^k vertices to put one at depth k.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t vertices) : parents_(vertices + 1), ranks_(vertices + 1) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int depth(std::int64_t vertex) const {
        return parents_[vertex] == vertex ? 0 : 1 + depth(parents_[vertex]);
    }

    void join(std::int64_t one, std::int64_t other) {
        one = find(one);
        other = find(other);
        if (ranks_[one] > ranks_[other]) std::swap(one, other);
        parents_[one] = other;
        ranks_[other] += one != other && ranks_[one] == ranks_[other] ? 1 : 0;
    }

private:
    std::int64_t find(std::int64_t vertex) {
        return parents_[vertex] == vertex ? vertex : parents_[vertex] = find(parents_[vertex]);
    }

    Numbers parents_;
    Numbers ranks_;
};

// "1 u v" joins, and "2 v" asks.
bool asks_at_depth(const std::string& text, int depth) {
    const Numbers all = numbers(text);
    DisjointSets sets(all[0]);
    for (std::size_t at = 2; at < all.size(); at += all[at] == 1 ? 3 : 2) {
        if (all[at] == 1) sets.join(all[at + 1], all[at + 2]);
        if (all[at] == 2 && sets.depth(all[at + 1]) >= depth) return true;
    }
    return false;
}

constexpr const char* union_queries =
    R"(int n in 2..2e4, q in 1..2e4; repeat q { either { "1", int u in 1..n, v in 1..n } or { "2", int x in 1..n } })";

// Until no more than `tokens` are left; `most_calls` if that takes more.
std::size_t calls_to_reach(const InputSpec& spec, const Input& start, const Fails& fails, std::size_t tokens,
                           std::size_t most_calls) {
    Judge judge{fails};
    ShrinkTest test = judge.test();
    test.should_stop = [&] {
        return judge.calls >= most_calls ||
               (!judge.accepted.empty() && token_count(judge.accepted.back()) <= tokens);
    };
    shrink_input(spec, start, test);
    return judge.calls;
}

TEST(Shrink, KeepsTheFewRowsThatTheLastOneDependsOn) {
    // Sixteen vertices form the one deep tree, far apart among unions that have nothing to do with them.
    const InputSpec spec = spec_tests::spec_of(union_queries);
    const auto label = [](int vertex) { return std::to_string(1 + vertex * 7919 % 20'000); };
    std::string rows;
    int next = 17;
    for (int step = 1; step < 16; step *= 2) {
        for (int first = step; first < 16; first += 2 * step) {
            rows += " 1 " + label(first) + " " + label(first + step);
            for (int left = 300; left > 0; --left, next += 2)
                rows += " 1 " + label(next) + " " + label(next + 1);
        }
    }
    const Input start = spec_tests::input_of(spec, "20000 4516" + rows + " 2 " + label(1));
    EXPECT_LT(calls_to_reach(
                  spec, start, [](const auto& text) { return asks_at_depth(text, 4); }, 2 + 15 * 3 + 2, 20),
              20);
}

TEST(Shrink, FindsASmallerInputOfTheSameStyle) {
    // Nothing between the large input and a small dense one fails, so no small step leads there.
    const InputSpec spec = spec_tests::spec_of(union_queries);
    const Input start = edge_case(spec.with_max("n", 3000), "largest", 1, {3000}).value();
    const Fails fails = [](const std::string& text) {
        const Numbers all = numbers(text);
        return all.size() <= 600 && all[0] <= all[1] && std::set(all.begin(), all.end()).size() >= 60 &&
               asks_at_depth(text, 2);
    };
    EXPECT_LT(calls_to_reach(spec, start, fails, 600, 600), 600);
}

TEST(Shrink, ProposesOnlyValidSamplesOfLargeInputs) {
    std::size_t calls = 0;
    for (const std::string& text : spec_tests::sample_specs()) {
        const InputSpec spec = InputSpec::parse(text, "test");
        if (Mutator(spec).outline().label_counts.empty()) continue;
        const std::optional<Input> start = edge_case(spec, "largest", 1, {600});
        if (!start || size_of(*start) < 1000) continue;
        Judge judge{[&](const std::string& input) {
                        EXPECT_TRUE(is_valid(spec, input, true)) << text << "\n" << input;
                        return false;
                    },
                    SIZE_MAX, 500};
        shrink_input(spec, *start, judge.test());
        calls += judge.calls;
    }
    EXPECT_GE(calls, 1000);
}

TEST(ShrinkText, ReachesTheMinimumWithAValidator) {
    const std::set<std::string> chosen{"ParallelArrays", "LongCycle",  "Triangle",
                                       "Queries",        "SecondCase", "Palindrome"};
    for (const Bug& bug : bugs()) {
        if (!chosen.contains(bug.name)) continue;
        const InputSpec spec = InputSpec::parse(bug.spec, bug.name);
        Judge judge{[&](const std::string& text) { return is_valid(spec, text) && bug.fails(text); },
                    SIZE_MAX, 6000};
        const Shrunk shrunk = shrink_text(print_input(spec, failing_input(spec, bug.fails, 0)), judge.test());
        EXPECT_EQ(flat(shrunk.text), bug.smallest) << bug.name;
    }
}

TEST(ShrinkText, LowersCountsWhereNoShapeFits) {
    // A count of lines, each a sentence; one must hold a z.
    const Fails fails = [](const std::string& text) {
        return std::ranges::count(text, '\n') == std::strtol(text.c_str(), nullptr, 10) + 1 &&
               text.find('z', text.find('\n')) != std::string::npos;
    };
    const std::string text = "4\nthe größte fox\nthe lazy old dog\nthe end\nof it all at last\n";
    Judge alone{fails};
    EXPECT_EQ(shrink_text(text, alone.test()).text, "1\nz\n");
    Judge batched{fails};
    shrink_text(text, batched.test(16));
    EXPECT_EQ(batched.accepted, alone.accepted);
}

TEST(ShrinkText, ReturnsTheTextItselfIfNothingElseFails) {
    for (const std::string text : {"", "\n\n", "3\r\n1  2 3", "-9223372036854775808 \xff\"\\"}) {
        Judge judge{[](const std::string&) { return false; }, SIZE_MAX, 2000};
        EXPECT_EQ(shrink_text(text, judge.test()).text, text);
    }
}

}  // namespace
}  // namespace gauntlet
