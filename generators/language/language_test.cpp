#include "generators/edge_cases.h"
#include "generators/test_support.h"

namespace gauntlet::spec_tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::int64_t value_of(const std::string& expression) {
    return field_bounds(spec_of("int x in {" + expression + "}")).at(0).low;
}

std::string times(const std::string& text, int count) {
    std::string all;
    for (; count > 0; --count) all += text;
    return all;
}

TEST(Language, NumbersAreWrittenAsInStatements) {
    for (const char* million :
         {"1e6", "1E+6", "0.1e7", "10^6", "10**6", "10^\n6", "10⁶", "1'000'000", "1_000_000", "2.5*4e5",
          "10·10^5", "10 × 10⁵", "1\u202F000\u202F000", "−(–1000000)", "1e8*10^-2"})
        EXPECT_EQ(value_of(million), 1'000'000) << million;
    EXPECT_EQ(value_of("999999999999999999 + 1e18"), 1'999'999'999'999'999'999);
    EXPECT_EQ(value_of("-2^63"), INT64_MIN);
}

TEST(Language, OperatorsBindAndRoundAsDocumented) {
    const std::vector<std::pair<const char*, std::int64_t>> cases = {
        {"-2^2", -4},         {"2^3^2", 512},        {"-7/2", -4},
        {"-7%3", 2},          {"7%-3", -2},          {"2+3*4", 14},
        {"10-3-2", 5},        {"1 < 2 < 3", 1},      {"3 > 2 > 2", 0},
        {"1 ≤ 1 ≠ 2", 1},     {"not 1 == 2", 1},     {"1 or 0 and 0", 1},
        {"gcd(12,-18,8)", 2}, {"min(3,1,2)", 1},     {"max(1,200)", 200},
        {"abs(-5)", 5},       {"if(0, 1, 2)", 2},    {"10^30/10^25", 100'000},
        {"0.5 < 1", 1},       {"\"ab\" < \"b\"", 1}, {"len(\"abc\")", 3}};
    for (const auto& [expression, value] : cases) EXPECT_EQ(value_of(expression), value) << expression;
}

TEST(Language, SpecsAsPeopleTypeThem) {
    const InputSpec plain =
        spec_of("int n in 1..5, k in -3..n; repeat n { either { \"a\" } or { string s[2] of \"b-d\" } }");
    for (const char* typed : {
             "\uFEFFint n in 1..5, k in −3..n\r\nrepeat n {\r\n\teither { “a” } or { string s[2] of “b–d” "
             "}\r\n}\r\n",
             "int\u00A0n in 1 … 5,  # rows \"\n  k in -3 .. n;;\n\nrepeat n\n{ either {\n'a'\n}\nor\n{ "
             "string s[2] of ‘b-d’ } }",
             "int n ∈ 1..5, int k in -3..n\rrepeat (\nn\n) { either { \"a” }\n or { string s[1+\n1] of "
             "\"bcd\" } };",
         }) {
        const InputSpec spec = spec_of(typed);
        for (std::uint64_t seed = 0; seed < 20; ++seed)
            EXPECT_EQ(print_input(spec, generate(spec, seed, {})),
                      print_input(plain, generate(plain, seed, {})))
                << typed;
    }
}

TEST(Language, CharacterSets) {
    const auto alphabet = [](const std::string& set) {
        return spec_of("string s[1] of " + set).syntax().nodes[1].alphabet;
    };
    EXPECT_EQ(alphabet(R"("a-c0-2")"), "abc012");
    EXPECT_EQ(alphabet(R"("-+")"), "-+");
    EXPECT_EQ(alphabet(R"("+-")"), "+-");
    EXPECT_EQ(alphabet(R"("\"#\\;aa")"), "\"#\\;a");
    EXPECT_EQ(alphabet(R"("!-~")").size(), 94);
    for (const std::string set :
         {".#", "()[]", "[]", "[()]", "[?]", ".,!", "[+<>.,]", "ab[]", "0.9", "ab,", ",ab", "+-"})
        EXPECT_EQ(alphabet('"' + set + '"'), set);
    EXPECT_EQ(alphabet(R"("a-c,")"), "abc,");
    EXPECT_EQ(alphabet(R"("a-c,.")"), "abc,.");
}

TEST(Language, ASlipInASetIsToldBothWaysToMendIt) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"0..9", "0-9", "0.9"},       {"a..zA...Z", "a-zA-Z", "a.zA.Z"},
        {"[a-z]", "a-z", "a-z[]"},    {"[01]+", "01", "01+[]"},
        {"[.#]", ".#", ".#[]"},       {"[a-z][0-9]", "a-z0-9", "a-z0-9[]"},
        {"[a-z-]", "a-z-", "a-z[]-"}, {"A-Z,a-z", "A-Za-z", "A-Za-z,"},
        {"L,R", "LR", "LR,"},         {".,#,S", ".#S", ".#S,"},
        {"+,-,*", "+\\-*", "+\\-*,"}, {"{0,1}", "01", "01{}"},
        {"'L','R'", "LR", "LR'"},     {"'a'-'z'", "a-z", "a-z'"}};
    const auto refusal = [](const std::string& set) {
        return error_of([&] { spec_of("string s[1] of \"" + set + '"'); });
    };
    for (const auto& [set, meant, literal] : cases) {
        EXPECT_THAT(refusal(set), HasSubstr("write \"" + meant + "\", or \"" + literal + "\" if"));
        EXPECT_EQ(refusal(meant), "no error");
        EXPECT_EQ(refusal(literal), "no error");
    }
    EXPECT_THAT(refusal("A-z"), HasSubstr("write A-Za-z"));
    for (const std::string set : {"+-/", ".-|", "#-.", "*-/", "0-x"}) {
        const std::string escaped = replaced(set, "-", "\\-");
        EXPECT_THAT(refusal(set), HasSubstr("write " + escaped + " for a dash"));
        EXPECT_EQ(spec_of("string s[1] of \"" + escaped + '"').syntax().nodes[1].alphabet, set);
    }
    EXPECT_THAT(refusal("1-26"), HasSubstr("an int in 1..26"));
}

