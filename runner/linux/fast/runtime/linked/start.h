// The part of a program's life that each run goes through, and the two servers that repeat it.
#pragma once

#include "runner/linux/fast/runtime/pages.h"
#include "runner/linux/hardening/trace_log.h"

namespace gauntlet::fast {

// Constructors, main and exit. `arguments` is the packed text of protocol.h.
[[noreturn]] void run_program(const char* arguments, std::size_t size, std::size_t heap_shift);

// Only a hardened build has it.
[[gnu::weak]] extern hardening::TraceLog* trace_log asm("gauntlet_trace_log");
inline bool is_traced() {
    return &trace_log != nullptr;
}

// A fresh process finds the dynamic loader's leavings on its stack. Zeros in their place would hide a
// variable that is never initialised.
constexpr std::size_t litter_bytes = (page_shifts + 4) * page_bytes;
void litter(void* stack);

// What program.ld leaves free below the program's zeroed variables; empty without that script.
struct Gap {
    Address begin;
    Address end;
};
Gap guard_gap();

[[noreturn]] void serve_forks();
[[noreturn]] void serve_own_snapshots();

}  // namespace gauntlet::fast
