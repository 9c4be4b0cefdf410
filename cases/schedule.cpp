#include "cases/schedule.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gauntlet {
namespace {

constexpr Seconds slice_time_a_program{0.0025};
constexpr std::uint64_t longest_slice = 512;

// The top rung opens after this part of the budget, and of a long budget as if it were the usual one.
constexpr double climb = 0.15;
constexpr Seconds climb_time_basis{10};
constexpr std::uint64_t usual_cases = 3000;

// In the model, starting the programs costs as much as this many values do.
constexpr double values_a_start = 500;

// Parts of the time. Until `hurry_until`, a first pass of cheap cases at full size gets half of the work,
// which comes to about the share of its rung. Full size may be too expensive, so those below get a head start
// too.
constexpr double cheap_case = 0.1;
constexpr double hurry_until = 0.5;
constexpr double lower_pass = 0.04;
constexpr double longest_head_start = 0.1;

// If even the cheapest case takes this many slices, the usual budget holds only hundreds. Probes then get at
// most a share of it.
constexpr double slices_an_expensive_case = 3;
constexpr double most_probing = 0.2;

bool is_full_size_edges(const SourcePlan& source, std::size_t rungs) {
    return source.kind == SourcePlan::Kind::edges && source.ladder == 0 && source.rung + 1 == rungs;
}

bool shares_rung(const SourcePlan& source, const SourcePlan& edges) {
    return (source.kind == SourcePlan::Kind::random || source.kind == SourcePlan::Kind::edges) &&
           source.ladder == edges.ladder && source.rung == edges.rung;
}

}  // namespace

Schedule::Schedule(std::vector<SourcePlan> plans, Budget budget, std::size_t programs)
    : plans_(std::move(plans)),
      budget_(budget),
      slice_time_(slice_time_a_program * std::max<std::size_t>(programs, 2)),
      accounts_(plans_.size()) {
    for (const SourcePlan& plan : plans_) rungs_ = std::max(rungs_, plan.rung + 1);
}

Budget Schedule::opening_of(Budget budget) {
    if (budget.cases)
        return {
            static_cast<std::uint64_t>(climb * static_cast<double>(std::min(*budget.cases, usual_cases))) + 1,
            budget.time};
    return {.time = climb * std::min(*budget.time, climb_time_basis)};
}

void Schedule::open(Variant second_build) {
    const double now = least_used();
    for (std::size_t source = 0; source < plans_.size(); ++source) {
        if (plans_[source].second_build == second_build) accounts_[source].used = now;
    }
    stage_ = second_build;
    if (stage_ == Variant::checked) turn_.count = 0;
}

bool Schedule::are_runs_expensive() const {
    return !budget_.cases && cheapest_ > slices_an_expensive_case * slice_time_;
}

bool Schedule::is_ready(std::size_t source) const {
    const SourcePlan& of = plans_[source];
    const bool is_in_stage =
        stage_ == Variant::checked ? of.second_build == stage_ : of.second_build <= stage_;
    return is_in_stage && (!of.is_for_expensive_runs || are_runs_expensive()) &&
           of.kind != SourcePlan::Kind::probe && of.rung < open_rungs_ && accounts_[source].next < of.length;
}

double Schedule::progress(Seconds elapsed) const {
    return budget_.cases
               ? static_cast<double>(issued_) / static_cast<double>(std::min(*budget_.cases, usual_cases))
               : elapsed / std::min(budget_.time.value_or(climb_time_basis), climb_time_basis);
}

std::optional<std::size_t> Schedule::due_probe(Seconds elapsed) const {
    if (probe_is_out_ || open_rungs_ == rungs_ || stage_ == Variant::checked) return std::nullopt;
    if (are_runs_expensive() && probe_work_ + *cheapest_ > most_probing * elapsed) return std::nullopt;
    const double height = static_cast<double>(open_rungs_) / static_cast<double>(rungs_);
    if (issued_ == 0 || progress(elapsed) < climb * height * height) return std::nullopt;
    return std::ranges::find_if(plans_,
                                [&](const SourcePlan& source) {
                                    return source.kind == SourcePlan::Kind::probe &&
                                           source.rung == open_rungs_;
                                }) -
           plans_.begin();
}

std::uint64_t Schedule::timely_count(std::size_t source) const {
    const Account& account = accounts_[source];
    const double fitting = slice_time_ / std::max(account.per_case, Seconds(1e-7));
    return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(fitting), 1, account.longest_slice);
}

std::uint64_t Schedule::turn_length(std::size_t source) const {
    const SourcePlan& of = plans_[source];
    const std::uint64_t left =
        (is_in_first_pass(source) ? of.first_pass : of.length) - accounts_[source].next;
    if (!budget_.cases) return std::min(left, timely_count(source));
    const auto modelled = static_cast<std::uint64_t>(static_cast<double>(issued_) / 64 / cost(source, 1));
    return std::min(left, std::clamp<std::uint64_t>(modelled, 1, longest_slice));
}

double Schedule::cost(std::size_t source, std::uint64_t count) const {
    const double each =
        budget_.cases
            ? 1 + static_cast<double>(std::min<std::uint64_t>(plans_[source].scale.size, 1'000'000)) /
                      values_a_start
            : accounts_[source].per_case.count();
    return each * static_cast<double>(count);
}

bool Schedule::is_in_first_pass(std::size_t source) const {
    return accounts_[source].next < plans_[source].first_pass;
}

