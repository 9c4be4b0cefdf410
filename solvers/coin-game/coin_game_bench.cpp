// The size is the number of coins in all 100 cases.
#include "../testing/solver_benchmarks.h"
#include "inputs.h"
#include "linear.h"
#include "naive.h"
#include "simd.h"

namespace coin_game {
namespace {

std::string half_full_strips(int total) {
    return random_input(total, 2 * total / max_cases);
}
std::string longest_strips(int total) {
    return random_input(total);
}

constexpr contest::Sizes up_to_the_limit{1000, max_cases* max_coins};

const bool added[] = {
    contest::add_benchmark("naive", solve_naive, half_full_strips,
                           {.smallest = 200, .largest = 1000, .factor = 2, .exponential = true}),
    contest::add_benchmark("linear", solve_linear, longest_strips, up_to_the_limit),
    contest::add_benchmark("simd", solve_simd, longest_strips, up_to_the_limit),
};

}  // namespace
}  // namespace coin_game
