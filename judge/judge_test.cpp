#include <gtest/gtest.h>

#include "base/error.h"
#include "judge/cases.h"
#include "judge/comparison.h"
#include "judge/diagnosis.h"
#include "judge/verdict.h"

namespace gauntlet {
namespace {

bool passes(std::string_view checker, std::string_view expected, std::string_view got) {
    return !compare(*Comparison::parse(checker), expected, got);
}

TEST(Comparison, TokensIgnoreOnlyWhiteSpace) {
    EXPECT_TRUE(passes("tokens", "1 2\n", "\r\n1\t2"));
    for (const char* got : {"12", "1", "1 2 3", "", "01 2", "1 2.0"})
        EXPECT_FALSE(passes("tokens", "1 2\n", got)) << got;
    EXPECT_FALSE(passes("tokens", "yes", "YES"));
    EXPECT_TRUE(passes("nocase", "yes", "YES"));
    EXPECT_FALSE(passes("exact", "1\n", "1"));
}

TEST(Comparison, AToleranceIsInclusiveAndAbsoluteOrRelative) {
    EXPECT_TRUE(passes("float:1e-6", "0.1", "0.100001"));
    EXPECT_FALSE(passes("float:1e-6", "0.1", "0.10000101"));
    EXPECT_TRUE(passes("float:1e-6", "3000000.0", "3000003"));
    EXPECT_FALSE(passes("float:1e-6", "3000000.0", "3000003.1"));
    EXPECT_TRUE(passes("float:1e-6", "2", "2.0000001"));
    EXPECT_TRUE(passes("float:1e-6", "1.0", "1." + std::string(160, '0') + "1"));
}

TEST(Comparison, OnlyWholeFiniteNumbersGetATolerance) {
    for (const char* got : {"nan", "inf", "1.0abc", "0x1p0", "1e99999", "1..0", "+"})
        EXPECT_FALSE(passes("float:0.5", "1.0", got)) << got;
    EXPECT_TRUE(passes("float:0.5", "nan", "nan"));
    EXPECT_FALSE(passes("float:0.5", "inf", "1e300"));
    EXPECT_FALSE(passes("float:0.5", "1e99999", "2e99999"));
}

TEST(Comparison, IntegersOfAnyLengthCompareExactly) {
    EXPECT_FALSE(passes("float:1e-6", "1000000007", "1000000008"));
    EXPECT_FALSE(passes("float:1e-6", std::string(160, '1'), std::string(159, '1') + "2"));
    EXPECT_TRUE(passes("float:1e-6", "0", "-0"));
}

TEST(Comparison, AnAbsurdToleranceIsRefused) {
    for (const char* name : {"float:1e6", "float:-1", "float:", "float", "float:nan"})
        EXPECT_THROW(Comparison::parse(name), UserError) << name;
}

TEST(Comparison, SaysWhereTheFirstDifferenceIs) {
    EXPECT_EQ(compare({}, "1\n2 3\n", "1\n2 4\n")->message, "line 2, token 2: expected 3, got 4");
    EXPECT_EQ(compare({}, "1 2", "1\n")->message, "line 1, token 2: expected 2, got the end of the output");
    EXPECT_EQ(compare({.exact = true}, "1\n", "1 \n")->message,
              "line 1, column 2: expected a line feed (\\n), got a space");
}

TEST(Expectation, NeedsOneListedFailureAndNoOther) {
    using enum Verdict;
    EXPECT_TRUE(Expectation::any_of({wa, re}).met_by({re}));
    EXPECT_FALSE(Expectation::any_of({wa}).met_by({}));
    EXPECT_FALSE(Expectation::any_of({wa}).met_by({wa, tle}));
    EXPECT_TRUE(Expectation::any_of({ac, tle}).met_by({}));
    EXPECT_FALSE(Expectation().met_by({wa}));
}

TEST(Standing, AJurysFaultOutweighsAFindingWhichOutweighsNoProof) {
    EXPECT_EQ(worse(Standing::failed, Standing::broken), Standing::broken);
    EXPECT_EQ(worse(Standing::unproven, Standing::failed), Standing::failed);
    EXPECT_EQ(worse(Standing::passed, Standing::unproven), Standing::unproven);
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

TEST(Diagnosis, PassesOverDebugTextAndLibraryFrames) {
    const Executable program{
        .source = {.path = "/my/sol.cpp"}, .family = Family::c, .built_name = "submission.cpp"};
    const Diagnosis found = diagnose(program, R"(debug at submission.cpp:2
==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1
WRITE of size 4 at 0x1 thread T0
    #0 0x2 in std::fill /usr/include/c++/12/bits/stl_algobase.h:9
    #1 0x3 in main /tmp/gauntlet-abcdef/submission.cpp:14
)");
    EXPECT_EQ(found.location(), "/my/sol.cpp:14");
    EXPECT_EQ(found.cause, "write outside a vector or other heap block (heap-buffer-overflow)");
}

}  // namespace
}  // namespace gauntlet
