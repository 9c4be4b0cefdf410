#include "../testing/solver_tests.h"
#include "inputs.h"
#include "inversions.h"
#include "linear.h"
#include "naive.h"
#include "simd.h"

namespace duel {
namespace {

using contest::answer;
using contest::complaint;
using contest::counted_line;
using testing::HasSubstr;

TEST(Duel, Samples) {
    for (const std::string name : {"one_swap", "three_cycle", "two_swaps"}) {
        contest::expect_sample("duel/samples/" + name, solve_naive, solve_inversions, solve_linear,
                               solve_simd);
    }
}

TEST(Duel, AgreesWithTheSearchOnEveryPermutationUpTo7) {
    for (int size = 2; size <= 7; ++size) {
        const Retrograde search(size);
        Permutation position(size);
        std::iota(position.begin(), position.end(), 0);
        while (std::next_permutation(position.begin(), position.end())) {
            ASSERT_NE(search.outcome(position), Outcome::draw);
            std::vector<std::int64_t> values(position.begin(), position.end());
            for (std::int64_t& value : values) ++value;
            const std::string input = counted_line(values);
            const std::vector answers{answer(solve_inversions, input), answer(solve_linear, input),
                                      answer(solve_simd, input)};
            ASSERT_THAT(answers, testing::Each(announcement(search.outcome(position) == Outcome::win)))
                << input;
        }
    }
}

// An answer is one bit, so each size is tried with both.
void expect_agreement(contest::Random& random, int size) {
    std::vector<std::int64_t> values = random.permutation(size);
    const std::string first = answer(solve_linear, counted_line(values));
    EXPECT_EQ(answer(solve_simd, counted_line(values)), first) << size;
    std::swap(values[0], values[random.between(1, size - 1)]);
    EXPECT_NE(answer(solve_simd, counted_line(values)), first) << size;
}

TEST(Duel, SimdAgreesWithLinearAroundEachLevelOfItsTree) {
    contest::Random random(1);
    for (int size = 8; size < 300; ++size) expect_agreement(random, size);
    for (int size = 4090; size < 4230; ++size) expect_agreement(random, size);
    for (int round = 0; round < 12; ++round) expect_agreement(random, random.between(8000, 40000));
}

TEST(Duel, SimdAgreesWithLinearUpToTheLimit) {
    contest::Random random(2);
    for (const int size : {262143, 262144, 262209, 530002, max_size}) expect_agreement(random, size);
}

TEST(Duel, SolversAgreeOnEdgeShapes) {
    for (const Shape& shape : edge_shapes) {
        const std::string input = shaped_input(shape, 70002);
        EXPECT_EQ(answer(solve_inversions, input), answer(solve_linear, input)) << shape.name;
        EXPECT_EQ(answer(solve_simd, input), answer(solve_linear, input)) << shape.name;
    }
}

TEST(Duel, SimdRefusesBadInput) {
    EXPECT_THAT(complaint(solve_simd, ""), HasSubstr("expected n in 2..1000000, found the end"));
    EXPECT_THAT(complaint(solve_simd, "3\n2 1"), HasSubstr("found the end"));
    EXPECT_THAT(complaint(solve_simd, "3\n2 1 c\n"), HasSubstr("not an integer"));
    EXPECT_THAT(complaint(solve_simd, "3\n2 1 4\n"), HasSubstr("in 1..3, found 4"));
    EXPECT_THAT(complaint(solve_simd, "3\n2 1 2\n"), HasSubstr("not all different"));
    EXPECT_THAT(complaint(solve_simd, "3\n2 2 2\n"), HasSubstr("not all different"));
}

}  // namespace
}  // namespace duel
