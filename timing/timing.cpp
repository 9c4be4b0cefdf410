#include "timing/timing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "timing/explanation.h"
#include "timing/statistics.h"
#include "timing/survey.h"

namespace gauntlet {

namespace timing {
namespace {

constexpr double noisy_spread = 0.08;
constexpr double growth_share = 0.3;  // of the budget
constexpr const char* timing_check = "timing";

std::string comparison_of(const Speed& speed) {
    std::vector<std::string> parts;
    if (speed.ratio && speed.clearly_slower)
        parts.push_back(fmt::format("{:.2f}× the fastest ({:.2f} to {:.2f})", speed.ratio->value,
                                    speed.ratio->low, speed.ratio->high));
    if (speed.bounded) parts.emplace_back("within its own bounds");
    if (speed.baseline) parts.push_back(fmt::format("{:.2f}× its baseline", speed.baseline->ratio.value));
    return joined(parts, "; ");
}

// `timed_` and `series_` are in one order.
class TimingRun {
public:
    TimingRun(const Programs& programs, const FindingStore& store, const TimingOptions& options)
        : programs_(programs),
          options_(options),
          ledger_(programs, store),
          stopwatch_(ledger_.workers().first()) {}

    Outcome run() {
        const Clock::time_point start = Clock::now();
        const Seconds budget = options_.budget;
        try {
            survey(stopwatch_, ledger_, options_, found_);
            choose_worst_inputs(stopwatch_, timed_, 0.15 * budget);
            const Seconds left = (options_.explains ? 1 - growth_share : 1) * budget - since(start);
            repeat_runs(std::max(left, 0.25 * budget));
            take_medians();
            if (options_.explains) {
                const Seconds rest = std::clamp(budget - since(start), growth_share * budget, budget / 2);
                axis_ = measure_growth(stopwatch_, timed_today(), options_, 0.9 * rest);
                measure_shares(stopwatch_.worker(), timed_today());
            }
        } catch (const Interrupted&) {
            take_medians();  // what has been measured so far is still reported
        }
        const Seconds time = since(start);
        return {Outcome::Command::time, {finish()}, options_.seed, time};
    }

private:
    const Program& program_at(std::size_t at) const { return programs_[timed_[at].index]; }
    bool is_old(std::size_t at) const { return !program_at(at).solver.baseline_of.empty(); }

    void start_series() {
        for (std::size_t at = series_.size(); at < timed_.size(); ++at) {
            const TimedProgram& timed = timed_[at];
            Series series{
                .ranked = !timed.speed.bounded && !is_old(at) && is_worth_timing(program_at(at).solver),
                .failed = timed.failure || timed.inputs.empty()};
            if (!series.failed) series.warm_up = timed.inputs.front().first;
            for (std::size_t other = 0; other < timed_.size(); ++other) {
                if (program_at(other).solver.baseline_of == program_at(at).name()) series.baseline = other;
            }
            series_.push_back(series);
        }
    }

    void repeat_runs(Seconds budget) {
        start_series();
        run_rounds(series_, {budget, options_.precision, options_.most_runs, options_.seed},
                   [&](std::size_t at) {
                       show_progress(fmt::format("timing, round {}", series_[at].runs.size() + 1));
                       return stopwatch_.repeat(timed_[at], timed_[at].inputs.front());
                   });
        for (std::size_t at = 0; at < series_.size(); ++at) {
            const Seconds cpu(median(series_[at].times()));
            if (series_[at].failed || cpu <= programs_.limits_of(timed_[at].index).time) continue;
            Run late{
                .verdict = Verdict::tle,
                .result = {.cpu = cpu, .wall = Seconds(median(series_[at].times(&Measurement::wall)))},
                .message = fmt::format("needed {} in the median run, although one run was within the limit",
                                       format_duration(cpu))};
            timed_[at].failure = stopwatch_.failure_of(timed_[at].index, *timed_[at].inputs.front().given,
                                                       std::move(late), true);
        }
    }

