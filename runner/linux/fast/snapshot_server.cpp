// gauntlet's end of a snapshot server. The program can write to the batch, so nothing in it is relied on to
// be in bounds.
#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

#include "base/error.h"
#include "runner/linux/fast/server.h"
#include "runner/linux/streams.h"

namespace gauntlet::fast {
namespace {

std::string_view part_of(std::span<const char> bytes, Extent extent) {
    const std::string_view all(bytes.data(), bytes.size());
    return all.substr(std::min<std::size_t>(extent.start, all.size()), extent.size);
}

class SnapshotServer : public Server {
public:
    SnapshotServer(Command command, const std::vector<fs::path>& hidden)
        : Server(std::move(command), hidden) {
        if (ftruncate(file_.get(), sizeof(Batch)) != 0 ||
            fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0)
            throw_errno("make room for a batch");
        void* memory = mmap(nullptr, sizeof(Batch), PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
        if (memory == MAP_FAILED) throw_errno("map a batch");
        batch_ = static_cast<Batch*>(memory);
    }
    SnapshotServer(const SnapshotServer&) = delete;
    SnapshotServer& operator=(const SnapshotServer&) = delete;
    ~SnapshotServer() override { munmap(batch_, sizeof(Batch)); }

private:
    std::vector<int> streams(int socket) override {
        return {unused_stream_.get(), unused_stream_.get(), unused_stream_.get(), socket, file_.get()};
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
            result.output = part_of(batch.outputs, answer.output);
            if (answer.errors.size > 0) result.errors = part_of(batch.errors, answer.errors);
            result.fresh = false;
        }
        // Inputs that are placed but not reached have been copied for nothing.
        most_jobs_ = std::clamp(done < count ? 2 * done : 2 * most_jobs_, 4U, Batch::max_runs);
        if (done == count) return Setback::none;
        return done == 0 && setback == Setback::none ? Setback::crashed : setback;
    }

    Descriptor file_ = memory_file();
    Descriptor unused_stream_ = sealed_file("");
    Batch* batch_ = nullptr;
    std::uint32_t most_jobs_ = Batch::max_runs;
};

}  // namespace

std::unique_ptr<Server> make_snapshot_server(Command command, const std::vector<fs::path>& hidden) {
    return std::make_unique<SnapshotServer>(std::move(command), hidden);
}

}  // namespace gauntlet::fast
