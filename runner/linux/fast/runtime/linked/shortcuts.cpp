// The linker sends libc's commonest system calls here (--wrap), which saves a snapshot's run the signal that
// each would raise. A call that goes another way is trapped, and gets the same answer.
#include <fcntl.h>

#include <cerrno>

#include "runner/linux/fast/runtime/snapshot.h"

namespace gauntlet::fast {

extern Address libc_break asm("__curbrk");

namespace {

long call(long number, long first, long second = 0, long third = 0, long fourth = 0) {
    const long arguments[6] = {first, second, third, fourth};
    const long result = snapshot != nullptr ? imitate_system_call(number, arguments)
                                            : kernel(number, first, second, third, fourth);
    if (result >= 0) return result;
    errno = static_cast<int>(-result);
    return -1;
}

}  // namespace

// relink.cpp has the same names.
#define GAUNTLET_SHORTCUT(name, number)                              \
    long shortcut_##name(long, long, long) asm("__wrap_" #name);     \
    long shortcut_##name(long first, long second, long third) {      \
        return call(number, static_cast<int>(first), second, third); \
    }

GAUNTLET_SHORTCUT(read, SYS_read)
GAUNTLET_SHORTCUT(__read, SYS_read)
GAUNTLET_SHORTCUT(write, SYS_write)
GAUNTLET_SHORTCUT(__write, SYS_write)
GAUNTLET_SHORTCUT(writev, SYS_writev)
GAUNTLET_SHORTCUT(__lseek64, SYS_lseek)
GAUNTLET_SHORTCUT(__fstat64, SYS_fstat)
GAUNTLET_SHORTCUT(__close_nocancel, SYS_close)
GAUNTLET_SHORTCUT(_exit, SYS_exit_group)

long open_file(long path, int flags, int mode) asm("__wrap___open");
long open_file(long path, int flags, int mode) {
    return call(SYS_openat, AT_FDCWD, path, flags, mode);
}

int move_break(Address wanted) asm("__wrap___brk");
int move_break(Address wanted) {
    libc_break = call(SYS_brk, as_word(wanted));
    if (libc_break >= wanted) return 0;
    errno = ENOMEM;
    return -1;
}

}  // namespace gauntlet::fast
