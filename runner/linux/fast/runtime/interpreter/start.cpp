// The snapshot server of an interpreter, which loads it as a shared library and calls it as it would fork().
#include <fcntl.h>

#include <cstdlib>
#include <cstring>

#include "runner/linux/fast/runtime/snapshot.h"

namespace gauntlet::fast {
namespace {

constexpr std::size_t own_stack_bytes = 64 * page_bytes;

// These are part of the snapshot, and so the same for each run.
void* return_point[5];
char* run_arguments;
std::size_t run_argument_bytes;
char memory_map[1U << 21U];

// The kernel lets a stack grow by itself, and the snapshot must hold all that it may become.
void grow_stack(Address end) {
    constexpr std::size_t spare = 16 * page_bytes;
    *reinterpret_cast<volatile char*>(end - stack_limit() + spare) = 0;
}

struct Area {
    Address begin;
    Address end;
    const char* rights;  // such as "rw-p"
    bool is_stack;
    bool is_wiped_on_fork;  // such as the state of libc's getrandom(), which no two runs may share
};

template <class Visit>
void each_area(Visit visit) {
    for (char* line = memory_map; *line != '\0';) {
        const Address begin = std::strtoull(line, &line, 16);
        const Address end = std::strtoull(line + 1, &line, 16);
        const char* rights = line + 1;
        const char* name_end = std::strchr(line, '\n');
        char* flags = std::strstr(line, "\nVmFlags:");
        if (flags == nullptr) quit();
        line = std::strchr(flags + 1, '\n') + 1;
        visit(Area{begin, end, rights, std::strncmp(name_end - 8, " [stack]", 8) == 0,
                   memmem(flags, line - flags, " wf", 3) != nullptr});
    }
}

void read_memory_map() {
    const long file = must(kernel(SYS_openat, AT_FDCWD, "/proc/self/smaps", O_RDONLY));
    std::size_t size = 0;
    while (const long count = must(kernel(SYS_read, file, memory_map + size, sizeof memory_map - size)))
        size += count;
    if (size == sizeof memory_map) quit();
    memory_map[size] = '\0';
    kernel(SYS_close, file);
}

void add_memory(Pages& pages) {
    const Address end_of_heap = page_above(kernel(SYS_brk, 0));
    bool has_heap = false;
    each_area([&](const Area& area) {
        if (area.rights[1] != 'w' || area.is_wiped_on_fork) return;
        if (area.rights[3] != 'p' || area.rights[2] == 'x') quit();
        if (area.end != end_of_heap) return pages.add_region(area.begin, area.end);
        pages.add_heap(area.begin);
        has_heap = true;
    });
    if (!has_heap) quit();
}

[[gnu::noinline]] void resume(const char* arguments, std::size_t size, std::size_t /*heap_shift*/) {
    std::memcpy(run_arguments, arguments, size);
    run_argument_bytes = size;
    __builtin_longjmp(return_point, 1);
}

char* own_stack() {
    return static_cast<char*>(map_apart(own_stack_bytes)) + own_stack_bytes;
}

// From here on the interpreter's stack stands still.
void serve(const char*, std::size_t, std::size_t) {
    open_snapshot();
    snapshot->is_interpreter = true;
    add_memory(snapshot->pages);
    serve_snapshots(resume, own_stack());
}

}  // namespace

void read_clock(clockid_t clock, timespec* time) {
    clock_gettime(clock, time);
}

}  // namespace gauntlet::fast

// Returns once for each run, with the size of its packed arguments.
extern "C" [[gnu::visibility("default")]] int gauntlet_serve_snapshots(char* arguments) {
    using namespace gauntlet::fast;
    if (__builtin_setjmp(return_point) != 0) return static_cast<int>(run_argument_bytes);
    run_arguments = arguments;
    read_memory_map();
    each_area([](const Area& area) {
        if (area.is_stack) grow_stack(area.end);
    });
    read_memory_map();  // before the server has memory of its own
    void* never_left = nullptr;
    gauntlet_enter(nullptr, 0, 0, serve, own_stack(), &never_left);
    quit();
}
