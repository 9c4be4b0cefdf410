// The state of a snapshot server. It lies outside the memory that is restored.
#pragma once

#include "runner/fast/protocol.h"
#include "runner/fast/runtime/pages.h"

namespace gauntlet::fast {

// What the kernel would know of a fresh process.
struct Run {
    const char* input;
    std::size_t input_size;
    std::size_t position;
    char* output;
    std::size_t output_size;
    std::size_t output_room;
    char* errors;
    std::size_t errors_size;
    bool closed[3];
    std::int64_t start;
    int status;
    Setback setback;
};

struct Mapping {
    Address begin;
    std::size_t size;
};

struct Snapshot {
    static constexpr std::size_t max_mappings = 256;

    Run run;
    void* server_stack;
    Batch* batch;
    Mapping mappings[max_mappings];
    std::size_t mapping_count;
    Pages pages;
};

// Null in a fork server.
extern Snapshot* snapshot;

std::int64_t monotonic_nanoseconds();

// Returns to the server's loop, from wherever the program is.
[[noreturn]] void end_run(Setback setback);

// Does what the kernel would do for a fresh process, or ends the run.
long imitate_system_call(long number, const long* arguments);
void release_mappings();

}  // namespace gauntlet::fast
