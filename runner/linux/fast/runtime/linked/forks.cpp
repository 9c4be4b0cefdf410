// The fork server of a C or C++ program. gauntlet itself resets the files behind the standard streams.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cerrno>

#include "runner/linux/fast/protocol.h"
#include "runner/linux/fast/runtime/linked/start.h"

namespace gauntlet::fast {

int libc_fork() asm("__fork");

namespace {

[[gnu::noinline]] void litter_below() {
    Address stack[litter_bytes / sizeof(Address)];
    litter(stack);
}

std::int64_t microseconds(timeval time) {
    return time.tv_sec * 1'000'000 + time.tv_usec;
}

ForkReply wait_for(long child) {
    int status = 0;
    rusage usage{};
    must(kernel(SYS_wait4, child, &status, 0, &usage));
    const bool left_processes = kernel(SYS_wait4, -1, nullptr, WNOHANG | __WALL, nullptr) != -ECHILD;
    return {status, microseconds(usage.ru_utime) + microseconds(usage.ru_stime), usage.ru_maxrss,
            left_processes ? 1 : 0};
}

}  // namespace

void serve_forks() {
    must(kernel(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1));
    if (is_traced()) {
        trace_log = static_cast<hardening::TraceLog*>(
            map_apart(sizeof(hardening::TraceLog), PROT_READ | PROT_WRITE, shared_number));
    }
    kernel(SYS_close, shared_number);
    litter_below();
    must(kernel(SYS_write, socket_number, "", 1));
    char request[1 + max_argument_bytes];
    for (std::size_t runs = 0;; ++runs) {
        const long size = kernel(SYS_read, socket_number, request, sizeof request);
        if (size <= 0) quit();
        const long child = must(libc_fork());
        if (child == 0) {
            kernel(SYS_close, socket_number);
            const std::size_t shift = runs % page_shifts * page_bytes;
            asm volatile("" : : "r"(__builtin_alloca(shift)));
            run_program(request + 1, size - 1, shift);
        }
        const ForkReply reply = wait_for(child);
        must(kernel(SYS_write, socket_number, &reply, sizeof reply));
    }
}

}  // namespace gauntlet::fast
