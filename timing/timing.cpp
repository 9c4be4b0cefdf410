#include "timing/timing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "timing/baseline.h"
#include "timing/explanation.h"
#include "timing/statistics.h"
#include "timing/survey.h"

namespace gauntlet {
namespace timing {
namespace {

constexpr double noisy_spread = 0.08;
constexpr double growth_share = 0.3;  // of the budget

// `found_.contenders`, `racers_` and `timings_` are in one order.
class Meet {
public:
    Meet(Jury& jury, const FindingStore& store, const TimingOptions& options)
        : jury_(jury), store_(store), options_(options) {
        outcome_ = {.problem = jury.problem().name, .limits = jury.problem().limits, .seed = options.seed};
    }

    void measure() {
        const Clock::time_point start = Clock::now();
        const Seconds budget = options_.budget;
        try {
            const Stopwatch stopwatch(jury_);
            survey(stopwatch, store_, options_, found_);
            choose_worst_inputs(stopwatch, found_.contenders, 0.15 * budget);
            const Seconds left = (options_.explains ? 1 - growth_share : 1) * budget - since(start);
            run_race(stopwatch, std::max(left, 0.25 * budget));
            describe_all();
            if (options_.explains) {
                const Seconds rest = std::clamp(budget - since(start), growth_share * budget, budget / 2);
                measure_growth(stopwatch, subjects(), options_, 0.9 * rest, outcome_);
                measure_shares(jury_, subjects());
            }
        } catch (const Interrupted&) {
            describe_all();  // what has been measured so far is still reported
        }
        outcome_.time = since(start);
    }

    TimingOutcome finish() {
        outcome_.inputs = found_.inputs;
        add_findings();
        rank();
        for (std::size_t at = 0; at < timings_.size(); ++at) {
            if (is_old(at)) continue;
            if (const std::optional<std::size_t> old = racers_[at].baseline) compare_with_baseline(at, *old);
            remark_on(at);
            outcome_.programs.push_back(timings_[at]);
        }
        add_uncompiled();
        std::ranges::stable_sort(outcome_.programs, {}, [](const ProgramTiming& program) {
            return std::pair(!program.ratio, program.ratio ? program.ratio->value : 0);
        });
        if (found_.skipped > 0)
            jury_.warn(fmt::format("there was no time for {}; --for gives more",
                                   counted(found_.skipped, "more input")));
        outcome_.warnings = jury_.warnings();
        return std::move(outcome_);
    }

private:
    const Entrant& entrant_of(std::size_t at) const {
        return jury_.entrants()[found_.contenders[at].entrant];
    }

    bool is_old(std::size_t at) const { return is_old_name(entrant_of(at).name()); }
    bool is_old_name(const std::string& name) const {
        return std::ranges::any_of(jury_.entrants(),
                                   [&](const Entrant& other) { return baseline_name(other.name()) == name; });
    }

    void enter_racers() {
        for (std::size_t at = racers_.size(); at < found_.contenders.size(); ++at) {
            const Contender& contender = found_.contenders[at];
            Racer racer{.ranked = !contender.bounded && !is_old(at) && is_worth_timing(entrant_of(at).solver),
                        .failed = contender.mishap || contender.heats.empty()};
            if (!racer.failed) racer.warm_up = contender.heats.front().lap;
            for (std::size_t other = 0; other < found_.contenders.size(); ++other) {
                if (entrant_of(other).name() == baseline_name(entrant_of(at).name())) racer.baseline = other;
            }
            racers_.push_back(racer);
        }
    }

    void run_race(const Stopwatch& stopwatch, Seconds budget) {
        enter_racers();
        race(racers_, {budget, options_.precision, options_.most_runs, options_.seed}, [&](std::size_t at) {
            show_progress(fmt::format("timing, round {}", racers_[at].laps.size() + 1));
            return stopwatch.repeat(found_.contenders[at], found_.contenders[at].heats.front());
        });
        for (std::size_t at = 0; at < racers_.size(); ++at) {
            Contender& contender = found_.contenders[at];
            if (racers_[at].failed) continue;
            const Seconds cpu(median(racers_[at].times()));
            if (cpu <= jury_.limits_of(contender.entrant).time) continue;
            const Heat& heat = contender.heats.front();
            Judgement late{.verdict = Verdict::tle,
                           .run = {.cpu = cpu, .wall = Seconds(median(racers_[at].times(&Lap::wall)))},
                           .message = fmt::format("needed {} in the median, though one run was in time",
                                                  format_duration(cpu))};
            contender.mishap = {
                stopwatch.failure_of(contender.entrant, *heat.given, std::move(late)), heat.name, {}, true};
        }
    }

    void describe_all() {
        enter_racers();
        for (std::size_t at = timings_.size(); at < racers_.size(); ++at) {
            const Contender& contender = found_.contenders[at];
            ProgramTiming timing{.program = entrant_of(at).name(),
                                 .checked = contender.checked,
                                 .slow = entrant_of(at).solver.slow,
                                 .bounded = contender.bounded,
                                 .memory = contender.memory};
            if (contender.mishap && contender.mishap->failure.verdict() == Verdict::tle) {
                const RunResult& run = contender.mishap->failure.round.runs[contender.entrant]->run;
                timing.verdict = Verdict::tle;
                timing.runs = run.ending == Ending::stalled ? 0 : 1;  // sleep is no time to rank or to fit
                timing.cut_short = !run.succeeded();
                timing.worst_input = contender.mishap->input_name;
                timing.cpu = run.cpu;
                timing.wall = run.wall;
            } else if (!contender.mishap && !racers_[at].failed) {
                timing.runs = racers_[at].times().size();
                timing.worst_input = contender.heats.front().name;
                timing.cpu = Seconds(median(racers_[at].times()));
                timing.wall = Seconds(median(racers_[at].times(&Lap::wall)));
            }
            timings_.push_back(std::move(timing));
        }
    }