    void take_medians() {
        start_series();
        for (std::size_t at = 0; at < series_.size(); ++at) {
            TimedProgram& timed = timed_[at];
            Speed& speed = timed.speed;
            speed.slow = program_at(at).solver.slow;
            if (timed.failure && timed.failure->verdict() == Verdict::tle) {
                const RunResult& run = timed.failure->run().result;
                speed.runs = run.ending == Ending::stalled ? 0 : 1;  // sleep is no time to rank or to fit
                speed.cut_short = !run.succeeded();
                speed.worst_input = timed.failure->given.name;
                speed.cpu = timed.quickest = run.cpu;
                speed.wall = run.wall;
            } else if (!timed.failure && !series_[at].failed) {
                speed.runs = series_[at].times().size();
                speed.worst_input = timed.inputs.front().given->name;
                speed.cpu = Seconds(median(series_[at].times()));
                speed.wall = Seconds(median(series_[at].times(&Measurement::wall)));
                timed.quickest = Seconds(quantile(series_[at].times(), 0));
            }
        }
    }

    std::vector<TimedProgram*> timed_today() {
        std::vector<TimedProgram*> today;
        for (std::size_t at = 0; at < timed_.size(); ++at) {
            if (timed_[at].speed.runs > 0 && !is_old(at)) today.push_back(&timed_[at]);
        }
        return today;
    }

    ProblemResult finish() {
        if (found_.jury_fault) ledger_.add(*found_.jury_fault);
        for (std::size_t at = 0; at < timed_.size(); ++at) {
            const std::optional<Failure>& failure = timed_[at].failure;
            series_[at].failed |= failure.has_value();
            // Programs that differ from each other are one failure, and a baseline's is not one of today's
            // programs.
            if (failure && !is_old(at) &&
                (failure->verdict() != Verdict::differ || failure->program == failure->rules.lineup.front()))
                ledger_.add(*failure);
        }
        rank();
        for (std::size_t at = 0; at < timed_.size(); ++at) {
            if (is_old(at) || timed_[at].failure || interrupted() || found_.jury_fault) continue;
            if (series_[at].baseline && !series_[at].failed) compare_with_baseline(at, *series_[at].baseline);
            warn_of(at);
        }
        for (const Program& program : programs_.all()) {
            if (!program.build.executable && !program.solver.baseline_of.empty())
                ledger_.notices.add(program.name() + " does not compile; save a new baseline",
                                    Notice::Kind::not_done);
        }
        if (found_.skipped > 0)
            ledger_.notices.add(fmt::format("there was no time for {}; give a longer --for",
                                            counted(found_.skipped, "more edge case")),
                                Notice::Kind::warning, "untimed inputs");

        ProblemResult result = ledger_.close(timing_check);
        result.cases = found_.inputs;
        std::tie(result.size_name, result.full_size) = axis_;
        for (TimedProgram& timed : timed_) {
            ProgramResult& program = result.programs[timed.index];
            program.memory = timed.memory;
            program.speed = timed.speed;
            program.speed.comparison = comparison_of(timed.speed);
            program.scores[timing_check].compared = timed.checked ? 1 : 0;
            program.scores[timing_check].cpu = timed.speed.cpu;
        }
        // The baseline's programs come last.
        result.programs.resize(std::ranges::count_if(programs_.all(), [](const Program& program) {
            return program.is_judged && program.solver.baseline_of.empty();
        }));
        std::ranges::stable_sort(result.programs, {}, [](const ProgramResult& program) {
            return program.speed.ratio ? program.speed.ratio->value : INFINITY;
        });
        return result;
    }

