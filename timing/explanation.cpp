#include "timing/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/progress.h"
#include "base/text.h"
#include "generators/edge_cases.h"
#include "timing/growth.h"
#include "timing/ladder.h"
#include "timing/shares.h"
#include "timing/size_axis.h"

namespace gauntlet::timing {
namespace {

class Grower {
public:
    Grower(const Stopwatch& stopwatch, SizeAxis axis, std::uint64_t seed)
        : stopwatch_(stopwatch), axis_(std::move(axis)), seed_(seed) {}

    void measure(TimedProgram& program, Seconds budget) {
        Speed& speed = program.speed;
        const Seconds limit = stopwatch_.programs().limits_of(program.index).time;
        // The ladder is made of the program's worst kind of input, where that was of the full size.
        const TimedInput& worst = program.inputs.front();
        const bool follows_worst =
            !worst.edge.empty() && axis_.size_of(worst.given->ranges).value_or(axis_.full()) == axis_.full();
        if (const std::string edge = follows_worst ? worst.edge : "largest";
            std::exchange(edge_, edge) != edge)
            cases_.clear();

        const bool is_too_slow = program.failure.has_value();
        if (is_too_slow) budget = std::max(budget, limit);  // its prediction is all that it gets
        LadderPlan plan{axis_.least(), axis_.full(), budget,
                        std::min(limit, std::max(budget / 5, Seconds(0.1)))};
        if (follows_worst && !speed.cut_short) plan.at_full = program.quickest;
        speed.ladder = climb(plan, [&](std::uint64_t size) { return step(program, size, plan.longest_run); });
        speed.growth = fit_growth(speed.ladder);
        const bool reaches_the_top = !speed.ladder.empty() && speed.ladder.back().size >= axis_.full();
        if (speed.growth && speed.growth->flat && (speed.bounded || !reaches_the_top)) speed.growth.reset();
        if (!speed.growth || !(speed.bounded || is_too_slow)) return;

        std::optional<Prediction> prediction = predict(speed.ladder, axis_.full(), limit);
        if (prediction && plan.at_full) prediction->time = *plan.at_full;
        // One that contradicts the timeout that was seen is no use.
        if (prediction && prediction->time > limit) speed.growth->prediction = prediction;
    }

private:
    const std::optional<Case>& case_at(std::uint64_t size) {
        const auto [place, is_new] = cases_.try_emplace(size);
        if (std::optional<Input> input = is_new ? axis_.input(edge_, size, seed_) : std::nullopt) {
            Case given = case_of(stopwatch_.programs().problem(), std::move(*input));
            given.name = fmt::format("edge/{} at {} = {}", edge_, axis_.name(),
                                     axis_.size_of(given.ranges).value_or(size));
            place->second = if_valid(std::move(given), stopwatch_.worker());
        }
        return place->second;
    }

    Step step(TimedProgram& program, std::uint64_t size, Seconds longest) {
        const Clock::time_point start = Clock::now();
        const Program& own = stopwatch_.programs()[program.index];
        show_progress(fmt::format("timing {} at {} = {}", own.name(), axis_.name(), with_commas(size)));
        const std::optional<Case>& given = case_at(size);
        if (!given) return {.cost = since(start)};
        if (!own.can_answer(*given)) return {.outcome = Step::Outcome::too_slow, .cost = since(start)};
        Run run = stopwatch_.run(program.index, *given, longest);
        const Rung rung{axis_.size_of(given->ranges).value_or(size), run.result.cpu};
        if (run.verdict == Verdict::ac) return {Step::Outcome::finished, rung, since(start)};
        if (run.verdict != Verdict::tle) {
            std::optional<Failure> failure =
                stopwatch_.failure_of(program.index, *given, std::move(run), false);
            if (!failure) return {.cost = since(start)};
            if (!program.failure) program.failure = std::move(failure);
        }
        return {Step::Outcome::too_slow, rung, since(start)};
    }

    const Stopwatch& stopwatch_;
    SizeAxis axis_;
    std::uint64_t seed_;
    std::string edge_;
    std::map<std::uint64_t, std::optional<Case>> cases_;
};

}  // namespace

std::pair<std::string, std::uint64_t> measure_growth(const Stopwatch& stopwatch,
                                                     const std::vector<TimedProgram*>& programs,
                                                     const TimingOptions& options, Seconds budget) {
    const Problem& problem = stopwatch.programs().problem();
    if (!problem.generates_from_spec() || !options.tests.empty() || programs.empty()) return {};
    const InputSpec spec = problem.bounded_spec();
    const std::optional<Input> largest = edge_case(spec, "largest", options.seed, {largest_size(spec)});
    const SizeAxis axis(spec, largest ? field_ranges(spec, *largest) : std::vector<FieldRange>(),
                        options.grown_field);
    if (axis.full() <= axis.least()) return {};

    Grower grower(stopwatch, axis, options.seed);
    const Clock::time_point end = after(budget);
    for (std::size_t at = 0; at < programs.size(); ++at)
        grower.measure(*programs[at],
                       std::max<Seconds>(-since(end) / (programs.size() - at), budget / programs.size()));
    return {axis.name(), axis.full()};
}

// Slow reading or writing is a common cause of a timeout, so a program that has one is measured too.
void measure_shares(const Worker& worker, const std::vector<TimedProgram*>& programs) {
    if (worker.programs.interactor() != nullptr) return;
    ShareMeter meter(worker);
    for (TimedProgram* program : programs) {
        Speed& speed = program->speed;
        if (speed.bounded || (program->failure && program->failure->verdict() != Verdict::tle)) continue;
        show_progress("estimating where the time goes in " + worker.programs[program->index].name());
        speed.shares =
            meter.measure(program->index, program->inputs.front(), speed.cpu,
                          speed.ladder.size() > 1 ? std::optional(start_up_of(speed.ladder)) : std::nullopt);
    }
}

}  // namespace gauntlet::timing
