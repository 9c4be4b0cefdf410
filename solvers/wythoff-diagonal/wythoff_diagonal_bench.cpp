// The size is the number of terms.
#include "../testing/solver_benchmarks.h"
#include "bitset.h"
#include "naive.h"
#include "simd.h"

namespace wythoff_diagonal {
namespace {

std::string input(int terms) {
    return std::to_string(terms) + '\n';
}

constexpr contest::Sizes up_to_the_limit{1250, max_terms, 2};

const bool added[] = {
    contest::add_benchmark("naive", solve_naive, input, {64, 512, 2}),
    contest::add_benchmark("bitset", solve_bitset, input, up_to_the_limit),
    contest::add_benchmark("simd", solve_simd, input, up_to_the_limit),
};

}  // namespace
}  // namespace wythoff_diagonal
