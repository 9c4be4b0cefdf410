// A process that waits just before a program's first instruction, and runs it on request.
#pragma once

#include <memory>
#include <span>

#include "runner/linux/fast/protocol.h"
#include "runner/linux/sandbox.h"

namespace gauntlet::fast {

// What a run may use and still be well inside the limits.
struct Room {
    Seconds time;
    std::uint64_t memory;
    std::uint64_t output;
};

// Starts with its first run, and again after whatever ends it. It has a sandbox and a warden to itself.
class Server {
public:
    Server(Command command, const std::vector<fs::path>& hidden)
        : sandbox_(hidden), command_(std::move(command)) {}
    virtual ~Server() = default;

    static bool takes(const Job& job);

    // Appends results for the first of `jobs`, which it must take, and for as many more as fit into a short
    // while. A setback belongs to the job after those.
    Setback run(std::span<const Job> jobs, const Limits& limits, const Room& room,
                std::vector<RunResult>& results);

protected:
    static constexpr Seconds slice{0.01};  // no run of a call begins later than this

    virtual Setback run_started(std::span<const Job> jobs, const Room& room,
                                std::vector<RunResult>& results) = 0;
    // The server's descriptors. The socket is put in among them.
    virtual std::vector<int> streams(int socket) = 0;

    // Sends a request and waits for a reply of exactly that size. After a setback the process is gone.
    Setback ask(std::string_view request, void* reply, std::size_t size, Seconds patience);
    void stop();

    static void append_arguments(const Job& job, std::string& text);

    Sandbox sandbox_;
    Command command_;

private:
    Setback start(const Limits& limits);
    Setback receive(void* reply, std::size_t size, Seconds patience);

    Descriptor socket_;  // open while it runs
    Limits limits_;
    Seconds life_left_{0};
};

std::unique_ptr<Server> make_fork_server(Command command, const std::vector<fs::path>& hidden);
std::unique_ptr<Server> make_snapshot_server(Command command, const std::vector<fs::path>& hidden);

}  // namespace gauntlet::fast
