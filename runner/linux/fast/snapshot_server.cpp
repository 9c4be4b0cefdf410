// The program can write to the batch, so nothing in it is relied on to be in bounds.
#include "runner/linux/fast/snapshot_server.h"

#include <algorithm>

namespace gauntlet::fast {
namespace {

template <class Item, std::size_t size>
std::span<const Item> part_of(const Item (&all)[size], Extent extent) {
    const std::size_t start = std::min<std::size_t>(extent.start, size);
    return {all + start, std::min<std::size_t>(extent.size, size - start)};
}

std::string_view as_text(std::span<const char> bytes) {
    return {bytes.data(), bytes.size()};
}

}  // namespace

std::vector<int> SnapshotServer::streams(int socket) {
    return {unused_stream_.get(), unused_stream_.get(), unused_stream_.get(), socket, memory_.descriptor()};
}

// Returns how many fit.
std::uint32_t SnapshotServer::place(std::span<const Job> jobs, const Room& room) {
    Batch& batch = *batch_;
    std::uint32_t count = 0;
    std::uint32_t used = 0;
    std::uint32_t files = 0;
    const auto add = [&](std::string_view bytes) {
        const auto size = static_cast<std::uint32_t>(bytes.copy(batch.inputs + used, bytes.size()));
        return Extent{std::exchange(used, used + size), size};
    };
    std::string arguments;
    for (const Job& job : jobs.first(std::min<std::size_t>(jobs.size(), most_jobs_))) {
        arguments.clear();
        append_arguments(job, arguments);
        if (!takes(job) || used + input_bytes(job) + arguments.size() > sizeof batch.inputs) break;
        batch.orders[count++] = {
            add(job.input), add(arguments), {files, static_cast<std::uint32_t>(job.files.size())}};
        for (const auto& [name, bytes] : job.files)
            batch.given[files++] = {add({name.c_str(), name.size() + 1}), add(bytes)};
    }
    batch.count = count;
    batch.slice_nanoseconds = std::chrono::duration_cast<std::chrono::nanoseconds>(slice).count();
    batch.memory_room = room.memory;
    batch.output_room = room.output;
    batch.done = 0;
    batch.setback = Setback::none;
    batch.worn_out = false;
    return count;
}

RunResult SnapshotServer::result_of(const Job& job, const Batch::Answer& answer) const {
    const Batch& batch = *batch_;
    RunResult result;
    result.status = answer.status;
    result.cpu = result.wall = std::chrono::nanoseconds(answer.nanoseconds);
    result.output = as_text(part_of(batch.outputs, answer.output));
    if (answer.errors.size > 0) result.errors = as_text(part_of(batch.errors, answer.errors));
    if (answer.sites.size > 0) result.trace = trace_of(part_of(batch.sites, answer.sites));
    for (const Batch::File& file : part_of(batch.written, answer.files)) {
        const std::string name(as_text(part_of(batch.written_bytes, file.name)));
        if (std::ranges::count(job.wanted_files, name) > 0)
            result.files[name] = as_text(part_of(batch.written_bytes, file.bytes));
    }
    for (const auto& [name, bytes] : job.files) {
        if (std::ranges::count(job.wanted_files, name) > 0) result.files.try_emplace(name, bytes);
    }
    result.fresh = false;
    if (!result.errors.empty()) notice_reports(command_, result);
    return result;
}

Setback SnapshotServer::collect(std::span<const Job> placed, const Room& room,
                                std::vector<RunResult>& results) {
    const Batch& batch = *batch_;
    char byte = 0;
    const Setback lost = receive(&byte, 1, slice + room.time);
    const Setback setback = lost != Setback::none ? lost : batch.setback;
    if (batch.worn_out) stop();

    const auto count = static_cast<std::uint32_t>(placed.size());
    const std::uint32_t done = std::min(batch.done, count);
    for (std::uint32_t at = 0; at < done; ++at) {
        RunResult result = result_of(placed[at], batch.answers[at]);
        if (result.wall > room.time || result.ending != Ending::exited) return Setback::near_limit;
        results.push_back(std::move(result));
    }
    // Inputs that are placed but not reached have been copied for nothing.
    most_jobs_ = std::clamp(done < count ? 2 * done : 2 * most_jobs_, 4U, Batch::max_runs);
    if (done == count) return Setback::none;
    return done == 0 && setback == Setback::none ? Setback::crashed : setback;
}

Setback SnapshotServer::run_started(std::span<const Job> jobs, const Room& room,
                                    std::vector<RunResult>& results) {
    const std::uint32_t count = place(jobs, room);
    send("!");
    return collect(jobs.first(count), room, results);
}

void SnapshotServer::begin_talking(const Job& job, const Room& room, int input, int output) {
    place({&job, 1}, room);
    const int pipes[] = {input, output};
    send("!", pipes);
}

Setback SnapshotServer::end_talking(const Job& job, const Room& room, std::vector<RunResult>& results) {
    const Setback setback = collect({&job, 1}, room, results);
    rest();
    return setback;
}

}  // namespace gauntlet::fast
