// What gauntlet and a server say to each other. A server writes one byte to its socket when it is ready.
//
//   fork:      gauntlet sends one run's arguments as a packet; the server answers with a ForkReply.
//              A JVM speaks this too.
//   snapshot:  gauntlet fills the Batch that both have mapped and sends a byte; the server answers with one.
//              In a conversation the batch is one run, and the byte brings its two pipes along.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runner/linux/hardening/trace_log.h"

namespace gauntlet::fast {

constexpr int socket_number = 3;
constexpr int shared_number = 4;  // the Batch, or under a fork server a hardened build's TraceLog

// A relinked program is started as `program FLAG NAME`, where NAME is to be its runs' argv[0].
constexpr char fork_flag[] = "--gauntlet-fork";
constexpr char snapshot_flag[] = "--gauntlet-snapshot";

// Arguments are packed as one text, each ended by NUL.
constexpr std::size_t max_argument_bytes = 4096;
constexpr std::size_t max_input_bytes = std::size_t{1} << 20U;
constexpr std::size_t max_error_bytes = 4096;

// Why a run gave no result.
enum class Setback : std::uint32_t {
    none,
    near_limit,   // too slow or too large; says nothing against the way of launching
    crashed,      // so may a fresh process
    unsupported,  // it did what this way of launching cannot undo
};

// A request has a byte before its arguments, since an empty packet would read as the end.
// python_server.py and jvm/Server.java write the same four numbers.
struct ForkReply {
    std::int64_t wait_status;
    std::int64_t cpu_microseconds;
    std::int64_t peak_kibibytes;
    std::int64_t left_traces;  // processes, or changes to the server, which a later run could meet
};

struct Extent {
    std::uint32_t start;
    std::uint32_t size;
};

struct Batch {
    static constexpr std::uint32_t max_runs = 1024;

    static constexpr std::size_t max_files_a_run = 8;
    static constexpr std::size_t max_written_bytes = std::size_t{1} << 16U;  // of one file

    struct File {
        Extent name;
        Extent bytes;
    };
    struct Order {
        Extent input;  // both lie in `inputs`
        Extent arguments;
        Extent files;  // of `given`
    };
    struct Answer {
        Extent output;
        Extent errors;
        Extent sites;
        Extent files;  // of `written`
        std::int64_t nanoseconds;
        int status;
    };

    // From gauntlet.
    std::uint32_t count;
    std::int64_t slice_nanoseconds;  // no run begins later than this
    std::uint64_t memory_room;
    std::uint64_t output_room;

    // From the server. A setback belongs to the run after the `done` ones.
    std::uint32_t done;
    Setback setback;
    bool worn_out;  // it takes no more batches

    Order orders[max_runs];
    Answer answers[max_runs];
    File given[max_runs * max_files_a_run];    // in `inputs`, each name with its NUL
    File written[max_runs * max_files_a_run];  // in `written_bytes`
    char inputs[max_input_bytes + max_argument_bytes];
    char written_bytes[2 * max_files_a_run * max_written_bytes];
    char errors[64 * max_error_bytes];
    char outputs[std::size_t{4} << 20U];
    hardening::TraceLog log;  // of the run under way
    hardening::Site sites[8 * hardening::TraceLog::max_sites];
};

}  // namespace gauntlet::fast
