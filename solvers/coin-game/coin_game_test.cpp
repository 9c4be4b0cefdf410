#include "../testing/solver_tests.h"
#include "inputs.h"
#include "linear.h"
#include "naive.h"
#include "simd.h"

namespace coin_game {
namespace {

using contest::answer;
using contest::complaint;
using testing::HasSubstr;

TEST(CoinGame, OfficialSample) {
    contest::expect_sample("coin-game/samples/official", solve_naive, solve_linear, solve_simd);
}

TEST(CoinGame, AgreesWithTheGameTreeOnEveryPositionOf14Cells) {
    constexpr int cells = 14;
    GameTree tree;
    std::vector<std::vector<std::int64_t>> cases;
    std::ostringstream expected;
    for (std::uint32_t position = 1; position < 1 << cells; ++position) {
        auto& coins = cases.emplace_back();
        for (int cell = 1; cell <= cells; ++cell) {
            if ((position & GameTree::coin_on(cell)) != 0) coins.push_back(cell);
        }
        print(expected, tree.winning_move(position));
        if (cases.size() < max_cases && position + 1 < 1 << cells) continue;
        ASSERT_EQ(answer(solve_linear, input_of(cases)), expected.str());
        ASSERT_EQ(answer(solve_simd, input_of(cases)), expected.str());
        cases.clear();
        expected.str("");
    }
}

TEST(CoinGame, SimdAgreesWithLinearUpToTheLimits) {
    contest::Random random(1);
    for (const int count : {1, 2, 7, 8, 9, 63, 64, 513, 1025, max_coins - 1, max_coins}) {
        for (const int cells : {count, count + 3, 3 * count, max_cell}) {
            const std::string input =
                input_of({random_coins(random, count, cells), random_coins(random, count, cells)});
            ASSERT_EQ(answer(solve_simd, input), answer(solve_linear, input)) << count << " on " << cells;
        }
    }
}

TEST(CoinGame, FindsAMoveThatOnlyTheLastCoinHas) {
    for (const int count : {max_coins - 1, max_coins}) {
        std::vector<std::int64_t> coins(count);
        std::iota(coins.begin(), coins.end(), 1);
        coins.back() = max_cell;
        EXPECT_EQ(answer(solve_simd, input_of({coins})),
                  "Mary wins\nMove 1000000000 to " + std::to_string(count) + "\n\n");
    }
}

TEST(CoinGame, SimdRefusesBadInput) {
    EXPECT_THAT(complaint(solve_simd, "2\n\n1\n5\n"), HasSubstr("expected n in 1..10000, found the end"));
    EXPECT_THAT(complaint(solve_simd, "1\n\n2\n5"), HasSubstr("expected a position"));
    EXPECT_THAT(complaint(solve_simd, "1\n\n2\n5 six\n"), HasSubstr("not an integer"));
    EXPECT_THAT(complaint(solve_simd, "1\n\n10001\n"), HasSubstr("found 10001"));
    EXPECT_THAT(complaint(solve_simd, "1\n\n1\n5 6\n"), HasSubstr("expected the end"));
    for (int repeat = 1; repeat < 19; ++repeat) {
        std::vector<std::int64_t> coins(19);
        std::iota(coins.begin(), coins.end(), 1);
        coins[repeat] = coins[repeat - 1];
        EXPECT_THAT(complaint(solve_simd, input_of({coins})), HasSubstr("do not increase"));
    }
}

}  // namespace
}  // namespace coin_game
