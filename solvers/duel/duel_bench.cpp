// The size is n, and the permutation random.
#include "../testing/solver_benchmarks.h"
#include "inputs.h"
#include "inversions.h"
#include "linear.h"
#include "naive.h"
#include "simd.h"

namespace duel {
namespace {

constexpr contest::Sizes up_to_the_limit{1000, max_size};

const bool added[] = {
    contest::add_benchmark("naive", solve_naive, random_input,
                           {.smallest = 3, .largest = 7, .factor = 2, .exponential = true}),
    contest::add_benchmark("inversions", solve_inversions, random_input, up_to_the_limit),
    contest::add_benchmark("linear", solve_linear, random_input, up_to_the_limit),
    contest::add_benchmark("simd", solve_simd, random_input, up_to_the_limit),
};

}  // namespace
}  // namespace duel
