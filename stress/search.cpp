#include "stress/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <span>

#include "base/hash.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "findings/evidence.h"
#include "judge/pace.h"
#include "stress/failure_log.h"
#include "stress/fair_share.h"
#include "stress/stop_rule.h"
#include "stress/survivors.h"

namespace gauntlet {
namespace {

constexpr double usual_checked_share = 0.05;
constexpr double checked_share_without_answers = 0.3;
constexpr Seconds shortest_checked_stage{0.1};
constexpr std::uint64_t most_checked_cases = 40;  // where the budget is a number of cases

class Search {
public:
    Search(Ledger& ledger, const SearchPlan& plan)
        : ledger_(ledger),
          programs_(ledger.programs()),
          plan_(plan),
          sources_(programs_, plan.seed, plan.shard, plan.budget.cases.has_value()),
          schedule_(sources_.plans(), plan.budget, programs_.size()),
          pace_(programs_, {.is_repeatable = plan.budget.cases.has_value()}),
          survivors_(programs_, plan.lineup, plan.hunted),
          fair_share_(programs_),
          can_compare_(programs_.can_compare(plan.lineup)),
          failures_(survivors_),
          stop_(programs_, plan, schedule_, survivors_, result_) {}

    SearchResult run() {
        try {
            run_stored(plan_.stored);
            stop_.note_end_of_stored_tests();
            run_opening();
            open_stage(Variant::hardened);
            Budget rest = plan_.budget;
            if (rest.time) *rest.time *= 1 - checked_share();
            run_until(rest, true);
            if (checked_share() > 0) run_checked_stage();
        } catch (const Interrupted&) {
            // What has been found so far is still reported.
        }
        return finish();
    }

private:
    // Some cases of one source, on their way through one worker.
    struct Task {
        CaseSource* source = nullptr;  // null for a stored test
        CaseKind kind;
        std::uint64_t position = 0;  // in the order of the whole search, of the case numbered `first`
        std::uint64_t first = 0;
        Seconds* time_in_runs = nullptr;  // summed up here
    };

    void run_stored(const Tests& tests) {
        std::atomic<std::size_t> left_out = 0;
        ledger_.workers().for_each(tests.size(), [&](std::size_t index, Worker& worker) {
            std::unique_lock lock(mutex_);
            if (survivors_.lineup().empty()) return;
            if (index > 0 && (!plan_.is_open_ended || stop_.stage() == Variant::checked) &&
                stop_.time_left() <= Seconds(0))
                return void(++left_out);
            lock.unlock();
            show_progress("replaying " + tests[index].name);
            if (const std::optional<Case> given = tests[index].make(worker))
                judge({nullptr, {.family = SIZE_MAX, .is_chosen = given->needs_answer}, index}, {&*given, 1},
                      worker);
        });
        if (left_out > 0 && stop_.stage() != Variant::checked)
            ledger_.notices.add(fmt::format("{} did not run for lack of time; give a longer --for",
                                            counted(left_out, "stored input")),
                                Notice::Kind::not_done);
    }

    // Hardened builds take as long to start as the plain ones did, which with a hundred programs is seconds.
    // So the slower the plain ones start, the longer they run alone.
    void run_opening() {
        constexpr std::uint64_t cases_to_start = 3;
        Budget opening = Schedule::opening_of(plan_.budget);
        if (!opening.cases) {
            const Seconds before = stop_.elapsed();
            run_until({cases_to_start, *plan_.budget.time / 2}, false);
            opening.time = std::min(*opening.time + 2 * (stop_.elapsed() - before), *plan_.budget.time * 0.7);
        }
        run_until(opening, false);
    }

    bool has_second_builds() const {
        return plan_.last_stage != Variant::plain &&
               std::ranges::any_of(
                   plan_.lineup, [&](std::size_t program) { return gets_second_build(programs_, program); });
    }

    double checked_share() const {
        if (plan_.last_stage != Variant::checked || !has_second_builds()) return 0;
        return can_compare_ ? usual_checked_share : checked_share_without_answers;
    }

