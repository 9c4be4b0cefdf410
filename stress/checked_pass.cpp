#include "stress/checked_pass.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/parallel.h"
#include "base/progress.h"

namespace gauntlet {
namespace {

// There is time for few runs. So: the largest input, where arrays prove too short and sums overflow, after a
// handful of small ones; then each size in turn.
std::vector<std::size_t> order_of(const std::vector<Stream>& streams) {
    constexpr std::size_t small_ones_first = 6;
    std::vector<std::size_t> order;
    std::optional<std::size_t> largest;
    for (std::size_t index = 0; index < streams.size(); ++index) {
        const Stream& stream = streams[index];
        if (stream.kind == Stream::Kind::edges && stream.source == 0) largest = index;
        if (stream.kind == Stream::Kind::generator ||
            (stream.kind == Stream::Kind::random && stream.scale.bits == 64 && stream.source == 0))
            order.push_back(index);
    }
    const auto place = static_cast<std::ptrdiff_t>(std::min(small_ones_first, order.size()));
    if (largest) order.insert(order.begin() + place, *largest);
    return order;
}

}  // namespace

CheckedPass run_checked_pass(Jury& jury, const Lineup& lineup, std::uint64_t seed, Seconds budget) {
    jury.build_checked(lineup);
    Lineup checked;
    std::ranges::copy_if(lineup, std::back_inserter(checked),
                         [&](std::size_t entrant) { return jury.checked_program(entrant) != nullptr; });
    const CaseStreams streams(jury, seed);
    const std::vector<std::size_t> order = order_of(streams.all());
    if (checked.empty() || order.empty()) return {};

    show_progress("looking for undefined behaviour under sanitizers");
    const Clock::time_point start = Clock::now();
    std::atomic<std::uint64_t> next = 0;
    std::atomic<bool> is_done = false;
    std::mutex mutex;
    std::map<std::size_t, Finding> found;
    const auto try_entrant = [&](std::size_t entrant, const Case& given, Referee& referee) {
        const Seconds left = budget - since(start);
        if (left <= Seconds(0) || !jury.entrants()[entrant].can_answer(given.ranges)) return;
        if (const std::lock_guard lock(mutex); found.contains(entrant)) return;
        RunResult run = *referee.run_checked(entrant, given, nullptr, left);
        // Writing a report takes far longer than most runs, and one that has begun is worth waiting for.
        if (run.ran_out_of_time() && has_sanitizer_report(run.errors))
            run = *referee.run_checked(entrant, given, nullptr, left + Seconds(2));
        if (run.succeeded() || is_out_of_room(run)) return;
        Finding finding{.program = jury.entrants()[entrant].name(),
                        .verdict = Verdict::re,
                        .input = given.text,
                        .diagnosis = diagnose(*jury.checked_program(entrant), run.errors),
                        .replay = replay_of({entrant}, jury)};
        finding.replay.push_back({"--sanitize"});
        const std::lock_guard lock(mutex);
        if (!finding.diagnosis.cause.empty()) found.emplace(entrant, std::move(finding));
        is_done = found.size() == checked.size();
    };
    run_workers(jury.workshop().workers(), [&](std::size_t worker) {
        while (since(start) < budget && !is_done) {
            const std::uint64_t turn = next++;
            for (const Case& given :
                 streams.make({order[turn % order.size()], turn / order.size(), 1}, jury.referee(worker))
                     .cases) {
                for (const std::size_t entrant : checked) try_entrant(entrant, given, jury.referee(worker));
            }
        }
    });
    CheckedPass pass{.time = since(start)};
    for (auto& [entrant, finding] : found) pass.suspicions.push_back(std::move(finding));
    return pass;
}

}  // namespace gauntlet
