// Random inputs and edge cases of a spec, on a ladder of sizes.
#include <algorithm>

#include "cases/source.h"
#include "cases/tests.h"
#include "generators/edge_cases.h"

namespace gauntlet {
namespace {

// Close together where a brute force in n! or 2^n gives up, so that it is never far out of its depth.
constexpr std::uint64_t ladder_sizes[] = {2,  4,  5,  6,   8,   10,   12,   16,     20,
                                          24, 28, 50, 100, 300, 1000, 4000, 20'000, 80'000};

// From this size on a rung gets so few cases that its edge cases cannot wait for their usual share.
constexpr std::uint64_t large_size = 300;

constexpr double hardened_share = 0.08;

struct Magnitude {
    int bits;
    double share;
};
constexpr Magnitude magnitudes[] = {{3, 0.3}, {10, 0.15}, {20, 0.15}, {64, 0.4}};

// Most bugs show on tiny inputs, and many of the rest only on the largest.
double rung_weight(std::uint64_t size, bool is_top) {
    if (is_top) return 0.28;
    return size <= 10 ? 0.07 : size <= 100 ? 0.028 : 0.025;
}

std::vector<std::uint64_t> sizes_of(const InputSpec& spec) {
    // Rungs below the least size that the spec allows would all be alike.
    std::uint64_t least = 0;
    for (const FieldRange& field : field_bounds(spec)) {
        if (field.is_size) least = std::max<std::uint64_t>(least, std::max<std::int64_t>(field.low, 0));
    }
    const std::uint64_t top = largest_size(spec);
    std::vector<std::uint64_t> sizes;
    std::ranges::copy_if(ladder_sizes, std::back_inserter(sizes),
                         [&](std::uint64_t size) { return size < top && size >= least; });
    sizes.push_back(top);
    return sizes;
}

void add_ladder(Sources& sources, const InputSpec& spec, std::size_t ladder, std::size_t rungs) {
    using enum SourcePlan::Kind;
    // Where starting a program costs more than running it, one run should try many cases.
    const bool fills_runs = std::ranges::any_of(sources.programs.all(), [](const Program& program) {
        return program.build.executable && program.executable().family != Family::c;
    });
    const std::vector<std::string> names = edge_names_by_promise(spec);
    const std::vector<std::uint64_t> sizes = sizes_of(spec);
    for (std::size_t step = 0; step < sizes.size(); ++step) {
        const std::uint64_t size = sizes[step];
        const bool is_top = step + 1 == sizes.size();
        const double edge_share = is_top ? 0.4 : 0.15;
        const double share = (ladder == 0 ? 1 : 0.5) * rung_weight(size, is_top);
        const std::size_t rung = std::min(step, rungs - 1);
        if (ladder == 0 && step > 0)
            sources.add({probe, ladder, rung, {size}, 0, 1}, [=](std::uint64_t, std::uint64_t seed) {
                return edge_case(spec, "largest", seed, {size, 3});
            });
        sources.add({edges,
                     ladder,
                     rung,
                     {size},
                     share * edge_share,
                     names.size() * (is_top ? 3 : 2),
                     is_top || size >= large_size ? names.size() : 0},
                    [=](std::uint64_t number, std::uint64_t seed) {
                        return edge_case(spec, names[number % names.size()], seed, {size});
                    });
        for (const Magnitude& magnitude : magnitudes) {
            sources.add({random, ladder, rung, {size}, share * (1 - edge_share) * magnitude.share},
                        [=, &hints = sources.hints](std::uint64_t number, std::uint64_t seed) {
                            return try_generate(spec, seed,
                                                {size, magnitude.bits, fills_runs && number % 4 != 0}, hints);
                        });
        }
        sources.add({.kind = other,
                     .ladder = ladder,
                     .rung = rung,
                     .scale = {size},
                     .weight = share * hardened_share,
                     .second_build = Variant::hardened},
                    [=, &hints = sources.hints](std::uint64_t number, std::uint64_t seed) {
                        return try_generate(spec, seed,
                                            {size, magnitudes[number % std::size(magnitudes)].bits}, hints);
                    });
    }
}

}  // namespace

void add_ladders(Sources& sources) {
    const Problem& problem = sources.programs.problem();
    if (!problem.generates_from_spec()) return;
    const std::size_t rungs = sizes_of(problem.bounded_spec()).size();
    std::size_t ladder = 0;
    add_ladder(sources, problem.bounded_spec(), ladder, rungs);
    for (const auto& [name, spec] : bounded_specs(sources.programs))
        add_ladder(sources, spec, ++ladder, rungs);
}

// Under sanitizers there is time for few runs. So: a handful of small inputs, then the largest, where arrays
// prove too short and sums overflow; then each size in turn.
void add_checked_rotation(Sources& sources) {
    constexpr std::size_t small_ones_first = 6;
    const Problem& problem = sources.programs.problem();
    if (!problem.generates_from_spec()) return;
    const InputSpec spec = problem.bounded_spec();
    const std::vector<std::string> names = edge_names_by_promise(spec);
    std::vector<std::uint64_t> sizes = sizes_of(spec);
    const std::size_t edge_place = std::min(small_ones_first, sizes.size());
    sizes.insert(sizes.begin() + edge_place, sizes.back());
    sources.add({.kind = SourcePlan::Kind::other, .weight = 1, .second_build = Variant::checked},
                [=, &hints = sources.hints](std::uint64_t number, std::uint64_t seed) {
                    const Scale scale{sizes[number % sizes.size()]};
                    if (number % sizes.size() != edge_place) return try_generate(spec, seed, scale, hints);
                    return edge_case(spec, names[number / sizes.size() % names.size()], seed, scale);
                });
}

}  // namespace gauntlet
