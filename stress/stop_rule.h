// When a search, or one of its stages, is over.
#pragma once

#include <cstdint>

#include "stress/search.h"
#include "stress/survivors.h"

namespace gauntlet {

constexpr Seconds forever{1e9};
constexpr Seconds grace{0.5};                      // for a run that starts just before the end
constexpr std::uint64_t fewest_checked_cases = 7;  // enough to reach the largest input

// It reads the search's state as it is at each call, so it shares the search's lock.
class StopRule {
public:
    StopRule(const Programs& programs, const SearchPlan& plan, const Schedule& schedule,
             const Survivors& survivors, const SearchResult& result)
        : programs_(programs),
          plan_(plan),
          schedule_(schedule),
          survivors_(survivors),
          result_(result),
          can_compare_(programs.can_compare(plan.lineup)),
          end_(plan.budget) {}

    Seconds elapsed() const { return since(start_); }
    Variant stage() const { return stage_; }

    // These three are for when the workers are idle. The time for a stage's builds does not count.
    void open_stage(Variant stage, Clock::duration building, bool has_second_builds);
    // With `needs_evidence`, an open-ended search goes on beyond `end` while too few test cases are compared.
    void set_end(Budget end, bool needs_evidence = false);
    void note_end_of_stored_tests();

    void note_failure();

    bool is_over() const;
    Seconds time_left() const;
    std::uint64_t cases_left() const;  // to hand out

    // Whether the search goes on only for the programs that lack evidence.
    bool is_overtime() const { return needs_evidence_ && planned_time_left() <= Seconds(0); }
    bool lacks_evidence(std::size_t program) const;

    // Without those of the checked stage.
    std::uint64_t numbers_drawn() const {
        return stage_ == Variant::checked ? draws_before_checked_ : schedule_.issued();
    }

private:
    Seconds planned_time_left() const;
    std::uint64_t cases_done() const;

    const Programs& programs_;
    const SearchPlan& plan_;
    const Schedule& schedule_;
    const Survivors& survivors_;
    const SearchResult& result_;
    bool can_compare_;

    Clock::time_point start_ = Clock::now();
    Variant stage_ = Variant::plain;
    Budget end_;
    bool needs_evidence_ = false;
    Seconds extra_time_{0};
    Seconds earliest_end_{0};  // even if every input has been tried
    Seconds early_end_ = forever;
    std::uint64_t draws_before_checked_ = 0;
};

}  // namespace gauntlet
