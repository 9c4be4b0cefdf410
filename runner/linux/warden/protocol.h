// The messages between gauntlet and a warden, over a stream socket. One run is:
//
//   gauntlet: Request, with descriptors attached; its text; its system call filter
//   warden:   Started
//   gauntlet: (a Request with `stop` set, if it cannot wait)
//   warden:   Outcome, once the program and all its descendants are gone
#pragma once

#include <cstddef>
#include <cstdint>

namespace gauntlet {

enum class Ending : std::uint8_t {
    exited,
    signalled,
    out_of_time,
    stalled,  // the wall deadline passed
    out_of_memory,
    too_much_output,
    too_many_tasks,
    stopped,
    not_started,  // the status is an errno
};

namespace warden {

constexpr int max_streams = 8;
constexpr int socket_number = max_streams;
constexpr int max_tasks = 512;

// Stands for the program's own process id in a filter.
constexpr std::uint32_t own_id_placeholder = 0x7ffffe01;

struct Request {
    bool stop = false;
    bool has_ruleset = false;  // a Landlock ruleset follows the streams
    bool wants_listener = false;
    bool fixed_addresses = false;
    int streams = 0;  // they become descriptors 0, 1, …
    int core = -1;
    std::uint32_t words = 0;  // the text is that many words, then the environment, each ended by NUL
    std::uint32_t text_bytes = 0;
    std::uint32_t filter_bytes = 0;
    double cpu_seconds = 0;
    double overtime_seconds = 0;
    double wall_seconds = 0;
    std::uint64_t memory = 0;
    std::uint64_t stack = 0;
    std::uint64_t output = 0;
};

struct Started {
    int process = 0;
};

struct Outcome {
    Ending ending = Ending::exited;
    int status = 0;
    double cpu_seconds = 0;
    double wall_seconds = 0;
    std::uint64_t memory = 0;
    bool disk_was_full = false;
};

}  // namespace warden
}  // namespace gauntlet
