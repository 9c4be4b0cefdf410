#include "generators/infer/infer.h"

#include <gmock/gmock.h>

#include <array>
#include <variant>

#include "base/text.h"
#include "generators/generate.h"
#include "generators/read.h"
#include "generators/shrink/shrink.h"

namespace gauntlet {
namespace {

using testing::HasSubstr;

bool accepts(const InputSpec& spec, const std::string& text) {
    return std::holds_alternative<Input>(read_input(spec, text));
}

std::vector<std::string> inputs_of(const InputSpec& spec, std::size_t count) {
    std::vector<std::string> inputs;
    inputs.reserve(count);
    for (std::size_t seed = 0; seed < count; ++seed)
        inputs.push_back(print_input(spec, generate(spec, seed, {12})));
    return inputs;
}

// Without its comments, and on one line.
std::string draft_of(const std::vector<std::string>& inputs) {
    const std::string draft = infer_spec(inputs, Bounds::rounded).value_or("nothing");
    std::vector<std::string> lines;
    for (std::string_view line : split_lines(draft)) {
        line = line.substr(0, line.find("# "));
        if (!trimmed(line).empty()) lines.emplace_back(trimmed(line));
    }
    return replaced(replaced(joined(lines, "; "), "{;", "{"), "; }", " }");
}

// Each is written as its own draft would be.
const std::vector<std::string> specs{
    "int n in 1..10; int a[n] in -1000..1000",
    "int n in 1..10, m in 1..n; int a[n] in 1..100 increasing; int b[n] in 0..1",
    "int n in 1..10, m in 1..10; int a[n][m] in 0..100",
    "int n in 1..10; perm p[n] from 0",
    "int n in 1..10; parents p on n",
    "int n in 1..10; tree e on n, int x in 1..1e9",
    "int n in 1..10, m in 0..10; graph e[m] on n simple connected",
    "int n in 1..10, m in 1..10; graph e[m] on n directed simple acyclic",
    "int n in 1..10, m in 1..10; grid g[n][m] of \".#\"",
    "int n in 1..10; string s[n] of \"01\"",
    "int n in 1..10; string s[n] of \"()\" balanced",
    R"(string s[1..10] of "a-z"; string w[len(s)] of "a-z")",
    "int n in 1..10; real a[n] in 0..100 digits 2",
    "cases t in 1..10 { blank; int n in 1..10; int a[n] in 1..1e4 nondecreasing }",
    R"(cases t in 1..10 { int n in 1..10; string s[n] of "a-z" })",
    "cases t in 1..10 { int n in 1..10, m in 1..10; int a[m] in 1..100; int k in 1..1000 }",
    "cases t in 1..10 { int n in 1..10; tree e on n; int a[n] in -100..100 }",
    R"(int n in 1..10; repeat n { string s[1..10] of "a-z" }; repeat n { int x in 1..100 })",
    R"(cases t in 1..10 { int n in 1..10; string s[n] of "01" })",
    "int n in 1..10; repeat n { int m in 0..10, int a[m] in 1..100 }",
    "int n in 1..10, m in 1..10; int a[n] in 1..100; repeat m { int x in 1..n, int y in x..n }",
    R"(int n in 1..10; repeat n { either { "1", int x in 1..n, y in -100..100 } or { "2" } })",
    R"(int n in 1..10; repeat n { either { "1", int x in 0..1, y in 0..1 } or { "2", int x in 1..n, y in x..n } })",
    R"(repeat 1..10 until "0" { int n in 1..10; int a[n] in 1..100 })",
    "repeat 1..10 until eof { int n in -100..100, int m in -100..100 }",
};

TEST(Infer, DraftsTheSpecThatMadeTheInputs) {
    for (const std::string& text : specs) {
        const std::string draft = draft_of(inputs_of(InputSpec::parse(text, "test"), 150));
        EXPECT_EQ(replaced(draft, ", int ", ", "), replaced(text, ", int ", ", "));
    }
}

TEST(Infer, FitsAnyNumberOfInputs) {
    std::size_t turn = 0;
    for (const std::string& text : specs) {
        for (const std::size_t count : {1, 4}) {
            const std::vector<std::string> inputs = inputs_of(InputSpec::parse(text, "test"), count);
            const Bounds bounds = std::array{Bounds::as_seen, Bounds::rounded, Bounds::open}[turn++ % 3];
            const InputSpec spec =
                InputSpec::parse(infer_spec(inputs, bounds).value_or("\"nothing\""), "inferred");
            for (const std::string& input : inputs) EXPECT_TRUE(accepts(spec, input)) << spec.text() << input;
        }
    }
}

TEST(Infer, ShrinkingWithinWhatWasSeenStaysValid) {
    std::vector<std::string> texts = specs;
    texts.insert(texts.end(),
                 {
                     "int n in 4..12, k in 2..n-1; require n % 2 == 0; int a[n] in 5..99 distinct",
                     "int n in 2..9, k in 9..20; int a[n] in 0..20; require sum(a) == k",
                     "int n in 2..9; repeat n { int x in -3..3, y in -3..3; distinct x, y; require x != 0 }",
                     "int n in 2..9; int a[n] in {2, 3, 5, 7, 11, 13, 17}; int b[n] in {-1, 1}",
                     "int n in 2..9; repeat n-1 as i { int u in 1..i, v in i+1..i+1 }",
                     R"(int n in 2..6, m in 2..6; grid g[n][m] of ".#S"; require count(g, "S") == 1)",
                 });
    for (const std::string& text : texts) {
        const InputSpec truth = InputSpec::parse(text, "test");
        const std::vector<std::string> inputs = inputs_of(truth, 60);
        const InputSpec seen =
            InputSpec::parse(infer_spec(inputs, Bounds::as_seen).value_or("\"nothing\""), "inferred");
        std::size_t calls = 0;
        std::size_t polls = 0;
        const auto first_failing = [&](const std::vector<ShrinkCandidate>& candidates) {
            EXPECT_TRUE(accepts(truth, candidates[0].text)) << seen.text() << candidates[0].text;
            return ++calls % 7 == 0 ? std::optional<std::size_t>(0) : std::nullopt;
        };
        const std::string longest = std::ranges::max(inputs, {}, &std::string::size);
        shrink_input(seen, std::get<Input>(read_input(seen, longest)),
                     {first_failing, [&] { return ++polls > 1000 || HasFailure(); }});
        EXPECT_GE(calls, 5) << seen.text();
    }
}

TEST(Infer, NeverGoesBelowWhatWasSeen) {
    const std::string text = infer_spec({"3\n7 5 9\n", "4\n6 8 6 5\n"}, Bounds::as_seen).value_or("");
    EXPECT_THAT(text, HasSubstr("int n in 3..4\nint a[n] in 5..9\n"));
}

TEST(Infer, KeepsToPrimesOfAnySize) {
    EXPECT_THAT(infer_spec({"2\n", "5\n", "11\n", "2305843009213693951\n"}, Bounds::as_seen).value_or(""),
                HasSubstr("in {2, 5, 11, 2305843009213693951}"));
    EXPECT_THAT(infer_spec({"2\n", "5\n", "11\n", "2305843009213693953\n"}, Bounds::as_seen).value_or(""),
                HasSubstr("in 2..2305843009213693953"));
}

TEST(Infer, DraftsFromOneSample) {
    EXPECT_EQ(draft_of({"\xEF\xBB\xBF"
                        "5\r\n30 -1 4 1 5 \r\n"}),
              "int n in 1..10; int a[n] in -100..100");
    EXPECT_EQ(draft_of({"4\n1 2\n3 1\n3 4"}), "int n in 1..10; tree e on n");
    EXPECT_EQ(draft_of({"2\n3\nabc\n2\nzz\n"}),
              "cases t in 1..10 { int n in 1..10; string s[n] of \"a-z\" }");
    EXPECT_THAT(draft_of({"abc,1\n"}), HasSubstr("of \"a-z1,\""));
    EXPECT_THAT(infer_spec({"2\n70 300\n"}, Bounds::rounded).value_or(""),
                HasSubstr("1..1000  # seen: a 70..300"));
}

TEST(Infer, PairsAndTriplesAreNoMatrixByChance) {
    for (const char* sample :
         {"4 3\n1 2\n2 3\n3 4\n", "3 2\n1 2\n2 3\n", "3 3\n1 2\n2 3\n1 3\n", "5 2\n9 4 7 7 1\n1 3\n2 5\n",
          "4 3\n1 2 50\n2 3 70\n1 4 20\n", "2 3\n1 2\n2 2\n1 1\n"})
        EXPECT_THAT(draft_of({sample}), testing::Not(HasSubstr("]["))) << sample;
    EXPECT_THAT(draft_of({"4 3\n1 2\n2 3\n3 4\n"}), HasSubstr("graph e[m] on n"));
    EXPECT_THAT(draft_of({"2 3\n5 1 9\n4 4 7\n"}), HasSubstr("a[n][m]"));
    EXPECT_THAT(draft_of({"4\n5 1 9 2\n4 4 7 1\n8 3 3 6\n2 9 1 5\n"}), HasSubstr("a[n][n]"));
    EXPECT_THAT(draft_of({"2\n5 1\n4 7\n", "3\n5 1 9\n4 4 7\n8 3 6\n"}), HasSubstr("a[n][n]"));
}

TEST(Infer, GivesNothingWhereNoShapeFits) {
    EXPECT_EQ(infer_spec({}, Bounds::rounded), std::nullopt);
    EXPECT_EQ(infer_spec({"", "\n"}, Bounds::rounded), std::nullopt);
    EXPECT_EQ(infer_spec({"7 7 7\n", "7 7\n"}, Bounds::as_seen), std::nullopt);
    // Something counts these lines (here 2^n), so to take them for free would make invalid inputs.
    EXPECT_EQ(infer_spec({"1\n5 5\n6 6\n", "0\n5 5\n", "2\n5 5\n6 6\n7 7\n8 8\n"}, Bounds::as_seen),
              std::nullopt);
}

}  // namespace
}  // namespace gauntlet
