#include "runner/linux/fast/fast_launcher.h"

#include <algorithm>

#include "base/hash.h"

namespace gauntlet::fast {
namespace {

constexpr double share_for_checks = 0.04;
constexpr double share_for_setbacks = 0.1;
constexpr Seconds most_savings{0.25};
// Only a new process moves the code and the variables. This many miss a fault of 1 in 64 once in 500 times.
constexpr int fresh_runs_for_addresses = 400;

bool exited(const RunResult& run) {
    return run.ending == Ending::exited;
}

bool alike(const RunResult& one, const RunResult& other) {
    return one.ending == other.ending && one.status == other.status && one.output == other.output &&
           one.thread_died == other.thread_died;
}

}  // namespace

FastLauncher::FastLauncher(const Executable& program, ServerCommands commands, LaunchMode mode,
                           Sandbox& sandbox)
    : plain_(program, sandbox),
      commands_(std::move(commands)),
      mode_(mode != LaunchMode::fork && commands_.snapshot ? LaunchMode::snapshot : LaunchMode::fork),
      sandbox_(sandbox),
      fresh_runs_owed_(program.takes_addresses ? fresh_runs_for_addresses : 0) {}

void FastLauncher::distrust() {
    mode_ = mode_ == LaunchMode::snapshot ? LaunchMode::fork : LaunchMode::plain;
    server_.reset();
    time_for_checks_ = Seconds(0);
}

// Nothing before the first fresh run, and under limits that leave little beyond the start-up.
std::optional<Room> FastLauncher::room_within(const Limits& limits) const {
    constexpr std::uint64_t least_memory = 8 * mebibyte;
    constexpr Seconds one_turn_on_a_busy_core{0.02};
    constexpr Seconds longest{1};
    const std::uint64_t memory = limits.memory / 4 * 3;
    if (!start_up_ || limits.time < 4 * start_up_->cpu || memory < start_up_->memory + least_memory)
        return std::nullopt;
    const Seconds time = std::max(limits.time * share_for_setbacks, one_turn_on_a_busy_core);
    return Room{std::min({time, limits.time / 3, longest}), memory - start_up_->memory, limits.output / 2};
}

RunResult FastLauncher::run_fresh(const Job& job, const Limits& limits) {
    RunResult result = plain_.run_one(job, limits);
    if (fresh_runs_owed_ > 0) --fresh_runs_owed_;
    if (!start_up_) start_up_ = {result.cpu, result.memory};
    start_up_ = {std::min(start_up_->cpu, result.cpu), std::min(start_up_->memory, result.memory)};
    savings_ = std::min(savings_ + result.wall * share_for_setbacks, most_savings);
    return result;
}

Setback FastLauncher::run_fast(std::span<const Job> jobs, const Limits& limits, const Room& room,
                               std::vector<RunResult>& results) {
    if (!server_) {
        server_ = mode_ == LaunchMode::snapshot && commands_.snapshot
                      ? make_snapshot_server(*commands_.snapshot, sandbox_.hidden())
                      : make_fork_server(commands_.fork, sandbox_.hidden());
    }
    return server_->run(jobs, limits, room, results);
}

std::optional<RunResult> FastLauncher::run_fast_alone(const Job& job, const Limits& limits,
                                                      const Room& room) {
    std::vector<RunResult> results;
    run_fast({&job, 1}, limits, room, results);
    return results.empty() ? std::nullopt : std::optional(std::move(results.front()));
}

// `results` ends with the server's for `jobs`. False if they have been cut short, to end with a fresh one.
bool FastLauncher::check_sample(std::span<const Job> jobs, const Limits& limits, const Room& room,
                                std::vector<RunResult>& results) {
    const std::size_t first = results.size() - jobs.size();
    const std::size_t chosen = derive_seed(0, checks_++) % jobs.size();
    const Job& job = jobs[chosen];
    RunResult truth = run_fresh(job, limits);
    if (alike(truth, results[first + chosen])) return true;

    // A program that draws random numbers may go on as it is, if it does so within one server too. One that
    // depends on what a server keeps fixed, such as Python's hash seed, may not.
    std::optional<RunResult> again = run_fast_alone(job, limits, room);
    bool is_random = false;
    if (exited(truth) && again && !alike(*again, results[first + chosen])) {
        RunResult second = run_fresh(job, limits);
        is_random = !alike(second, truth);
        if (!second.succeeded()) truth = std::move(second);
    }
    results.resize(is_random ? first + chosen : first);
    if (!is_random) {
        do {
            distrust();
            again = mode_ == LaunchMode::plain ? truth : run_fast_alone(job, limits, room);
        } while (!again || !alike(*again, truth));
        for (const Job& earlier : jobs.first(chosen)) {
            if (!exited(results.emplace_back(run_fresh(earlier, limits)))) return false;
        }
    }
    results.push_back(std::move(truth));
    return false;
}

void FastLauncher::run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) {
    const std::optional<Room> room = room_within(limits);
    if (mode_ == LaunchMode::plain || !room || !start_up_ || savings_ < Seconds(0) || fresh_runs_owed_ > 0 ||
        !Server::takes(jobs.front())) {
        results.push_back(run_fresh(jobs.front(), limits));
        return;
    }
    const std::size_t first = results.size();
    const Clock::time_point start = Clock::now();
    const Setback setback = run_fast(jobs, limits, *room, results);
    const Seconds spent = since(start);
    const std::size_t done = results.size() - first;
    savings_ = std::min(savings_ + start_up_->cpu * done, most_savings);
    // Callers set limits by these times, and a limit must also suit a fresh process.
    for (RunResult& result : std::span(results).subspan(first)) result.cpu += start_up_->cpu;
    if (setback != Setback::none) {
        savings_ -= spent;
        for (const RunResult& result : std::span(results).subspan(first)) savings_ += result.wall;
    }

    time_for_checks_ += spent * share_for_checks;
    if (done > 0 && time_for_checks_ > Seconds(0)) {
        const Clock::time_point check_start = Clock::now();
        const bool whole = check_sample(jobs.first(done), limits, *room, results);
        time_for_checks_ -= since(check_start);
        if (!whole) return;
    }
    if (setback == Setback::none) return;
    results.push_back(run_fresh(jobs[done], limits));
    if (setback != Setback::near_limit && exited(results.back())) distrust();
}

}  // namespace gauntlet::fast