    void open_stage(Variant stage) {
        const Clock::time_point paused = Clock::now();
        Lineup built = survivors_.lineup();
        std::erase_if(built, [&](std::size_t program) { return !gets_second_build(programs_, program); });
        if (stage == Variant::hardened && !survivors_.lineup().empty() &&
            programs_.problem().generates_from_spec())
            std::ranges::copy(programs_.references(), std::back_inserter(built));
        if (plan_.last_stage != Variant::plain) programs_.prepare(built, stage, &ledger_.notices);
        stop_.open_stage(stage, Clock::now() - paused, has_second_builds());
        schedule_.open(stage);
    }

    void run_checked_stage() {
        // Where a few runs have used up the time, one more would overrun it by far.
        const bool is_overdue = !plan_.is_open_ended &&
                                stop_.elapsed() > plan_.budget.time.value_or(forever) &&
                                result_.coverage.inputs() < fewest_checked_cases;
        if (survivors_.lineup().empty() || survivors_.all_timed_out() || is_overdue) return;
        const Seconds time =
            std::max(stop_.elapsed() * checked_share() / (1 - checked_share()), shortest_checked_stage);
        open_stage(Variant::checked);
        // The stored inputs get as long as the new ones.
        const auto budget = [&]() -> Budget {
            if (plan_.budget.cases && !plan_.budget.time)
                return {std::clamp(*plan_.budget.cases / 20, fewest_checked_cases, most_checked_cases)};
            return {.time = stop_.elapsed() +
                            std::min(time, plan_.budget.time.value_or(forever) * checked_share())};
        };
        stop_.set_end(budget());
        run_stored(plan_.stored);
        run_until(budget(), false);
    }

    void run_until(Budget end, bool needs_evidence) {
        stop_.set_end(end, needs_evidence);
        ledger_.workers().on_all([&](Worker& worker) {
            try {
                while (const auto taken = take()) perform(taken->first, taken->second, worker);
            } catch (...) {
                const std::lock_guard lock(mutex_);
                has_thrown_ = true;
                changed_.notify_all();
                throw;
            }
        });
    }

    std::uint64_t cases_so_far() const {
        return can_compare_ ? result_.coverage.complete + result_.coverage.partial
                            : result_.coverage.inputs();
    }

    std::optional<std::pair<Slice, std::uint64_t>> take() {
        std::unique_lock lock(mutex_);
        for (;; changed_.wait(lock)) {
            throw_if_interrupted();
            if (has_thrown_ || stop_.is_over()) return std::nullopt;
            const std::uint64_t missing = stop_.cases_left();
            const std::uint64_t position = plan_.stored.size() + schedule_.issued();
            const std::optional<Slice> slice = schedule_.next(
                stop_.stage() == Variant::checked ? std::min<std::uint64_t>(missing, 1) : missing,
                stop_.elapsed());
            if (!slice && schedule_.out() == 0) return std::nullopt;
            if (!slice) continue;
            if (CaseSource& source = *sources_.all[slice->source]; slice->catches_up)
                schedule_.set_weight(slice->source, source.plan.weight * source.catch_up());
            return std::pair(*slice, position);
        }
    }

    void perform(const Slice& slice, std::uint64_t position, Worker& worker) {
        const Clock::time_point start = Clock::now();
        CaseSource& source = *sources_.all[slice.source];
        const SourcePlan& plan = source.plan;
        const CaseKind kind{slice.source, plan.is_on_ladder() ? std::optional(plan.rung) : std::nullopt,
                            plan.kind == SourcePlan::Kind::probe, plan.kind == SourcePlan::Kind::edges};
        bool is_last = false;
        std::uint64_t made = 0;
        Seconds time_in_runs{0};
        std::uint64_t used = 0;
        while (used < slice.count) {
            Drawn drawn = source.draw(worker, slice.first + used, slice.count - used);
            used += drawn.numbers_used;
            is_last |= drawn.is_last;
            made += drawn.cases.size();
            if (!judge({&source, kind, position, slice.first, &time_in_runs}, drawn.cases, worker)) break;
            if (!drawn.fault) continue;
            const std::lock_guard lock(mutex_);
            record({.given = {std::move(drawn.faulty_input)}, .round = {.fault = std::move(drawn.fault)}},
                   position + used - 1);
            break;
        }

        const std::lock_guard lock(mutex_);
        // A worker's first slice also starts its launchers, which says nothing of what a case costs.
        const bool is_first = made > 0 && warm_workers_.insert(worker.index).second;
        schedule_.finished(slice, is_first ? time_in_runs : since(start), made == slice.count);
        result_.cases_made += made;
        result_.cases_missed += is_last ? 0 : used - std::min(used, made);
        has_listed_all_ |= is_last;
        // When it closes depends on the workers, which a search that must repeat cannot allow.
        if (is_last && !plan_.budget.cases) schedule_.close(slice.source);
        if (has_listed_all_ && !result_.is_exhaustive) result_.is_exhaustive = report().has_tried_all;
        changed_.notify_all();
        if (since(last_progress_) < Seconds(0.05)) return;
        last_progress_ = Clock::now();
        show_progress(fmt::format("{} {} in {:.1f} s", counted(cases_so_far(), "input"),
                                  can_compare_ ? "compared" : "run", stop_.elapsed().count()));
    }

