// The size is the number of queries; for naive, it is the largest pile too.
#include "../testing/solver_benchmarks.h"
#include "closed_form.h"
#include "inputs.h"
#include "naive.h"
#include "simd.h"

namespace wythoff_winner {
namespace {

std::string small_piles(int size) {
    return near_losing_input(size, size);
}
std::string large_piles(int size) {
    return near_losing_input(size);
}

constexpr contest::Sizes up_to_the_limit{1000, max_queries};

const bool added[] = {
    contest::add_benchmark("naive", solve_naive, small_piles, {250, 2000, 2}),
    contest::add_benchmark("closed-form", solve_closed_form, large_piles, up_to_the_limit),
    contest::add_benchmark("simd", solve_simd, large_piles, up_to_the_limit),
};

}  // namespace
}  // namespace wythoff_winner