    void rank() {
        const std::optional<std::size_t> leader = leader_of(series_);
        for (std::size_t at = 0; leader && at < series_.size(); ++at) {
            if (!series_[at].ranked || series_[at].failed) continue;
            Estimate ratio =
                at == *leader ? Estimate() : paired_ratio(series_[at].times(), series_[*leader].times());
            // Among near equals, pairs need not agree on one order.
            ratio.value = std::max(ratio.value, at == *leader ? 1 : 1 + 1e-6);
            ratio.high = std::max(ratio.high, ratio.value);
            timed_[at].speed.ratio = ratio;
            timed_[at].speed.clearly_slower = ratio.low > 1;
        }
    }

    void compare_with_baseline(std::size_t at, std::size_t old) {
        const std::string& name = program_at(at).name();
        if (series_[old].failed) {
            const Verdict verdict = timed_[old].failure ? timed_[old].failure->verdict() : Verdict::ac;
            return ledger_.notices.add(
                fmt::format(
                    "the baseline of {} gets {}, so their times are not compared; save a new baseline", name,
                    name_of(verdict)),
                Notice::Kind::not_done, name);
        }
        const Estimate ratio = paired_ratio(series_[at].times(), series_[old].times());
        const double allowed = 1 + options_.tolerance;
        timed_[at].speed.baseline = {timed_[old].speed.cpu, ratio, ratio.low > allowed};
        if (ratio.low > allowed) {
            ledger_.notices.add(
                fmt::format("{} takes {:.2f} times as long as its baseline; {:.2f} is allowed", name,
                            ratio.value, allowed),
                Notice::Kind::slowdown, name);
        } else if (ratio.value > allowed) {
            ledger_.notices.add(name + " may be slower than its baseline; give a longer --for to be sure",
                                Notice::Kind::unsure, name);
        }
    }

    void warn_of(std::size_t at) {
        const std::string& name = program_at(at).name();
        const auto warn = [&](const std::string& text, const std::string& subject) {
            ledger_.notices.add(text, Notice::Kind::warning, subject);
        };
        if (timed_[at].speed.runs == 0)
            return ledger_.notices.add("there was no input to time " + name + " on", Notice::Kind::not_done);
        const Lineup& references = programs_.references();
        if (references.size() == 1 && programs_[references.front()].solver.is_named_reference &&
            !programs_.can_compare(programs_.runnable()))
            ledger_.notices.add(name + " is only compared with itself; name another program with --ref",
                                Notice::Kind::cannot_fail);
        if (!timed_[at].checked)
            warn(fmt::format("no answer of {} was checked at full size; that needs another correct program "
                             "that is fast enough",
                             name),
                 "");
        const std::vector<double> times = series_[at].times();
        const double limit = programs_.limits_of(timed_[at].index).time.count();
        if (const auto late = std::ranges::count_if(times, [&](double time) { return time > limit; });
            late > 0)
            warn(fmt::format("{} of the {} runs of {} were over the limit", late, times.size(), name),
                 "late runs of " + name);
        // The start of a process varies by itself, on the quietest machine.
        if (times.size() >= fewest_pairs && timed_[at].speed.cpu > Seconds(0.005) &&
            spread(times) > noisy_spread)
            warn(fmt::format("the machine is noisy: the runs of {} vary by ±{:.0f}%; close other programs, "
                             "or give a longer --for",
                             name, 100 * spread(times)),
                 "noise");
    }

    const Programs& programs_;
    const TimingOptions& options_;
    Ledger ledger_;
    Stopwatch stopwatch_;
    Survey found_;
    std::vector<TimedProgram>& timed_ = found_.programs;
    std::vector<Series> series_;
    std::pair<std::string, std::uint64_t> axis_;
};

}  // namespace

}  // namespace timing

bool is_worth_timing(const Solver& solver) {
    return solver.expect.allowed.size() == solver.expect.allowed.count(Verdict::tle) &&
           solver.is_clean_under_sanitizers();
}

Outcome time_programs(const Programs& programs, const FindingStore& store, const TimingOptions& options) {
    return timing::TimingRun(programs, store, options).run();
}

}  // namespace gauntlet
