#include "runner/linux/fast/fast_launcher.h"

#include "base/hash.h"
#include "runner/linux/fast/snapshot_server.h"

namespace gauntlet::fast {
namespace {

bool exited(const RunResult& run) {
    return run.ending == Ending::exited;
}

bool alike(const RunResult& one, const RunResult& other) {
    return one.ending == other.ending && one.status == other.status && one.output == other.output &&
           one.files == other.files && one.thread_died == other.thread_died;
}

}  // namespace

FastLauncher::FastLauncher(const Executable& program, ServerCommands commands, Sandbox& sandbox)
    : plain_(program, sandbox), commands_(std::move(commands)), sandbox_(sandbox), account_(program) {}

void FastLauncher::fall() {
    server_.reset();
    if (!commands_.empty()) commands_.erase(commands_.begin());
    account_.enter_fall();
}

RunResult FastLauncher::run_fresh(const Job& job, const Limits& limits) {
    RunResult result = plain_.run_one(job, limits);
    account_.enter_fresh(result);
    return result;
}

Setback FastLauncher::run_fast(std::span<const Job> jobs, const Limits& limits, const Room& room,
                               std::vector<RunResult>& results) {
    if (const ServerCommand& next = commands_.front(); !server_) {
        server_ = next.takes_batches ? std::make_unique<SnapshotServer>(next, sandbox_.hidden())
                                     : make_fork_server(next, sandbox_.hidden());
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
            fall();
            again = commands_.empty() ? truth : run_fast_alone(job, limits, room);
        } while (!again || !alike(*again, truth));
        for (const Job& earlier : jobs.first(chosen)) {
            if (!exited(results.emplace_back(run_fresh(earlier, limits)))) return false;
        }
    }
    results.push_back(std::move(truth));
    return false;
}

void FastLauncher::run(std::span<const Job> jobs, const Limits& limits, std::vector<RunResult>& results) {
    const std::optional<Room> room = account_.room_within(limits);
    if (commands_.empty() || !room || !Server::takes(jobs.front())) {
        results.push_back(run_fresh(jobs.front(), limits));
        return;
    }
    const std::size_t first = results.size();
    const Clock::time_point start = Clock::now();
    const Setback setback = run_fast(jobs, limits, *room, results);
    const std::size_t done = results.size() - first;
    account_.enter_fast(std::span(results).subspan(first), since(start), setback != Setback::none);
    if (done > 0 && account_.is_check_due()) {
        const Clock::time_point check_start = Clock::now();
        const bool whole = check_sample(jobs.first(done), limits, *room, results);
        account_.enter_check(since(check_start));
        if (!whole) return;
    }
    if (setback == Setback::none) return;
    results.push_back(run_fresh(jobs[done], limits));
    if (setback != Setback::near_limit && exited(results.back())) fall();
}

}  // namespace gauntlet::fast
