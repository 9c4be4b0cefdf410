#include "runner/linux/fast/account.h"

#include <algorithm>

namespace gauntlet::fast {
namespace {

constexpr double share_for_checks = 0.04;
constexpr double share_for_setbacks = 0.1;
constexpr Seconds most_savings{0.25};
// Only a new process moves the code and the variables. This many miss a fault of 1 in 64 once in 500 times.
constexpr int fresh_runs_for_addresses = 400;

}  // namespace

Account::Account(const Executable& program)
    : fresh_runs_owed_(program.takes_addresses ? fresh_runs_for_addresses : 0) {}

std::optional<Room> Account::room_within(const Limits& limits) const {
    constexpr std::uint64_t least_memory = 8 * mebibyte;
    constexpr Seconds one_turn_on_a_busy_core{0.02};
    constexpr Seconds longest{1};
    if (!start_up_ || fresh_runs_owed_ > 0 || savings_ < Seconds(0)) return std::nullopt;
    const std::uint64_t memory = limits.memory / 4 * 3;
    if (limits.time < 4 * start_up_->cpu || memory < start_up_->memory + least_memory) return std::nullopt;
    const Seconds time = std::min(
        {std::max(limits.time * share_for_setbacks, one_turn_on_a_busy_core), limits.time / 3, longest});
    return Room{time, std::min(time + 2 * start_up_->cpu, limits.time / 2), memory - start_up_->memory,
                limits.output / 2};
}

void Account::enter_fresh(const RunResult& result) {
    if (fresh_runs_owed_ > 0) --fresh_runs_owed_;
    if (!start_up_) start_up_ = {result.cpu, result.memory};
    start_up_ = {std::min(start_up_->cpu, result.cpu), std::min(start_up_->memory, result.memory)};
    savings_ = std::min(savings_ + result.wall * share_for_setbacks, most_savings);
}

void Account::enter_fast(std::span<RunResult> results, Seconds spent, bool had_setback) {
    const Seconds start_up = start_up_ ? start_up_->cpu : Seconds(0);
    savings_ = std::min(savings_ + start_up * results.size(), most_savings);
    if (had_setback) savings_ -= spent;
    for (RunResult& result : results) {
        result.cpu += start_up;
        if (had_setback) savings_ += result.wall;
    }
    time_for_checks_ += spent * share_for_checks;
}

}  // namespace gauntlet::fast
