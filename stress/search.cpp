#include "stress/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <map>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "judge/variety.h"
#include "stress/exhaustion.h"
#include "stress/reference_pace.h"

namespace gauntlet {
namespace {

// A search for a number of cases gives up when this many times as many could not be counted.
constexpr std::uint64_t most_draws_a_case = 50;
constexpr std::uint64_t spare_draws = 300;

// A run that starts just before the end may still use this much.
constexpr Seconds grace{0.5};

struct Task {
    Slice slice;
    std::uint64_t position = 0;
    Lineup lineup;
    std::vector<Case> listed;  // for the every_input stream
    std::string covered;       // by those and all before them
    Coverage coverage;
};

class Search {
public:
    Search(Jury& jury, const SearchPlan& plan)
        : jury_(jury),
          plan_(plan),
          streams_(jury, plan.seed, plan.shard),
          schedule_(streams_.all(), streams_.rungs(), plan.budget),
          pace_(jury, streams_.all(), plan.budget.cases.has_value()),
          variety_(jury.generators().size()),
          lineup_(plan.lineup),
          counts_any_run_(!jury.can_compare(plan.lineup)) {}

    SearchResult run() {
        try {
            parallel_for(
                plan_.first.size(), jury_.workshop().workers(),
                [&](std::size_t index, std::size_t worker) { replay(index, jury_.referee(worker)); });
            run_workers(jury_.workshop().workers(), [&](std::size_t worker) { work(jury_.referee(worker)); });
        } catch (const Interrupted&) {
            result_.time = since(start_);
        }
        return finish();
    }

private:
    void replay(std::size_t index, Referee& referee) {
        std::unique_lock lock(mutex_);
        const Play how{lineup_};
        // Many stored tests must not use up the time that was meant for new ones.
        const bool is_late = plan_.budget.time && index > 0 && since(start_) > *plan_.budget.time / 2;
        stored_skipped_ += is_late && !is_over_ ? 1 : 0;
        if (is_over_ || is_late) return;
        lock.unlock();
        const PlannedTest& test = plan_.first[index];
        show_progress("replaying " + test.name);
        const std::optional<Case> given = test.make(referee);
        if (!given) return;
        Round round = referee.play_one(*given, how);
        std::vector<Sighting> sightings =
            is_suspect(round) ? confirm(*given, round, how, referee) : std::vector<Sighting>();
        lock.lock();
        Coverage own;
        result_.stored_compared += own.add(*given, round, how.lineup) ? 1 : 0;
        stored_unchecked_ += own.uncompared;
        result_.time = since(start_);
        for (Sighting& sighting : sightings)
            record({std::move(sighting.failure), sighting.flaky, index, "on " + test.name, test.file});
    }

