// The runtime's own way to the kernel. It is linked into other people's programs, which may well define
// `read` or `time` themselves, so it calls libc only by reserved names. x86-64 only.
#pragma once

#include <sys/mman.h>
#include <sys/syscall.h>

#include <cstddef>
#include <cstdint>

// The one system call instruction that the snapshot's filter lets through. Errors come back as -errno.
extern "C" long gauntlet_gate(long number, long, long, long, long, long, long);

namespace gauntlet::fast {

using Address = std::uintptr_t;

constexpr std::size_t page_bytes = 4096;

constexpr Address page_below(Address address) {
    return address & ~(page_bytes - 1);
}

constexpr Address page_above(Address address) {
    return page_below(address + page_bytes - 1);
}

template <class Value>
long as_word(Value value) {
    return (long)value;  // pointers and integers alike
}

template <class... Values>
long kernel(long number, Values... values) {
    const long words[6] = {as_word(values)...};
    return gauntlet_gate(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

// Ends the server. gauntlet then turns to a safer way of launching.
[[noreturn]] inline void quit() {
    for (;;) kernel(SYS_exit_group, 1);
}

inline long must(long result) {
    if (result < 0) quit();
    return result;
}

// Memory far from all else, where no stray index or oversized stack frame of the program's reaches.
void* map_apart(std::size_t bytes, int protection = PROT_READ | PROT_WRITE, int file = -1);

}  // namespace gauntlet::fast
