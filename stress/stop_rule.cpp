#include "stress/stop_rule.h"

#include <algorithm>

namespace gauntlet {
namespace {

// A search for a number of cases gives up when this many times as many could not be counted.
constexpr std::uint64_t most_draws_a_case = 50;
constexpr std::uint64_t spare_draws = 300;

constexpr Seconds longest_open_end{60};  // to reach the fewest test cases
constexpr Seconds time_after_timeout{2};
constexpr Seconds shortest_hardened_stage{0.5};

}  // namespace

void StopRule::open_stage(Variant stage, Clock::duration building, bool has_second_builds) {
    start_ += building;
    stage_ = stage;
    if (has_second_builds) earliest_end_ = elapsed() + shortest_hardened_stage;
    if (stage == Variant::checked) draws_before_checked_ = schedule_.issued();
}

void StopRule::set_end(Budget end, bool needs_evidence) {
    end_ = end;
    needs_evidence_ = needs_evidence && plan_.is_open_ended && can_compare_;
}

// Unless the user gave a budget, stored tests must not use up the time for new inputs.
void StopRule::note_end_of_stored_tests() {
    if (plan_.is_open_ended) extra_time_ = std::max(elapsed() - *plan_.budget.time / 2, Seconds(0));
}

void StopRule::note_failure() {
    if (survivors_.all_timed_out()) early_end_ = std::min(early_end_, elapsed() + time_after_timeout);
}

// More time would not help a program that nothing could be compared with so far.
bool StopRule::lacks_evidence(std::size_t program) const {
    const std::uint64_t count = result_.coverage.of(program).test_cases;
    return count > 0 && count < fewest_test_cases && !programs_[program].solver.reference &&
           !contains(survivors_.excused(), program);
}

Seconds StopRule::planned_time_left() const {
    const Seconds end = end_.time.value_or(forever) + (stage_ == Variant::checked ? Seconds(0) : extra_time_);
    return std::min(end, early_end_) - elapsed();
}

Seconds StopRule::time_left() const {
    if (needs_evidence_ && std::ranges::any_of(survivors_.lineup(),
                                               [&](std::size_t program) { return lacks_evidence(program); }))
        return std::max(planned_time_left(), std::min(longest_open_end, early_end_) - elapsed());
    const bool lacks_checked_cases =
        stage_ == Variant::checked && cases_done() + schedule_.out() < fewest_checked_cases;
    return planned_time_left() + (lacks_checked_cases ? grace : Seconds(0));
}

// Where nothing can be compared, only crashes and timeouts are looked for, and every run counts.
std::uint64_t StopRule::cases_done() const {
    if (stage_ == Variant::checked) return schedule_.issued() - draws_before_checked_ - schedule_.out();
    return result_.coverage.complete + (can_compare_ ? 0 : result_.coverage.uncompared);
}

// Cases that are out may all count, so no more go out than are missing.
std::uint64_t StopRule::cases_left() const {
    return end_.cases ? *end_.cases - std::min(*end_.cases, cases_done() + schedule_.out()) : UINT64_MAX;
}

bool StopRule::is_over() const {
    if (survivors_.lineup().empty() || (time_left() <= Seconds(0) && schedule_.issued() > 0)) return true;
    if (stage_ == Variant::checked) return false;
    return (plan_.is_open_ended && result_.is_exhaustive && elapsed() >= earliest_end_) ||
           (end_.cases && schedule_.issued() > most_draws_a_case * cases_done() + spare_draws);
}

}  // namespace gauntlet
