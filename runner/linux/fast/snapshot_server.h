// gauntlet's end of a snapshot server.
#pragma once

#include "runner/linux/fast/server.h"
#include "runner/linux/streams.h"

namespace gauntlet::fast {

class SnapshotServer : public Server {
public:
    using Server::Server;

    // One run that talks to another through pipes. Both servers are woken before either run begins, so that
    // no run waits for a start.
    using Server::is_new;
    using Server::wake;
    void begin_talking(const Job& job, const Room& room, int input, int output);
    Setback end_talking(const Job& job, const Room& room, std::vector<RunResult>& results);

private:
    std::vector<int> streams(int socket) override;
    Setback run_started(std::span<const Job> jobs, const Room& room,
                        std::vector<RunResult>& results) override;

    std::uint32_t place(std::span<const Job> jobs, const Room& room);
    Setback collect(std::span<const Job> placed, const Room& room, std::vector<RunResult>& results);
    RunResult result_of(const Job& job, const Batch::Answer& answer) const;

    SharedMemory memory_{sizeof(Batch)};
    Descriptor unused_stream_ = sealed_file("");
    Batch* batch_ = static_cast<Batch*>(memory_.address());
    std::uint32_t most_jobs_ = Batch::max_runs;
};

}  // namespace gauntlet::fast
