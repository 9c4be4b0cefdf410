// The state of a snapshot server. It lies outside the memory that is restored.
#pragma once

#include <ctime>

#include "runner/linux/fast/protocol.h"
#include "runner/linux/fast/runtime/files.h"
#include "runner/linux/fast/runtime/mappings.h"
#include "runner/linux/fast/runtime/pages.h"

// Calls `body` on `stack`, with the floating-point unit as exec leaves it. Returns by gauntlet_leave(*saved).
extern "C" void gauntlet_enter(const char* arguments, std::size_t size, std::size_t heap_shift,
                               void (*body)(const char*, std::size_t, std::size_t), void* stack,
                               void** saved);

namespace gauntlet::fast {

struct Run {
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
    bool is_interpreter;
    Files files;
    Mappings mappings;
    Pages pages;
};

// Null in a fork server.
extern Snapshot* snapshot;

// A server calls the first, tells `pages` which memory is the program's, and then calls the second.
// `run_program` is given the packed arguments of protocol.h, and must not return.
void open_snapshot();
[[noreturn]] void serve_snapshots(void (*run_program)(const char*, std::size_t, std::size_t heap_shift),
                                  char* stack);

// clock_gettime, which a linked program may have defined for itself. Each kind of server has its own.
void read_clock(clockid_t clock, timespec* time);

std::size_t stack_limit();
std::int64_t monotonic_nanoseconds();
std::int64_t cpu_nanoseconds();

// Returns to the server's loop, from wherever the program is.
[[noreturn]] void end_run(Setback setback);

inline void require(bool can_be_imitated) {
    if (!can_be_imitated) end_run(Setback::unsupported);
}

// Does what the kernel would do for a fresh process, or ends the run.
long imitate_system_call(long number, const long* arguments);

}  // namespace gauntlet::fast