    Rules rules_for(const Task& task) const {
        const Seconds longest =
            task.source != nullptr ? std::max(stop_.time_left(), Seconds(0)) + grace : forever;
        Rules rules{.lineup = survivors_.lineup(),
                    .excused = survivors_.excused(),
                    .patience = pace_.patience(task.kind, longest),
                    .longest_second_run = longest + grace};
        if (plan_.last_stage != Variant::plain) {
            rules.second_build = task.source != nullptr ? task.source->plan.second_build : stop_.stage();
            rules.traces_reference = task.source != nullptr && task.source->plan.learns;
        }
        // Under sanitizers a program's answer is compared with that of its plain build.
        if (stop_.stage() == Variant::checked) {
            for (const std::size_t reference : programs_.references()) {
                if (!contains(rules.lineup, reference))
                    rules.patience[reference].below_bytes =
                        std::min(rules.patience[reference].below_bytes, kibibyte);
            }
        }
        // Every program runs on an input that comes only once.
        if (task.source == nullptr || plan_.budget.cases || task.source->plan.comes_once(task.first))
            return rules;
        rules.lineup =
            stop_.is_overtime()
                ? fair_share_.without(rules.lineup,
                                      [&](std::size_t program) { return !stop_.lacks_evidence(program); })
                : fair_share_.present(rules.lineup);
        return rules;
    }

    // False if it stopped early.
    bool judge(const Task& task, std::span<const Case> cases, Worker& worker) {
        for (bool is_first = true; !cases.empty(); is_first = false) {
            std::unique_lock lock(mutex_);
            if (!is_first && stop_.time_left() <= Seconds(0)) return false;
            // A task that is out goes on for a program that has just failed, since it may hold an earlier
            // failure.
            const bool is_ahead = failures_.has_any_after(task.position);
            Rules rules = rules_for(task);
            if (is_ahead && plan_.budget.cases)
                rules.lineup = failures_.lineup_at(task.position + cases.front().number - task.first);
            if (rules.lineup.empty()) return false;
            const Lineup everybody = is_ahead && plan_.budget.cases ? rules.lineup : survivors_.lineup();
            lock.unlock();

            std::vector<Round> rounds = judge_cases(worker, cases, rules);
            pace_.learn(task.kind, rules, cases, rounds);
            // Rounds after a failure ran with a lineup, or a launcher, that may be out of date.
            const auto failed = std::ranges::find_if(rounds, &Round::has_failure);
            if (failed != rounds.end()) rounds.erase(failed + 1, rounds.end());
            const std::span<const Case> judged = cases.first(rounds.size());
            std::vector<Failure> failures = rounds.back().has_failure()
                                                ? confirm(judged.back(), rounds.back(), rules, worker)
                                                : std::vector<Failure>();
            teach_sources(task, judged, rounds, everybody);
            const Coverage coverage = coverage_of(judged, rounds, everybody);
            for (std::size_t at = 0; at < rounds.size() && task.source == nullptr &&
                                     stop_.stage() == Variant::plain && can_compare_;
                 ++at)
                require_answer(judged[at], rounds[at], rules.lineup, programs_, worker.notices);
            if (stop_.stage() == Variant::checked)
                std::ranges::move(harmless_in(judged.back(), rounds.back(), rules, programs_),
                                  std::back_inserter(failures));

            lock.lock();
            result_.coverage.add(coverage);
            const Seconds charged = fair_share_.charge(rounds);
            if (task.time_in_runs != nullptr) *task.time_in_runs += charged;
            for (Failure& failure : failures)
                record(std::move(failure), task.position + judged.back().number - task.first);
            cases = cases.subspan(rounds.size());
        }
        return true;
    }

