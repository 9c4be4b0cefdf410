#include "runner/linux/fast/runtime/kernel.h"

asm(R"(
    .pushsection .text
    .globl gauntlet_gate, gauntlet_gate_passed, gauntlet_end_handler
    .hidden gauntlet_gate, gauntlet_gate_passed, gauntlet_end_handler
gauntlet_gate:
    mov %rdi, %rax
    mov %rsi, %rdi
    mov %rdx, %rsi
    mov %rcx, %rdx
    mov %r8, %r10
    mov %r9, %r8
    mov 8(%rsp), %r9
1:  syscall
gauntlet_gate_passed:
    ret
gauntlet_end_handler:
    mov $15, %eax  # rt_sigreturn
    jmp 1b
    .popsection
)");

namespace gauntlet::fast {

void* map_apart(std::size_t bytes, int protection, int file) {
    // Between the heap and the kernel's own choices, and as random as the stack.
    constexpr Address distance = Address{1} << 39U;
    static Address place = 0;
    if (place == 0) place = page_below(reinterpret_cast<Address>(__builtin_frame_address(0))) - 8 * distance;
    place -= distance;
    const int flags = file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE : MAP_SHARED;
    return reinterpret_cast<void*>(must(kernel(SYS_mmap, place, bytes, protection, flags, file, 0)));
}

}  // namespace gauntlet::fast