TEST(Language, DecimalsAndListsAreNotTakenForThousands) {
    EXPECT_EQ(value_of("1.000e5"), 100'000);
    EXPECT_EQ(value_of("100.000e0"), 100);
    EXPECT_EQ(value_of("100.0"), 100);
    EXPECT_EQ(value_of("min(5,100)"), 5);
    EXPECT_EQ(value_of("min(9-1,100,50)"), 8);
    EXPECT_EQ(field_bounds(spec_of("real x in 1.000..100.000 digits 3")).at(0).high, 100);
    const InputSpec spec = spec_of(
        "int n in 1..99, m in 1..99; real p[2] in 0..1 digits 3\n"
        "require sum(p) == max(1.000, 0) and m <= 1.125*n");
    EXPECT_EQ(verdict(spec, "8 9 0.5 0.5"), "valid");
    EXPECT_NE(verdict(spec, "8 10 0.5 0.5"), "valid");
}

TEST(Language, KeywordsNameFields) {
    const InputSpec spec = spec_of(
        "int int in 1..2, real in 1..int, in in 1..real, row[in] in 0..in, blank in 5..5; "
        "int min in min(int, in)..2, or in 0..1; require or or min");
    EXPECT_EQ(verdict(spec, "2 2 2 0 1 5\n2 0\n", true), "valid");
}

TEST(Language, AFieldBorrowsItsRangeAcrossNestedIndices) {
    const InputSpec spec = spec_of("int k[1] in 1..2; int x, a[k[1]], b[1][1] in 5..6");
    EXPECT_EQ(verdict(spec, "2 5 6 6 5"), "valid");
    EXPECT_EQ(verdict(spec, "2 4 6 6 5"), "1:3: x is 4, but must be in 5..6");
}

TEST(Language, AnErrorShowsItsPlace) {
    EXPECT_EQ(error_of([] { spec_of("int size in 1..5\n\tint a[szie] in 1..9"); }),
              "spec:2:8: unknown field 'szie'; did you mean 'size'?\n   int a[szie] in 1..9\n         ^");
}

TEST(Language, ErrorsSayWhatToWrite) {
    const std::vector<std::array<const char*, 3>> cases = {
        {"# nothing", "1:1", "empty"},
        {"int n in 1..200,000", "1:13", "200000"},
        {"int n in 1..100.000", "1:13", "write this number as 100000"},
        {"int n in 1..262.144", "1:13", "as 262144"},
        {"int n in 1..2*100.000", "1:15", "as 100000"},
        {"int n in 1..1.000.000", "1:13", "as 1000000"},
        {"string s[1..1.000] of \"a\"", "1:13", "as 1000"},
        {"real p[1.000] in 0..1 digits 3", "1:8", "as 1000"},
        {"real x in 0..1 digits 3; int n in 1..9; require x < 1 and n < 5.000", "1:63", "as 5000"},
        {"int n in -1,000..1,000", "1:11", "as 1000"},
        {"int a[1,000,000] in 1..2", "1:7", "as 1000000"},
        {"int n in 1..min(5, 100,000)", "1:20", "as 100000"},
        {"int k in 1..9, n in 1..min(k, 262,144)", "1:31", "as 262144"},
        {"int k in 1..9, n in 1..min(2,500,k)", "1:28", "as 2500"},
        {"int n in 1..2,5e5", "1:13", "as 2.5e5"},
        {"int n in 1..9; require n < 2,500", "1:28", "as 2500"},
        {"cases t in 1..2,500 { blank }", "1:15", "as 2500"},
        {"int n in 0..(1<<30)-1", "1:15", "write 2^30"},
        {"int n in 0..9, m in 0..n>>1", "1:25", "write x/2^1"},
        {"int n in 1..200 000", "1:13", "without spaces"},
        {"int n in 1..5; int a[2n] in 1..5", "1:22", "write 2*n"},
        {"int n in 1..2(3)", "1:14", "write *"},
        {"int n in 1...5", "1:11", "two dots"},
        {"int n in [1, 5]", "1:10", "without brackets"},
        {"itn n in 1..5", "1:1", "did you mean 'int'"},
        {"long n in 1..5", "1:1", "did you mean 'int'"},
        {"n in 1..5", "1:1", "needs a type"},
        {"int n in 1..5 int m in 1..5", "1:15", "',' to stay on this line"},
        {"int a[3] in 1..5 distnct", "1:18", "did you mean 'distinct'"},
        {"int a[3] in 1..5 sorted", "1:18", "nondecreasing"},
        {"int a[3] in 1..5 increasing decreasing", "1:29", "already have an order"},
        {"int a in 1..5 distinct", "1:5", "single value"},
        {"graph e[3] on 3 conected", "1:17", "did you mean 'connected'"},
        {"tree e on 3, w in 1..5", "1:14", "needs a type"},
        {"int a[3] in 1..5; require summ(a) > 3", "1:27", "did you mean 'sum'"},
        {"int a[3] in 1..5; require a > 3", "1:27", "a[i]"},
        {"int a[3] in 1..5; require a[1][1]", "1:27", "takes 1 index"},
        {"int k in 1..n, n in 1..5", "1:13", "only earlier fields"},
        {"int n in 1..5\nint n in 1..5", "2:5", "already taken on line 1"},
        {"int n in 5..1", "1:5", "5..1 is empty"},
        {"int n in 1..1e19", "1:13", "64-bit"},
        {"int n in 1..10^40", "1:15", "128 bits"},
        {"int n in 1..5/0", "1:14", "division by zero"},
        {"int n in 0.5..2", "1:10", "write real"},
        {"real x in 0..1", "1:15", "digits"},
        {"string s[3] of \"a-z", "1:16", "never closed"},
        {"string s[3] of \"z-a\"", "1:16", "backwards"},
        {"string s[3] of \"a b\"", "1:16", "no space"},
        {"string s[4] of \"(\" balanced", "1:8", "pairs"},
        {"string s[3] of \"01\"; require count(s, 1) > 0", "1:39", "\"1\""},
        {"repeat 3 { int x in 1..2", "1:10", "never closed"},
        {"int x in 1..2 }", "1:15", "closes no block"},
        {"repeat 3 { int x in 1..2; distinct y }", "1:36", "earlier field"},
        {"repeat 1..3 until eof { int x in 1..2 }; int y in 1..2", "1:46", "nothing can follow"},
        {"int n in 1..5 // rows", "1:15", "write #"},
        {"int n in 1..5\x1b", "1:14", "\\x1"},
    };
    for (const auto& each : cases) {
        const std::string message = error_of([&] { spec_of(each[0]); });
        EXPECT_THAT(message, StartsWith(std::string("spec:") + each[1] + ": ")) << each[0];
        EXPECT_THAT(message.substr(0, message.find('\n')), HasSubstr(each[2])) << each[0];
    }
}

TEST(Language, WhatNothingSatisfiesNamesItsLine) {
    for (const char* text : {
             "int n in 10..20\nint a[n] in 1..5 distinct",
             "int n in 1..5\nrequire n > 7",
             "int n in 1..50\nrequire n * n == 7",
             "int n in 1..5\nint m in n+5..5",
             "int n in 3..3\nstring s[n] of \"()\" balanced",
             "int n in 1..4, m in 7..9\ngraph e[m] on n simple",
             "int n in 5..9, m in 0..3\ngraph e[m] on n connected",
             "int n in 0..0\ntree e on n",
             "cases t in 50..100 { int n in 3..9 }\nrequire sum(n) <= 100",
             "int n in 1..9; int a[n] in 1..9\nrequire sum(a) > 81",
             "repeat 10 { int x in 1..3, y in 1..3\ndistinct x, y }",
             "int n in 1..9\neither { require n > 9 } or { int x in 10..n }",
         })
        EXPECT_THAT(error_of([&] { spec_of(text); }), testing::ContainsRegex("^spec:2:[0-9]+: no input can"))
            << text;
}

TEST(Language, RefusesWhatIsBeyondTheLimits) {
    const auto refusal = [](const std::string& text) { return error_of([&] { spec_of(text); }); };
    EXPECT_EQ(refusal(times("repeat 1 {", 32) + "int x in 1..2" + times("}", 32)), "no error");
    EXPECT_THAT(refusal(times("repeat 1 {", 33)), HasSubstr("at most 32 deep"));
    EXPECT_EQ(refusal("int x in 0.." + times("(", 32) + "1" + times(")", 32)), "no error");
    for (const char* opener : {"(", "-", "2^", "not ", "abs("})
        EXPECT_THAT(refusal("require " + times(opener, 5000)), HasSubstr("at most 32 deep")) << opener;
    EXPECT_THAT(refusal("int x in 0..1" + times("+1", 5000)), HasSubstr("at most 1000 parts"));
    EXPECT_EQ(refusal(times("blank;", 1000)), "no error");
    EXPECT_THAT(refusal(times("blank;", 1001)), HasSubstr("at most 1,000 fields"));
    EXPECT_THAT(refusal(times(" ", 65'537)), HasSubstr("at most 65,536 bytes"));
    EXPECT_THAT(refusal("int a[1e12] in 1..2"), HasSubstr("limit is 25,000,000"));
    EXPECT_THAT(refusal("repeat 1e4 { repeat 1e4 { blank } }"), HasSubstr("limit is 25,000,000"));

    const InputSpec vast = spec_of("int n in 1..1e18\nint a[n] in 1..2");
    EXPECT_EQ(largest_size(vast), 25'000'000U);
    EXPECT_TRUE(exceeds_generation_limits(vast));
    EXPECT_THAT(edge_case(vast, "largest", 1).value().columns[1].values, testing::ElementsAre(25'000'000));
    EXPECT_THAT(verdict(vast, "99999999999 1 2"), HasSubstr("limit is 25,000,000"));
}

TEST(Language, SizeFieldsBoundsAndPrograms) {
    const InputSpec spec = spec_of(
        "cases t in 1..1e9 { int n in 2..1e9, k in 1..n-1; tree e on n; string s[1..k] of \"a\"\n"
        "real x in 0.5..9.5 digits 1 }; require sum(n) <= 100; require program \"ok.py\"");
    EXPECT_THAT(spec.required_programs(), ElementsAre("ok.py"));
    std::vector<std::string> bounds;
    std::vector<std::string> sizes;
    for (const FieldRange& range : field_bounds(spec)) {
        bounds.push_back(range.name + " " + std::to_string(range.low) + ".." + std::to_string(range.high));
        if (range.is_size) sizes.push_back(range.name);
    }
    EXPECT_THAT(sizes, ElementsAre("t", "n", "s"));
    EXPECT_THAT(bounds, ElementsAre("t 1..50", "n 2..100", "k 1..99", "s 1..99", "x 1..9"));
    const std::vector<FieldRange> ranges =
        field_ranges(spec, input_of(spec, "2  2 1 1 2 a 1.5  3 2 1 2 2 3 aa 7.5"));
    EXPECT_THAT(ranges.at(1), testing::FieldsAre("n", 2, 3, true));
    EXPECT_THAT(ranges.at(4), testing::FieldsAre("x", 2, 8, false));
    const InputSpec reals = spec_of("real x in -9..9 digits 1");
    for (const auto& [text, high] : {std::pair{"5.5", 6}, {"5.0", 5}, {"-5.5", -5}})
        EXPECT_EQ(field_ranges(reals, input_of(reals, text)).at(0).high, high) << text;
}

TEST(Language, WithMaxLowersOneBound) {
    const InputSpec spec =
        spec_of("int size in 2..9; int a[size] in 1..99; string s[1..50] of \"z\"; string t[size] of \"y\"");
    const InputSpec lowered = spec.with_max("a", 1).with_max("s", 2).with_max("t", 3).with_max("size", 1000);
    EXPECT_EQ(print_input(lowered, edge_case(lowered, "largest", 1).value()), "3\n1 1 1\nzz\nyyy\n");
    EXPECT_EQ(lowered.text(), spec.text());
    EXPECT_THAT(error_of([&] { spec.with_max("sise", 5); }), HasSubstr("did you mean 'size'"));
    EXPECT_THAT(error_of([&] { spec.with_max("size", 1); }), HasSubstr("no input can satisfy"));
}

}  // namespace
}  // namespace gauntlet::spec_tests
