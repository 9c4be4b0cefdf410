#include "timing/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/progress.h"
#include "base/text.h"
#include "generators/edge_cases.h"
#include "judge/cases.h"
#include "timing/growth.h"
#include "timing/ladder.h"
#include "timing/shares.h"
#include "timing/size_axis.h"
#include "timing/survey.h"

namespace gauntlet::timing {
namespace {

constexpr std::string_view edge_prefix = "edge/";
constexpr std::string_view small_prefix = "small/";

const Case& worst_case(const Contender& contender) {
    return contender.mishap ? contender.mishap->failure.given : *contender.heats.front().given;
}

std::vector<FieldRange> largest_ranges(const InputSpec& spec, const std::vector<Subject>& subjects,
                                       std::uint64_t seed) {
    for (const Subject& subject : subjects) {
        if (subject.timing.worst_input == largest_test) return worst_case(subject.contender).ranges;
    }
    const std::optional<Input> largest = edge_case(spec, "largest", seed);
    return largest ? field_ranges(spec, *largest) : std::vector<FieldRange>();
}

class Grower {
public:
    Grower(const Stopwatch& stopwatch, SizeAxis axis, std::uint64_t seed)
        : stopwatch_(stopwatch), axis_(std::move(axis)), seed_(seed) {}

    void measure(const Subject& subject, Seconds budget) {
        ProgramTiming& timing = subject.timing;
        const Seconds limit = stopwatch_.jury().limits_of(subject.contender.entrant).time;
        // The ladder is made of the program's worst kind of input, where that kind comes in all sizes.
        // Where the size is a value and no length, the "small" inputs have the full size too.
        const std::string& worst = timing.worst_input;
        const std::optional<std::uint64_t> its_size = axis_.size_of(worst_case(subject.contender).ranges);
        const bool follows_worst =
            (worst.starts_with(edge_prefix) || (worst.starts_with(small_prefix) && its_size)) &&
            its_size.value_or(axis_.full()) == axis_.full();
        use_edge(follows_worst ? worst.substr(worst.find('/') + 1) : "largest");

        const bool is_too_slow = timing.verdict == Verdict::tle;
        if (is_too_slow) budget = std::max(budget, limit);  // its prediction is all that it gets
        LadderPlan plan{axis_.least(), axis_.full(), budget,
                        std::min(limit, std::max(budget / 5, Seconds(0.1)))};
        if (follows_worst && !timing.cut_short) plan.at_full = subject.quickest;
        timing.ladder =
            climb(plan, [&](std::uint64_t size) { return step(subject, size, plan.longest_run); });

        timing.growth = fit_growth(timing.ladder);
        const bool reaches_the_top = !timing.ladder.empty() && timing.ladder.back().size >= axis_.full();
        if (timing.growth && timing.growth->flat && (timing.bounded || !reaches_the_top))
            timing.growth.reset();
        if (!timing.growth || !(timing.bounded || is_too_slow)) return;
        std::optional<Prediction> prediction = predict(timing.ladder, axis_.full(), limit);
        if (prediction && plan.at_full) prediction->time = *plan.at_full;
        // One that contradicts the timeout that was seen is no use.
        if (prediction && prediction->time > limit) timing.growth->prediction = prediction;
    }

private:
    void use_edge(const std::string& edge) {
        if (std::exchange(edge_, edge) != edge) cases_.clear();
    }

    const std::optional<Case>& case_at(std::uint64_t size) {
        const auto [place, is_new] = cases_.try_emplace(size);
        if (!is_new) return place->second;
        if (const std::optional<Input> input = axis_.input(edge_, size, seed_)) {
            Case given = case_of(axis_.spec(), *input);
            if (!ask_validators({&given, 1}, stopwatch_.referee()).front()) place->second = std::move(given);
        }
        return place->second;
    }

    Step step(const Subject& subject, std::uint64_t size, Seconds longest) {
        const Clock::time_point start = Clock::now();
        Contender& contender = subject.contender;
        show_progress(
            fmt::format("timing {} at {} = {}", subject.timing.program, axis_.name(), with_commas(size)));
        const std::optional<Case>& given = case_at(size);
        if (!given) return {.cost = since(start)};
        if (!stopwatch_.jury().entrants()[contender.entrant].can_answer(given->ranges))
            return {.outcome = Step::Outcome::too_slow, .cost = since(start)};
        Judgement judgement = stopwatch_.run(contender.entrant, *given, longest);
        const Rung rung{axis_.size_of(given->ranges).value_or(size), judgement.run.cpu};
        if (judgement.verdict == Verdict::ac) return {Step::Outcome::finished, rung, since(start)};
        if (judgement.verdict != Verdict::tle && !contender.mishap) {
            contender.mishap = {stopwatch_.failure_of(contender.entrant, *given, std::move(judgement)),
                                fmt::format("{}{} at {} = {}", edge_prefix, edge_, axis_.name(), rung.size)};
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

void measure_growth(const Stopwatch& stopwatch, const std::vector<Subject>& subjects,
                    const TimingOptions& options, Seconds budget, TimingOutcome& outcome) {
    const Problem& problem = stopwatch.jury().problem();
    if (!problem.generates_from_spec() || !options.tests.empty() || subjects.empty()) return;
    const InputSpec spec = problem.bounded_spec();
    const SizeAxis axis(spec, largest_ranges(spec, subjects, options.seed), options.grown_field);
    if (axis.full() <= axis.least()) return;
    outcome.size_name = axis.name();
    outcome.full_size = axis.full();
    Grower grower(stopwatch, axis, options.seed);
    const Clock::time_point end = after(budget);
    for (std::size_t at = 0; at < subjects.size(); ++at)
        grower.measure(subjects[at],
                       std::max<Seconds>(-since(end) / (subjects.size() - at), budget / subjects.size()));
}

void measure_shares(Jury& jury, const std::vector<Subject>& subjects) {
    if (jury.interactor() != nullptr) return;
    ShareMeter meter(jury);
    for (const Subject& subject : subjects) {
        ProgramTiming& timing = subject.timing;
        const Contender& contender = subject.contender;
        if (timing.bounded || (contender.mishap && contender.mishap->failure.verdict() != Verdict::tle))
            continue;
        show_progress("estimating where the time goes in " + timing.program);
        const std::optional<Seconds> start_up =
            timing.ladder.size() > 1 ? std::optional(start_up_of(timing.ladder)) : std::nullopt;
        if (!contender.mishap) {
            timing.shares = meter.measure(contender.entrant, contender.heats.front(), timing.cpu, start_up);
            continue;
        }
        // Slow reading or writing is a common cause of a timeout.
        const Failure& failure = contender.mishap->failure;
        const std::string* answer = failure.round.answer(failure.given);
        const Heat heat{.given = std::make_shared<Case>(failure.given),
                        .output = shape_of(
                            answer != nullptr ? *answer : failure.round.runs[contender.entrant]->run.output)};
        timing.shares = meter.measure(contender.entrant, heat, timing.cpu, start_up);
    }
}

}  // namespace gauntlet::timing
