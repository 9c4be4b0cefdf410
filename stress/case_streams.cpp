#include "stress/case_streams.h"

#include <algorithm>

#include "base/hash.h"
#include "generators/edge_cases.h"
#include "judge/test_plan.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

// Close together where a brute force in n! or 2^n gives up, so that it is never far out of its depth.
constexpr std::uint64_t ladder[] = {2,  4,  5,  6,   8,   10,   12,   16,     20,
                                    24, 28, 50, 100, 300, 1000, 4000, 20'000, 80'000};

// From this size on a rung gets so few cases that its edge cases cannot wait for their usual share.
constexpr std::uint64_t large_size = 300;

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

Hints hints_from(const Jury& jury) {
    constexpr std::size_t most = 200;
    Hints hints;
    for (const Entrant& entrant : jury.entrants()) {
        if (!entrant.judged || jury.workshop().compiler().language_of(entrant.solver.source) == nullptr)
            continue;
        std::ranges::copy(constants_in(read_text(entrant.solver.source.path)),
                          std::back_inserter(hints.constants));
    }
    hints.constants.resize(std::min(hints.constants.size(), most));
    return hints;
}

}  // namespace

void keep_valid(std::vector<Case>& cases, Referee& referee) {
    if (referee.jury().validators().empty()) return;
    const std::vector<std::optional<Objection>> objections = ask_validators(cases, referee);
    std::vector<Case> valid;
    for (std::size_t at = 0; at < cases.size(); ++at) {
        if (!objections[at]) valid.push_back(std::move(cases[at]));
    }
    cases = std::move(valid);
}

CaseStreams::CaseStreams(const Jury& jury, std::uint64_t seed, Shard shard)
    : seed_(seed), shard_(shard), hints_(hints_from(jury)) {
    const Problem& problem = jury.problem();
    fills_runs_ = std::ranges::any_of(jury.entrants(), [](const Entrant& entrant) {
        return entrant.build.executable && entrant.build.executable->family != Family::c;
    });
    if (problem.generates_from_spec()) {
        // One machine is enough for the inputs that every machine would list alike.
        if (shard.index == 0 && shard.skipped == 0) {
            enumerator_.emplace(problem.bounded_spec());
            streams_.push_back({.kind = Stream::Kind::every_input, .scale = {.size = 1}, .weight = 0.08});
        }
        add_ladder(problem.bounded_spec(), 1);
        for (const auto& [name, spec] : bounded_specs(jury)) add_ladder(spec, 0.5);
    }
    for (std::size_t generator = 0; generator < jury.generators().size(); ++generator)
        streams_.push_back(
            {.kind = Stream::Kind::generator, .source = generator, .scale = {.size = 1000}, .weight = 0.3});
}

void CaseStreams::add_ladder(const InputSpec& spec, double weight) {
    const std::size_t source = specs_.size();
    specs_.push_back(spec);
    const std::vector<std::string>& names = edge_names_.emplace_back(edge_names_by_promise(spec));
    const std::uint64_t top = largest_size(spec);
    // Rungs below the least size that the spec allows would all be alike.
    std::uint64_t least = 0;
    for (const FieldRange& field : field_bounds(spec)) {
        if (field.is_size) least = std::max<std::uint64_t>(least, std::max<std::int64_t>(field.low, 0));
    }
    std::vector<std::uint64_t> sizes;
    std::ranges::copy_if(ladder, std::back_inserter(sizes),
                         [&](std::uint64_t size) { return size < top && size >= least; });
    sizes.push_back(top);
    if (source == 0) rungs_ = sizes.size();

    for (std::size_t step = 0; step < sizes.size(); ++step) {
        const bool is_top = step + 1 == sizes.size();
        const double edge_share = is_top ? 0.4 : 0.15;
        const double share = weight * rung_weight(sizes[step], is_top);
        const std::size_t rung = std::min(step, rungs_ - 1);
        if (source == 0 && step > 0)
            streams_.push_back({Stream::Kind::probe, source, rung, {sizes[step], 3}, 0, 1});
        streams_.push_back({Stream::Kind::edges,
                            source,
                            rung,
                            {sizes[step]},
                            share * edge_share,
                            names.size() * (is_top ? 3 : 2),
                            is_top || sizes[step] >= large_size ? names.size() : 0});
        for (const auto& [bits, part] : magnitudes)
            streams_.push_back(
                {Stream::Kind::random, source, rung, {sizes[step], bits}, share * (1 - edge_share) * part});
    }
}

std::optional<Input> CaseStreams::input_at(std::size_t stream, std::uint64_t number) const {
    const Stream& of = streams_[stream];
    const InputSpec& spec = specs_[of.source];
    const std::uint64_t seed = derive_seed(derive_seed(seed_, stream - (enumerator_ ? 1 : 0)), number);
    if (of.kind == Stream::Kind::probe) return edge_case(spec, "largest", seed, of.scale);
    if (of.kind == Stream::Kind::edges) {
        const std::vector<std::string>& names = edge_names_[of.source];
        return edge_case(spec, names[number % names.size()], seed, of.scale);
    }
    Scale scale = of.scale;
    // Where starting a program costs more than running it, one run should try many cases.
    scale.many_cases = fills_runs_ && number % 4 != 0;
    return generate(spec, seed, scale, hints_);
}

GeneratedCases CaseStreams::make(const Slice& slice, Referee& referee) const {
    const Stream& stream = streams_[slice.stream];
    const auto number = [&](std::uint64_t step) {
        return (shard_.skipped + slice.first + step) * shard_.count + shard_.index;
    };
    if (stream.kind == Stream::Kind::generator) {
        std::vector<std::uint64_t> seeds;
        for (std::uint64_t step = 0; step < slice.count; ++step)
            seeds.push_back((derive_seed(seed_, stream.source) + number(step)) % generator_seed_count);
        return run_generator(stream.source, seeds, referee);
    }
    constexpr std::size_t most_bytes = 4 * mebibyte;
    GeneratedCases made;
    made.cases.reserve(slice.count);
    for (std::size_t bytes = 0; made.seeds_used < slice.count && bytes < most_bytes; ++made.seeds_used) {
        const std::optional<Input> input = input_at(slice.stream, number(made.seeds_used));
        if (!input) continue;
        made.cases.push_back(case_of(specs_[stream.source], *input));
        bytes += made.cases.back().text.size();
    }
    keep_valid(made.cases, referee);
    return made;
}

std::vector<Case> CaseStreams::enumerate(std::uint64_t count) {
    std::vector<Case> cases;
    while (cases.size() < count) {
        const std::optional<Input> input = enumerator_->next();
        if (!input) break;
        cases.push_back(case_of(specs_.front(), *input));
    }
    return cases;
}

}  // namespace gauntlet
