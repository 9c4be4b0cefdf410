// The snapshot server: runs the program again and again in this process, on a stack of its own.
#include "runner/linux/fast/runtime/snapshot.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ctime>
#include <iterator>

extern "C" {
[[noreturn]] void gauntlet_leave(void* saved);
void gauntlet_gate_passed();
void gauntlet_end_handler();
}

asm(R"(
    .pushsection .text
    .globl gauntlet_enter
    .hidden gauntlet_enter
gauntlet_enter:
    .cfi_startproc
    .cfi_undefined rip  # an exception finds the end of the stack here
    .irp register, rbx, rbp, r12, r13, r14, r15
    push %\register
    .endr
    mov %rsp, (%r9)
    fninit
    movl $0x1f80, -4(%rsp)
    ldmxcsr -4(%rsp)
    mov %r8, %rsp
    call *%rcx
    ud2
    .cfi_endproc
gauntlet_leave:
    mov %rdi, %rsp
    .irp register, r15, r14, r13, r12, rbp, rbx
    pop %\register
    .endr
    ret
    .popsection
)");

namespace gauntlet::fast {

Snapshot* snapshot = nullptr;

namespace {

void on_signal(int signal, siginfo_t* details, void* context) {
    if (signal == SIGSYS) {
        if (details->si_arch != AUDIT_ARCH_X86_64) end_run(Setback::unsupported);
        greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
        const long arguments[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                                  registers[REG_R10], registers[REG_R8],  registers[REG_R9]};
        registers[REG_RAX] = imitate_system_call(details->si_syscall, arguments);
        return;
    }
    if (signal != SIGSEGV) end_run(Setback::crashed);
    const Pages::Fault fault = snapshot->pages.open(reinterpret_cast<Address>(details->si_addr));
    if (fault == Pages::Fault::not_ours) end_run(Setback::crashed);
    if (fault == Pages::Fault::no_room) {
        snapshot->batch->worn_out = true;
        end_run(Setback::near_limit);
    }
}

void catch_signals() {
    constexpr std::size_t stack_bytes = 64 * page_bytes;
    const stack_t stack{.ss_sp = map_apart(stack_bytes), .ss_size = stack_bytes};
    must(kernel(SYS_sigaltstack, &stack, nullptr));
    // No signal is ever blocked, so that a handler can be left by a jump.
    constexpr unsigned long has_restorer = 0x04000000;
    const struct {
        void (*handler)(int, siginfo_t*, void*) = on_signal;
        unsigned long flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | has_restorer;
        void (*restorer)() = gauntlet_end_handler;
        std::uint64_t blocked = 0;
    } action;
    for (const int signal : {SIGSYS, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP})
        must(kernel(SYS_rt_sigaction, signal, &action, nullptr, sizeof action.blocked));
}

// This guards the snapshot against accidents. The warden's filter, which stays in force, guards the machine.
void trap_system_calls() {
    const auto gate = reinterpret_cast<Address>(gauntlet_gate_passed);
    constexpr std::uint32_t caller = offsetof(seccomp_data, instruction_pointer);
    sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, caller),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(gate), 0, 3),
                           BPF_STMT(BPF_LD | BPF_W | BPF_ABS, caller + 4),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(gate >> 32U), 0, 1),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)};
    const sock_fprog filter{std::size(steps), steps};
    must(kernel(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter));
}

// The server's peak is at least that of any of its runs.
bool has_outgrown(const Batch& batch) {
    rusage usage{};
    kernel(SYS_getrusage, RUSAGE_SELF, &usage);
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024 > batch.memory_room;
}

// Waits for the next batch. True if it is a conversation, whose two pipes come with it.
bool await_batch(int (&pipes)[2]) {
    char byte = 0;
    iovec part{&byte, 1};
    alignas(cmsghdr) char attachment[CMSG_SPACE(sizeof pipes)];
    msghdr message{
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = attachment, .msg_controllen = sizeof attachment};
    if (kernel(SYS_recvmsg, socket_number, &message, 0) != 1) quit();
    if (message.msg_controllen == 0) return false;
    std::memcpy(pipes, attachment + CMSG_LEN(0), sizeof pipes);
    return true;
}

void run_batch(Batch& batch, const int* pipes, void (*run_program)(const char*, std::size_t, std::size_t),
               char* stack) {
    // Too short a time to add much to the peak.
    constexpr std::int64_t memory_check_nanoseconds = 100'000;
    Run& run = snapshot->run;
    snapshot->cpu_before_batch = cpu_nanoseconds();
    const std::int64_t start = monotonic_nanoseconds();
    std::int64_t now = start;
    std::int64_t next_memory_check = start;
    snapshot->files.begin_batch();
    std::uint32_t sites_used = 0;
    for (std::uint32_t at = 0; at < batch.count; ++at) {
        const Batch::Order& order = batch.orders[at];
        Batch::Answer& answer = batch.answers[at];
        run = {.start = now};
        snapshot->files.begin(batch, order, pipes);
        batch.log.count = 0;
        const std::size_t shift =
            snapshot->pages.closes_soon() ? ++snapshot->shifts % page_shifts * page_bytes : 0;
        gauntlet_enter(batch.inputs + order.arguments.start, order.arguments.size, shift, run_program,
                       stack - shift, &snapshot->server_stack);
        snapshot->files.end(answer);
        if (!batch.worn_out) snapshot->pages.restore();
        snapshot->mappings.unmap_all();
        now = monotonic_nanoseconds();
        if (now >= next_memory_check) {
            next_memory_check = now + memory_check_nanoseconds;
            batch.worn_out = batch.worn_out || has_outgrown(batch);
        }
        batch.setback = batch.worn_out ? Setback::near_limit : run.setback;
        if (batch.setback != Setback::none) return;

        const std::uint32_t sites = std::min(batch.log.count, hardening::TraceLog::max_sites);
        std::copy_n(batch.log.sites, sites, batch.sites + sites_used);
        answer.sites = {sites_used, sites};
        answer.nanoseconds = now - run.start;
        answer.status = run.status;
        __atomic_store_n(&batch.done, at + 1, __ATOMIC_RELEASE);
        sites_used += sites;
        if (now - start > batch.slice_nanoseconds || !snapshot->files.has_room() ||
            sites_used + hardening::TraceLog::max_sites > std::size(batch.sites))
            return;
    }
}

}  // namespace

std::int64_t monotonic_nanoseconds() {
    timespec time{};
    read_clock(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

std::int64_t cpu_nanoseconds() {
    timespec time{};
    kernel(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

void end_run(Setback setback) {
    snapshot->run.setback = setback;
    gauntlet_leave(snapshot->server_stack);
}

std::size_t stack_limit() {
    rlimit limit{};
    must(kernel(SYS_getrlimit, RLIMIT_STACK, &limit));
    return page_below(limit.rlim_cur);
}

void open_snapshot() {
    snapshot = static_cast<Snapshot*>(map_apart(sizeof(Snapshot)));
    snapshot->batch = static_cast<Batch*>(map_apart(sizeof(Batch), PROT_READ | PROT_WRITE, shared_number));
    snapshot->batch->log.silenced_count = 0;  // those were an earlier server's
}

void serve_snapshots(void (*run_program)(const char*, std::size_t, std::size_t), char* stack) {
    catch_signals();
    trap_system_calls();
    snapshot->pages.protect();
    for (int pipes[2];;) {
        must(kernel(SYS_write, socket_number, "", 1));
        const bool converses = await_batch(pipes);
        run_batch(*snapshot->batch, converses ? pipes : nullptr, run_program, stack);
    }
}

}  // namespace gauntlet::fast
