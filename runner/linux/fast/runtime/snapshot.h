// The state of a snapshot server. It lies outside the memory that is restored.
#pragma once

#include "runner/linux/fast/protocol.h"
#include "runner/linux/fast/runtime/mappings.h"
#include "runner/linux/fast/runtime/pages.h"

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

struct Snapshot {
    Run run;
    void* server_stack;
    Batch* batch;
    std::int64_t cpu_before_batch;
    std::size_t shifts;  // runs that were given other pages of the heap and the stack
    Mappings mappings;
    Pages pages;
};

// Null in a fork server.
extern Snapshot* snapshot;

std::int64_t monotonic_nanoseconds();
std::int64_t cpu_nanoseconds();

// Returns to the server's loop, from wherever the program is.
[[noreturn]] void end_run(Setback setback);

// Does what the kernel would do for a fresh process, or ends the run.
long imitate_system_call(long number, const long* arguments);

}  // namespace gauntlet::fast
