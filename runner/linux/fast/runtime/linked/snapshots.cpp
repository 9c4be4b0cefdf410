// The snapshot server of a C or C++ program: its memory is its variables, its heap and a stack made here.
#include <elf.h>

#include <algorithm>
#include <span>

#include "runner/linux/fast/runtime/linked/start.h"
#include "runner/linux/fast/runtime/snapshot.h"

namespace gauntlet::fast {

extern const Elf64_Ehdr own_header asm("__ehdr_start");
int libc_clock(clockid_t, timespec*) asm("__clock_gettime");

namespace {

void add_variables_and_heap(Pages& pages) {
    const auto image = reinterpret_cast<Address>(&own_header);
    const std::span segments(reinterpret_cast<const Elf64_Phdr*>(image + own_header.e_phoff),
                             own_header.e_phnum);
    const Address base = own_header.e_type == ET_DYN ? image : 0;
    Address constants_end = 0;
    auto thread_variables = reinterpret_cast<Address>(__builtin_thread_pointer());
    for (const Elf64_Phdr& segment : segments) {
        if (segment.p_type == PT_GNU_RELRO) constants_end = base + segment.p_vaddr + segment.p_memsz;
        if (segment.p_type == PT_TLS)
            thread_variables -= (segment.p_memsz + segment.p_align - 1) & -segment.p_align;
    }
    const Gap gap = guard_gap();
    for (const Elf64_Phdr& segment : segments) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
        if ((segment.p_flags & PF_X) != 0) quit();
        const Address begin = page_below(std::max(base + segment.p_vaddr, constants_end));
        const Address end = page_above(base + segment.p_vaddr + segment.p_memsz);
        pages.add_region(begin, std::min(end, gap.begin));
        pages.add_region(std::max(begin, gap.end), end);
    }
    // A static libc puts the first thread's variables at the start of the heap.
    pages.add_heap(page_below(thread_variables));
}

}  // namespace

void read_clock(clockid_t clock, timespec* time) {
    libc_clock(clock, time);
}

void serve_own_snapshots() {
    open_snapshot();
    if (is_traced()) trace_log = &snapshot->batch->log;
    const std::size_t stack_bytes = stack_limit() - litter_bytes;
    char* stack = static_cast<char*>(map_apart(stack_bytes)) + stack_bytes;
    litter(stack - litter_bytes);
    snapshot->pages.add_region(reinterpret_cast<Address>(stack) - stack_bytes,
                               reinterpret_cast<Address>(stack));
    add_variables_and_heap(snapshot->pages);
    serve_snapshots(run_program, stack);
}

}  // namespace gauntlet::fast
