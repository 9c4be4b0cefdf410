// A process that waits just before a program's first instruction, and runs it on request.
#pragma once

#include <memory>
#include <span>

#include "runner/linux/fast/protocol.h"
#include "runner/linux/fast/server_commands.h"
#include "runner/linux/sandbox.h"

namespace gauntlet::fast {

// What a run may use and still be well inside the limits.
struct Room {
    Seconds time;
    Seconds first_time;  // for a new server's first run, which finds it as cold as a fresh process
    std::uint64_t memory;
    std::uint64_t output;
};

// Starts with its first run, and again after whatever ends it. It has a sandbox and a warden to itself.
class Server {
public:
    Server(const ServerCommand& command, const std::vector<fs::path>& hidden)
        : sandbox_(hidden),
          command_(command.command),
          entry_(command.entry),
          longest_life_(command.longest_life) {}
    virtual ~Server() = default;

    static bool takes(const Job& job);

    // Appends results for the first of `jobs`, which it must take, and for as many more as fit into a short
    // while. A setback belongs to the job after those.
    Setback run(std::span<const Job> jobs, const Limits& limits, Room room, std::vector<RunResult>& results);

    void stop();

protected:
    static constexpr Seconds slice{0.01};  // no run of a call begins later than this

    virtual Setback run_started(std::span<const Job> jobs, const Room& room,
                                std::vector<RunResult>& results) = 0;
    // The server's descriptors. The socket is put in among them.
    virtual std::vector<int> streams(int socket) = 0;

    // Around each use. The first starts the process if need be, and the second counts the time against its
    // life.
    Setback wake(const Limits& limits);
    void rest();
    bool is_new() const { return is_new_; }

    void send(std::string_view request, std::span<const int> descriptors = {});
    // Waits for a reply of exactly that size. After a setback the process is gone.
    Setback receive(void* reply, std::size_t size, Seconds patience);

    static std::size_t input_bytes(const Job& job);  // with its files
    // The job's files are in the run's own folder.
    static void append_arguments(const Job& job, std::string& text);

    Sandbox sandbox_;
    Command command_;

private:
    Setback start(const Limits& limits);

    CacheEntry entry_;
    Seconds longest_life_;
    Descriptor socket_;  // open while it runs
    Limits limits_;
    Seconds life_left_{0};
    Clock::time_point woken_;
    bool is_new_ = false;
};

std::unique_ptr<Server> make_fork_server(const ServerCommand& command, const std::vector<fs::path>& hidden);

}  // namespace gauntlet::fast
