#include "../testing/solver_tests.h"
#include "bitset.h"
#include "by_value.h"
#include "naive.h"
#include "simd.h"

namespace wythoff_diagonal {
namespace {

using contest::answer;
using contest::complaint;
using contest::fingerprint;
using testing::HasSubstr;

// The 5,000 terms in https://oeis.org/A047708/b047708.txt (Rémy Sigrist; The OEIS Foundation, CC BY-SA 4.0),
// SHA-256 ba9c3fa2797aaef862d830366b1376e558f837bdc2f8e3c3c0ee3af7428e6ee1, and the first 1,000 of them.
constexpr std::uint64_t published_5000 = 0x1d5ec1479dbe0745;
constexpr std::uint64_t published_1000 = 0x4ed3fa37e29aa26c;

std::string printed(const std::vector<int>& terms) {
    std::ostringstream text;
    print(text, terms);
    return text.str();
}

TEST(WythoffDiagonal, Sample) {
    contest::expect_sample("wythoff-diagonal/samples/ten_terms", solve_naive, solve_bitset, solve_simd);
}

// The fingerprint is that of the 5,050 terms in https://oeis.org/A004481/b004481.txt (The OEIS Foundation,
// CC BY-SA 4.0), SHA-256 ead80f923eaab3009b21b9ed94d8844805222437306ceeed01d243c9c595544a.
TEST(WythoffDiagonal, TheNaiveTableIsA004481) {
    const auto table = grundy_table(100);
    std::vector<int> by_antidiagonals;
    for (int sum = 0; sum < 100; ++sum) {
        for (int a = 0; a <= sum; ++a) by_antidiagonals.push_back(table[a][sum - a]);
    }
    std::string text = printed(by_antidiagonals);
    text.pop_back();  // The published file has no last newline.
    EXPECT_EQ(fingerprint(text), 0xf762c043b4a18db4);
}

TEST(WythoffDiagonal, AgreesWithTheDefinitionAtEverySizeUpTo200) {
    std::vector<int> expected;
    for (const auto& row : grundy_table(200)) {
        expected.push_back(row[expected.size()]);
        const int size = static_cast<int>(expected.size());
        ASSERT_EQ(diagonal_by_bitsets(size), expected);
        ASSERT_EQ(diagonal_by_values(size), expected);
        for (const contest::Isa isa : contest::available_isas())
            ASSERT_EQ(diagonal_by_tiles(size, isa), expected);
    }
}

TEST(WythoffDiagonal, SimdGivesAllPublishedTermsOfA047708) {
    EXPECT_EQ(fingerprint(answer(solve_simd, "5000")), published_5000);
}

TEST(WythoffDiagonal, TheSlowerMethodsGiveTheFirstThousand) {
    EXPECT_EQ(fingerprint(answer(solve_bitset, "1000")), published_1000);
    EXPECT_EQ(fingerprint(printed(diagonal_by_values(1000))), published_1000);
}

TEST(WythoffDiagonal, TheStoredTermsExtendThePublishedOnes) {
    const std::string stored = contest::source_file("results/a047708.txt");
    EXPECT_EQ(std::count(stored.begin(), stored.end(), '\n'), 100000);
    EXPECT_EQ(fingerprint(stored.substr(0, stored.find("\n5000 ") + 1)), published_5000);
}

TEST(WythoffDiagonal, SimdRefusesBadInput) {
    EXPECT_THAT(complaint(solve_simd, "\n"), HasSubstr("found the end"));
    EXPECT_THAT(complaint(solve_simd, "ten\n"), HasSubstr("not an integer"));
    EXPECT_THAT(complaint(solve_simd, "10001\n"), HasSubstr("expected n in 1..10000, found 10001"));
}

}  // namespace
}  // namespace wythoff_diagonal
