// gauntlet's end of a snapshot server. The program can write to the batch, so nothing in it is relied on to
// be in bounds.
#include <algorithm>

#include "runner/linux/fast/server.h"
#include "runner/linux/streams.h"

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

class SnapshotServer : public Server {
public:
    using Server::Server;

private:
    std::vector<int> streams(int socket) override {
        return {unused_stream_.get(), unused_stream_.get(), unused_stream_.get(), socket,
                memory_.descriptor()};
    }

    // Returns how many fit.
    std::uint32_t place(std::span<const Job> jobs) {
        std::uint32_t count = 0;
        std::uint32_t used = 0;
        const auto add = [&](std::string_view bytes) {
            const auto size = static_cast<std::uint32_t>(bytes.copy(batch_->inputs + used, bytes.size()));
            return Extent{std::exchange(used, used + size), size};
        };
        std::string arguments;
        for (const Job& job : jobs.first(std::min<std::size_t>(jobs.size(), most_jobs_))) {
            arguments.clear();
            append_arguments(job, arguments);
            if (!takes(job) || used + job.input.size() + arguments.size() > sizeof batch_->inputs) break;
            batch_->orders[count++] = {add(job.input), add(arguments)};
        }
        return count;
    }

    Setback run_started(std::span<const Job> jobs, const Room& room,
                        std::vector<RunResult>& results) override {
        Batch& batch = *batch_;
        const std::uint32_t count = batch.count = place(jobs);
        batch.slice_nanoseconds = std::chrono::duration_cast<std::chrono::nanoseconds>(slice).count();
        batch.memory_room = room.memory;
        batch.output_room = room.output;
        batch.done = 0;
        batch.setback = Setback::none;
        batch.worn_out = false;
        char byte = 0;
        const Setback lost = ask({&byte, 1}, &byte, 1, slice + room.time);
        const Setback setback = lost != Setback::none ? lost : batch.setback;
        if (batch.worn_out) stop();

        const std::uint32_t done = std::min(batch.done, count);
        for (const Batch::Answer& answer : std::span(batch.answers, done)) {
            const Seconds time = std::chrono::nanoseconds(answer.nanoseconds);
            if (time > room.time) return Setback::near_limit;
            RunResult& result = results.emplace_back();
            result.status = answer.status;
            result.cpu = result.wall = time;
            result.output = as_text(part_of(batch.outputs, answer.output));
            if (answer.errors.size > 0) result.errors = as_text(part_of(batch.errors, answer.errors));
            if (answer.sites.size > 0) result.trace = trace_of(part_of(batch.sites, answer.sites));
            result.fresh = false;
        }
        // Inputs that are placed but not reached have been copied for nothing.
        most_jobs_ = std::clamp(done < count ? 2 * done : 2 * most_jobs_, 4U, Batch::max_runs);
        if (done == count) return Setback::none;
        return done == 0 && setback == Setback::none ? Setback::crashed : setback;
    }

    SharedMemory memory_{sizeof(Batch)};
    Descriptor unused_stream_ = sealed_file("");
    Batch* batch_ = static_cast<Batch*>(memory_.address());
    std::uint32_t most_jobs_ = Batch::max_runs;
};

}  // namespace

std::unique_ptr<Server> make_snapshot_server(Command command, const std::vector<fs::path>& hidden) {
    return std::make_unique<SnapshotServer>(std::move(command), hidden);
}

}  // namespace gauntlet::fast