    void teach_sources(const Task& task, std::span<const Case> cases, std::span<const Round> rounds,
                       const Lineup& lineup) {
        if (task.source != nullptr) task.source->learn(cases, rounds, lineup);
        for (const std::unique_ptr<CaseSource>& source : sources_.all) {
            if (source->plan.learns)
                source->overhear(cases, rounds, task.position + cases.front().number - task.first);
        }
    }

    Coverage coverage_of(std::span<const Case> cases, std::span<const Round> rounds, const Lineup& lineup) {
        Coverage coverage;
        for (std::size_t at = 0; at < rounds.size() && stop_.stage() != Variant::checked; ++at) {
            if (is_new(cases[at])) coverage.add(cases[at], rounds[at], lineup);
        }
        return coverage;
    }

    // A generator or an inferred spec may have only a few inputs, and running those a hundred times proves no
    // more.
    bool is_new(const Case& given) {
        const Problem& problem = programs_.problem();
        if ((problem.generates_from_spec() && !problem.spec_is_guess) ||
            plan_.budget.cases.value_or(fewest_test_cases) < fewest_test_cases)
            return true;
        const std::lock_guard lock(mutex_);
        const bool counts = seen_.size() >= fewest_test_cases || seen_.insert(hash64(given.text)).second;
        result_.repeats += counts ? 0 : 1;
        return counts;
    }

    void record(Failure failure, std::uint64_t position) {
        const std::uint64_t cases =
            can_compare_ ? result_.coverage.of(failure.program).inputs : result_.coverage.inputs();
        if (failure.origin.empty())
            failure.origin =
                fmt::format("after {} in {}", counted(std::max<std::uint64_t>(cases, 1), "input"),
                            format_duration(stop_.elapsed()));
        const bool is_news = survivors_.take(failure);
        stop_.note_failure();
        if (!is_news && (failure.weight == Weight::harmless ||
                         (failure.is_among_peers() && !failures_.has_any_from(position))))
            return;
        if (is_news && !survivors_.lineup().empty() && plan_.lineup.size() > 1)
            ledger_.tell_early(failure, "the search");
        failures_.add(std::move(failure), position);
    }

    SourceReport report() const {
        SourceReport all;
        for (const std::unique_ptr<CaseSource>& source : sources_.all) source->report(all);
        return all;
    }

    SearchResult finish() {
        failures_.move_to(ledger_);
        const SourceReport sources = report();
        const bool is_guess = programs_.problem().spec_is_guess;
        ledger_.notices.add(sources.notices);
        result_.coverage.every_input_within = is_guess ? "" : sources.every_input_within;
        result_.coverage.slow_references = pace_.too_slow();
        result_.is_exhaustive = sources.has_tried_all && !is_guess;
        result_.numbers_drawn = stop_.numbers_drawn();
        result_.time = stop_.elapsed();
        return std::move(result_);
    }

    Ledger& ledger_;
    const Programs& programs_;
    const SearchPlan& plan_;
    Sources sources_;
    Schedule schedule_;
    Pace pace_;

    std::mutex mutex_;  // for the schedule, and all below
    std::condition_variable changed_;
    Survivors survivors_;
    FairShare fair_share_;
    bool can_compare_;
    bool has_thrown_ = false;
    bool has_listed_all_ = false;

    Clock::time_point last_progress_ = Clock::now();
    std::set<std::size_t> warm_workers_;
    std::set<std::uint64_t> seen_;
    FailureLog failures_;
    SearchResult result_;
    StopRule stop_;
};

}  // namespace

SearchResult search(Ledger& ledger, const SearchPlan& plan) {
    return Search(ledger, plan).run();
}

}  // namespace gauntlet
