#include "../testing/solver_tests.h"
#include "closed_form.h"
#include "inputs.h"
#include "naive.h"
#include "simd.h"

namespace wythoff_winner {
namespace {

using contest::answer;
using contest::complaint;
using testing::HasSubstr;

TEST(WythoffWinner, Samples) {
    contest::expect_sample("wythoff-winner/samples/small", solve_naive, solve_closed_form, solve_simd);
    contest::expect_sample("wythoff-winner/samples/fibonacci", solve_closed_form, solve_simd);
}

TEST(WythoffWinner, AgreesWithTheTableOnEveryPositionBelow300) {
    std::string input = "90000\n";
    for (int a = 0; a < 300; ++a) {
        for (int b = 0; b < 300; ++b) input += std::to_string(a) + ' ' + std::to_string(b) + '\n';
    }
    const std::string expected = answer(solve_naive, input);
    EXPECT_TRUE(answer(solve_closed_form, input) == expected);
    EXPECT_TRUE(answer(solve_simd, input) == expected);
}

// The fingerprint is that of the 10,000 terms in https://oeis.org/A001950/b001950.txt (The OEIS Foundation,
// CC BY-SA 4.0), SHA-256 6bd8dcfa5ccbe2b6b4ba96d0c835c83d0cc0d49ece2cdd895f46f9c98a29c976.
TEST(WythoffWinner, LosingPositionsAreThoseOfA001950) {
    const NearLosing zeckendorf(0);
    std::string table;
    std::string input = "20000\n";
    std::string expected;
    for (std::int64_t k = 1; k <= 10000; ++k) {
        const std::int64_t larger = zeckendorf.smaller_pile(k) + k;
        table += std::to_string(k) + ' ' + std::to_string(larger) + '\n';
        for (const int off : {0, 1})
            input += std::to_string(larger - k + off) + ' ' + std::to_string(larger + off) + '\n';
        expected += "Second\nFirst\n";
    }
    EXPECT_EQ(contest::fingerprint(table), 0xb592342b7a5d09d2);
    EXPECT_TRUE(answer(solve_closed_form, input) == expected);
    EXPECT_TRUE(answer(solve_simd, input) == expected);
}

// kφ comes nearest to an integer at the Fibonacci numbers, so too few bits of φ would show there first.
TEST(WythoffWinner, ThreeWaysToMultiplyByPhiAgreeAroundFibonacciNumbers) {
    const NearLosing zeckendorf(0);
    for (std::int64_t small = 1, large = 1; large <= max_pile; large += std::exchange(small, large)) {
        for (const std::int64_t k : {large - 1, large, large + 1, std::min(2 * large, max_pile)}) {
            EXPECT_EQ(lower_wythoff(k), zeckendorf.smaller_pile(k)) << k;
            EXPECT_EQ(static_cast<std::int64_t>(times_phi(k)), zeckendorf.smaller_pile(k)) << k;
        }
    }
}

TEST(WythoffWinner, SimdAgreesWithClosedFormBesideLosingPositions) {
    for (std::int64_t largest = max_pile; largest > 0; largest /= 1000) {
        const std::string input = near_losing_input(10001, largest);
        const std::string expected = answer(solve_closed_form, input);
        EXPECT_THAT(expected, testing::AllOf(HasSubstr("First"), HasSubstr("Second")));
        EXPECT_TRUE(answer(solve_simd, input) == expected) << largest;
    }
}

TEST(WythoffWinner, TheGeneratorPrintsValidInputsThatDependOnTheSeed) {
    const auto generated = [](int seed) {
        std::ostringstream text;
        NearLosing(seed).print_input(text);
        return text.str();
    };
    for (int seed = 0; seed < 40; ++seed) EXPECT_EQ(contest::run(solve_simd, generated(seed)).errors, "");
    EXPECT_EQ(generated(1), generated(1));
    EXPECT_NE(generated(1), generated(2));
}

TEST(WythoffWinner, SimdRefusesBadInput) {
    EXPECT_THAT(complaint(solve_simd, "2\n1 2\n3"), HasSubstr("found the end"));
    EXPECT_THAT(complaint(solve_simd, "1\n1 2.0\n"), HasSubstr("not an integer"));
    EXPECT_THAT(complaint(solve_simd, "1\n-1 2\n"), HasSubstr("found -1"));
    EXPECT_THAT(complaint(solve_simd, "1\n1 1000000000000000001\n"), HasSubstr("found 1000000000000000001"));
}

}  // namespace
}  // namespace wythoff_winner