    void work(Referee& referee) {
        try {
            while (std::optional<Task> task = take()) {
                const Clock::time_point start = Clock::now();
                perform(*task, referee);
                hand_in(*task, since(start));
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            is_over_ = true;
            changed_.notify_all();
            throw;
        }
    }

    Seconds time_left() const { return plan_.budget.time.value_or(Seconds(1e9)) - since(start_); }

    std::uint64_t cases_done() const {
        return result_.coverage.complete + (counts_any_run_ ? result_.coverage.uncompared : 0);
    }

    std::optional<Task> take() {
        std::unique_lock lock(mutex_);
        for (;; changed_.wait(lock)) {
            throw_if_interrupted();
            const std::optional<std::uint64_t> cases = plan_.budget.cases;
            const bool is_fruitless =
                cases && schedule_.issued() > most_draws_a_case * cases_done() + spare_draws;
            if (is_over_ || is_fruitless || (time_left() <= Seconds(0) && schedule_.issued() > 0))
                return std::nullopt;
            // Cases that are out may all count, so no more go out than are missing.
            const std::uint64_t position = plan_.first.size() + schedule_.issued();
            const std::optional<Slice> slice =
                schedule_.next(cases ? *cases - cases_done() - out_ : UINT64_MAX, since(start_));
            if (!slice && out_ == 0) return std::nullopt;
            if (!slice) continue;
            out_ += slice->count;
            Task task{*slice, position, lineup_};
            if (streams_.all()[slice->stream].kind == Stream::Kind::every_input) {
                task.listed = streams_.enumerate(slice->count);
                task.covered = streams_.enumerator()->covered();
                has_listed_all_ = streams_.enumerator()->exhausted();
                if (task.listed.size() < slice->count) schedule_.close(slice->stream);
            }
            return task;
        }
    }

    void perform(Task& task, Referee& referee) {
        const Stream& stream = streams_.all()[task.slice.stream];
        if (stream.kind == Stream::Kind::every_input) {
            keep_valid(task.listed, referee);
            play(task.listed, task.position, task, referee);
            return;
        }
        for (Slice rest = task.slice; rest.count > 0 && !task.lineup.empty();) {
            GeneratedCases made = streams_.make(rest, referee);
            const std::uint64_t position = task.position + task.slice.count - rest.count;
            const bool has_played_all = play(made.cases, position, task, referee);
            rest = {rest.stream, rest.first + made.seeds_used, rest.count - made.seeds_used};
            const std::lock_guard lock(mutex_);
            if (stream.kind == Stream::Kind::generator) {
                for (const Case& given : made.cases) variety_[stream.source].add(given.text);
                is_over_ |= streams_.all().size() == 1 && variety_[stream.source].is_stuck(true);
            }
            if (made.fault && has_played_all)
                record({{.given = {std::move(made.faulty_input)}, .round = {.fault = made.fault}},
                        false,
                        position + made.seeds_used - 1});
            if (made.fault || time_left() <= Seconds(0)) return;
        }
    }

    // False if it stopped early.
    bool play(std::span<const Case> cases, std::uint64_t position, Task& task, Referee& referee) {
        for (std::size_t done = 0; done < cases.size();) {
            std::unique_lock lock(mutex_);
            if (task.lineup.empty() || (done > 0 && time_left() <= Seconds(0))) return false;
            const Play how{
                .lineup = task.lineup,
                .patience = pace_.patience(task.slice.stream, std::max(time_left(), Seconds(0)) + grace)};
            lock.unlock();
            std::vector<Round> rounds = referee.play(cases.subspan(done), how);
            lock.lock();
            for (std::size_t at = 0; at < rounds.size(); ++at)
                pace_.learn(task.slice.stream, how.patience, cases[done + at], rounds[at]);
            result_.time = since(start_);
            lock.unlock();
            for (Round& round : rounds) {
                const bool was_suspect = is_suspect(round);
                settle(cases[done], round, how, position + done, task, referee);
                ++done;
                if (was_suspect) break;  // the rest ran with a lineup, or a launcher, that may be out of date
            }
        }
        return true;
    }

    void settle(const Case& given, Round& round, const Play& how, std::uint64_t position, Task& task,
                Referee& referee) {
        // A spec that is only a guess may allow what the reference was never meant for.
        if (round.fault && round.fault->reference && jury_.problem().spec_is_inferred &&
            jury_.validators().empty())
            return;
        if (!is_suspect(round)) {
            task.coverage.add(given, round, how.lineup);
            return;
        }
        std::vector<Sighting> sightings = confirm(given, round, how, referee);
        task.coverage.add(given, round, how.lineup);
        const std::lock_guard lock(mutex_);
        for (Sighting& sighting : sightings) {
            const std::uint64_t cases = result_.coverage.complete + task.coverage.complete;
            sighting.position = position;
            sighting.origin =
                fmt::format("after {} in {}", counted(std::max<std::uint64_t>(cases, 1), "case"),
                            format_duration(result_.time));
            retire(sighting, task.lineup);
            record(std::move(sighting));
        }
    }

    static bool ends_search(const Sighting& sighting) {
        return sighting.failure.verdict() == Verdict::je || sighting.failure.verdict() == Verdict::differ;
    }

    void retire(const Sighting& sighting, Lineup& lineup) const {
        std::erase(lineup, sighting.failure.entrant);
        if (ends_search(sighting) || !jury_.can_compare(lineup)) lineup.clear();
    }

    void record(Sighting sighting) {
        retire(sighting, lineup_);
        is_over_ |= lineup_.empty();
        const std::size_t key = ends_search(sighting) ? SIZE_MAX : sighting.failure.entrant;
        const auto known = sightings_.find(key);
        if (known == sightings_.end() || sighting.position < known->second.position)
            sightings_.insert_or_assign(key, std::move(sighting));
    }

    void hand_in(const Task& task, Seconds took) {
        const std::lock_guard lock(mutex_);
        schedule_.finished(task.slice, took);
        pace_.count_work(took);
        out_ -= task.slice.count;
        result_.coverage.add(task.coverage);
        if (streams_.all()[task.slice.stream].kind == Stream::Kind::every_input) extend_every_input(task);
        changed_.notify_all();
        if (since(last_progress_) < Seconds(0.05)) return;
        last_progress_ = Clock::now();
        show_progress(fmt::format("{} compared in {:.1f} s", counted(result_.coverage.complete, "case"),
                                  since(start_).count()));
    }

    void extend_every_input(const Task& task) {
        const bool all_compared = task.coverage.complete + task.coverage.partial >= task.listed.size();
        exhaustion_.add(task.slice.first, task.slice.count, task.covered, all_compared);
        is_over_ |= plan_.ends_when_exhausted && has_listed_all_ && all_compared &&
                    exhaustion_.within() == streams_.enumerator()->covered();
    }

    SearchResult finish() {
        // What lies beyond the point at which one worker would have stopped is left out, whoever saw it.
        for (auto& [key, sighting] : sightings_) result_.sightings.push_back(std::move(sighting));
        std::ranges::stable_sort(result_.sightings, {}, &Sighting::position);
        Lineup lineup = plan_.lineup;
        std::uint64_t end = UINT64_MAX;
        for (const Sighting& sighting : result_.sightings) {
            retire(sighting, lineup);
            if (lineup.empty()) end = std::min(end, sighting.position);
        }
        std::erase_if(result_.sightings, [&](const Sighting& sighting) { return sighting.position > end; });

        const bool has_variety =
            jury_.problem().spec ||
            !std::ranges::all_of(variety_, [](const Variety& seen) { return seen.is_stuck(); });
        for (std::size_t generator = 0; generator < variety_.size(); ++generator) {
            const std::string& name = jury_.generators()[generator].source.name;
            if (jury_.problem().generators[generator].is_borrowed && has_variety) continue;
            if (variety_[generator].is_stuck()) result_.generators_stuck.push_back(name);
            if (variety_[generator].is_poor())
                jury_.warn(
                    name +
                    " printed the same few inputs again and again; does it take its seed from its argument?");
        }
        if (stored_unchecked_ > 0 && result_.sightings.empty())
            jury_.warn(fmt::format("{} ran unchecked, since no reference could answer",
                                   counted(stored_unchecked_, "stored input")));
        if (stored_skipped_ > 0)
            jury_.warn(fmt::format(
                "{} did not fit in half the time, and did not run; `gauntlet judge` runs them all",
                counted(stored_skipped_, "stored input")));
        result_.every_input_within = exhaustion_.within();
        result_.numbers_drawn = schedule_.issued();
        result_.slow_references = pace_.too_slow();
        result_.coverage.compared_by_entrant.resize(jury_.entrants().size());
        return std::move(result_);
    }

    Jury& jury_;
    const SearchPlan& plan_;
    CaseStreams streams_;
    const Clock::time_point start_ = Clock::now();

    std::mutex mutex_;  // for all below
    std::condition_variable changed_;
    Schedule schedule_;
    ReferencePace pace_;
    std::vector<Variety> variety_;
    Lineup lineup_;
    bool counts_any_run_;  // nothing can be compared, and only crashes and timeouts are looked for
    bool is_over_ = lineup_.empty();
    std::uint64_t out_ = 0;
    std::uint64_t stored_skipped_ = 0;
    std::uint64_t stored_unchecked_ = 0;
    Clock::time_point last_progress_ = start_;
    std::map<std::size_t, Sighting> sightings_;
    Exhaustion exhaustion_;
    bool has_listed_all_ = false;

    SearchResult result_;
};

}  // namespace

SearchResult search(Jury& jury, const SearchPlan& plan) {
    return Search(jury, plan).run();
}

}  // namespace gauntlet