// A hurried source goes ahead of all others. It is charged as usual, and so waits longer afterwards.
bool Schedule::is_hurried(std::size_t source, Seconds elapsed) const {
    if (budget_.cases || are_runs_expensive() || !budget_.time || plans_[source].ladder != 0) return false;
    const Account& account = accounts_[source];
    if (account.next < plans_[source].head_start)
        return cost(source, account.next + 1) <= longest_head_start * budget_.time->count();
    if (!is_in_first_pass(source)) return false;
    if (!is_full_size_edges(plans_[source], rungs_))
        return cost(source, account.next + 1) <= lower_pass * budget_.time->count();
    return account.per_case <= cheap_case * *budget_.time && elapsed < hurry_until * *budget_.time &&
           full_size_work_ + cost(source, 1) <= other_work_;
}

double Schedule::weight_of(const Slice& slice) const {
    const SourcePlan& of = plans_[slice.source];
    if (slice.first >= of.first_pass) return of.weight;
    double weight = 0;
    for (const SourcePlan& other : plans_) weight += shares_rung(other, of) ? other.weight : 0;
    return weight;
}

void Schedule::charge(const Slice& slice, double amount) {
    const SourcePlan& of = plans_[slice.source];
    const bool is_first_pass = slice.first < of.first_pass;
    const double used = amount / weight_of(slice);
    accounts_[slice.source].used += used;
    for (std::size_t other = 0; is_first_pass && other < plans_.size(); ++other) {
        if (other != slice.source && shares_rung(plans_[other], of)) accounts_[other].used += used;
    }
    (is_first_pass && is_full_size_edges(of, rungs_) ? full_size_work_ : other_work_) += amount;
}

bool Schedule::start_turn(Seconds elapsed) {
    if (const std::optional<std::size_t> probe = due_probe(elapsed)) {
        probe_is_out_ = true;
        turn_ = {*probe, 0, 1};
        return true;
    }
    double earliest = std::numeric_limits<double>::infinity();
    for (std::size_t source = 0; source < plans_.size(); ++source) {
        // Until its first case is back, nobody knows what a source costs, and it could hold up every worker.
        const bool is_on_trial =
            !budget_.cases && accounts_[source].next > 0 && accounts_[source].longest_slice == 1;
        if (!is_ready(source) || is_on_trial) continue;
        // Whatever it costs, the largest input is tried.
        const Account& account = accounts_[source];
        const bool is_largest = is_full_size_edges(plans_[source], rungs_) && account.next == 0;
        if (is_largest && rungs_ == 1 && progress(elapsed) < climb) continue;  // no ladder has held it back
        const double end =
            (is_largest && issued_ > 0) || is_hurried(source, elapsed)
                ? -1
                : account.used + std::max(cost(source, 1), are_runs_expensive() ? cheapest_->count() : 0) /
                                     weight_of({source, account.next});
        if (end >= earliest) continue;
        earliest = end;
        turn_ = {source, account.next, turn_length(source)};
    }
    if (turn_.count == 0) return false;
    accounts_[turn_.source].next += turn_.count;
    charge(turn_, cost(turn_.source, turn_.count));
    return true;
}

std::optional<Slice> Schedule::next(std::uint64_t most, Seconds elapsed) {
    if (most == 0 || (budget_.cases && probe_is_out_)) return std::nullopt;
    if (turn_.count == 0 && !start_turn(elapsed)) return std::nullopt;
    Slice slice{turn_.source, turn_.first, std::min({turn_.count, most, timely_count(turn_.source)})};
    slice.catches_up = plans_[slice.source].learns;
    if (Account& account = accounts_[slice.source]; budget_.cases && plans_[slice.source].learns) {
        // Waiting for every worker is costly, so it happens ever more seldom.
        slice.catches_up = slice.first == account.catches_up_at;
        if (slice.catches_up && out_ > 0) return std::nullopt;
        if (slice.catches_up)
            account.catches_up_at += 16 + std::min(account.catches_up_at / 32, 8 * longest_slice);
        slice.count = std::min(slice.count, account.catches_up_at - slice.first);
    }
    turn_.first += slice.count;
    turn_.count -= slice.count;
    issued_ += slice.count;
    out_ += slice.count;
    return slice;
}

void Schedule::finished(const Slice& slice, Seconds took, bool has_run) {
    out_ -= slice.count;
    if (plans_[slice.source].kind == SourcePlan::Kind::probe) {
        probe_work_ += took;
        open_rung(took);
        return;
    }
    Account& account = accounts_[slice.source];
    if (!budget_.cases) charge(slice, took.count() - cost(slice.source, slice.count));
    const Seconds each = took / static_cast<double>(slice.count);
    if (has_run) cheapest_ = std::min(cheapest_.value_or(each), each);
    account.per_case = account.longest_slice == 1 ? each : (account.per_case + each) / 2;
    account.longest_slice = std::min(4 * account.longest_slice, longest_slice);
}

// New sources start level with the others, so that they have no past to catch up on.
double Schedule::least_used() const {
    std::optional<double> least;
    for (std::size_t source = 0; source < plans_.size(); ++source) {
        if (is_ready(source)) least = std::min(least.value_or(INFINITY), accounts_[source].used);
    }
    return least.value_or(0);
}

void Schedule::open_rung(Seconds probe_time) {
    const double now = least_used();
    for (std::size_t source = 0; source < plans_.size(); ++source) {
        if (plans_[source].rung == open_rungs_) accounts_[source] = {.used = now, .per_case = probe_time};
    }
    ++open_rungs_;
    probe_is_out_ = false;
}

}  // namespace gauntlet