    std::vector<Subject> subjects() {
        std::vector<Subject> timed;
        for (std::size_t at = 0; at < timings_.size(); ++at) {
            if (timings_[at].runs == 0 || is_old(at)) continue;
            const bool has_laps = !found_.contenders[at].mishap;
            timed.push_back({found_.contenders[at], timings_[at],
                             has_laps ? Seconds(quantile(racers_[at].times(), 0)) : timings_[at].cpu});
        }
        return timed;
    }

    // A baseline's failure is not one of today's programs.
    void add_findings() {
        std::vector<Mishap> mishaps;
        if (found_.jury_fault) mishaps.push_back(*found_.jury_fault);
        for (std::size_t at = 0; at < timings_.size(); ++at) {
            const std::optional<Mishap>& mishap = found_.contenders[at].mishap;
            if (!mishap) continue;
            racers_[at].failed = true;
            timings_[at].verdict = mishap->failure.verdict();
            timings_[at].declared = entrant_of(at).expect.allowed.contains(timings_[at].verdict);
            if (!is_old(at)) mishaps.push_back(*mishap);
        }
        outcome_.findings = findings_of(mishaps, jury_, store_);
        std::erase_if(outcome_.findings,
                      [&](const Finding& finding) { return is_old_name(finding.program); });
        outcome_.standing = standing_of(outcome_.findings);
    }

    void add_uncompiled() {
        for (const Entrant& entrant : jury_.entrants()) {
            if (entrant.build.executable) continue;
            if (is_old_name(entrant.name()))
                object(Standing::unproven, entrant.name() + " does not compile; save a new baseline");
            else
                outcome_.programs.push_back(
                    {entrant.name(), Verdict::ce, entrant.expect.allowed.contains(Verdict::ce)});
        }
    }

    void rank() {
        const std::optional<std::size_t> leader = leader_of(racers_);
        for (std::size_t at = 0; leader && at < racers_.size(); ++at) {
            if (!racers_[at].ranked || racers_[at].failed) continue;
            Estimate ratio =
                at == *leader ? Estimate() : paired_ratio(racers_[at].times(), racers_[*leader].times());
            // Among near equals, pairs need not agree on one order.
            ratio.value = std::max(ratio.value, at == *leader ? 1 : 1 + 1e-6);
            ratio.high = std::max(ratio.high, ratio.value);
            timings_[at].ratio = ratio;
            timings_[at].clearly_slower = ratio.low > 1;
        }
    }

    void compare_with_baseline(std::size_t at, std::size_t old) {
        if (racers_[at].failed) return;
        const std::string& name = timings_[at].program;
        if (racers_[old].failed) {
            jury_.warn(fmt::format("the baseline of {} gets {}, so their times are not compared", name,
                                   name_of(timings_[old].verdict)));
            return;
        }
        const Estimate ratio = paired_ratio(racers_[at].times(), racers_[old].times());
        const double allowed = 1 + options_.tolerance;
        timings_[at].baseline = {timings_[old].cpu, ratio, ratio.low > allowed};
        if (ratio.low > allowed) {
            object(Standing::failed,
                   fmt::format("{} takes {:.2f} times as long as its baseline; {:.2f} is allowed", name,
                               ratio.value, allowed));
        } else if (ratio.value > allowed) {
            jury_.warn(fmt::format("{} may be slower than its baseline; a longer --for would tell", name));
        }
    }

    void remark_on(std::size_t at) {
        const ProgramTiming& timing = timings_[at];
        if (timing.verdict != Verdict::ac || outcome_.standing == Standing::interrupted || found_.jury_fault)
            return;
        if (timing.runs == 0)
            return object(Standing::unproven, "there was no input to time " + timing.program + " on");
        if (!timing.checked)
            jury_.warn(fmt::format(
                "no answer of {} was checked at full size; that takes a --ref that is fast enough",
                timing.program));
        const std::vector<double> times = racers_[at].times();
        const double limit = jury_.limits_of(found_.contenders[at].entrant).time.count();
        if (const auto late = std::ranges::count_if(times, [&](double time) { return time > limit; });
            late > 0)
            jury_.warn(fmt::format("{} of the {} runs of {} were over the limit", late, times.size(),
                                   timing.program));
        // The start of a process varies by itself, on the quietest machine.
        if (times.size() >= fewest_pairs && timing.cpu > Seconds(0.005) && spread(times) > noisy_spread &&
            !std::exchange(has_told_of_noise_, true)) {
            jury_.warn(
                fmt::format("the machine is noisy: the runs of {} vary by ±{:.0f}%; close other programs, or "
                            "give a longer --for",
                            timing.program, 100 * spread(times)));
        }
    }

    void object(Standing standing, std::string why) {
        outcome_.objections.push_back(std::move(why));
        outcome_.standing = worse(outcome_.standing, standing);
    }

    Jury& jury_;
    const FindingStore& store_;
    const TimingOptions& options_;
    Survey found_;
    std::vector<Racer> racers_;
    std::vector<ProgramTiming> timings_;
    TimingOutcome outcome_;
    bool has_told_of_noise_ = false;
};

}  // namespace
}  // namespace timing

bool is_worth_timing(const Solver& solver) {
    return solver.expect.allowed.size() == solver.expect.allowed.count(Verdict::tle) &&
           solver.is_clean_under_sanitizers();
}

TimingOutcome time_programs(Jury& jury, const FindingStore& store, const TimingOptions& options) {
    timing::Meet meet(jury, store, options);
    meet.measure();
    return meet.finish();
}

}  // namespace gauntlet
