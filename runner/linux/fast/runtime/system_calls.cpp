// The system calls that a program may make under a snapshot, answered as the kernel answers a fresh process.
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <span>

#include "runner/linux/fast/runtime/snapshot.h"

namespace gauntlet::fast {
namespace {

[[noreturn]] void unsupported() {
    end_run(Setback::unsupported);
}

template <class Target>
Target* pointer(long word) {
    return reinterpret_cast<Target*>(word);
}

long write_parts(int file, std::span<const iovec> parts) {
    long total = 0;
    for (const iovec& part : parts)
        total += snapshot->files.write(file, static_cast<const char*>(part.iov_base), part.iov_len);
    return total;
}

long describe_at(int folder, const char* path, struct stat& status, long flags) {
    if (*path == '\0' && (flags & AT_EMPTY_PATH) != 0) return snapshot->files.describe(folder, status);
    require(folder == AT_FDCWD);
    return snapshot->files.describe(path, status);
}

long check_access(const char* path, int rights) {
    struct stat status;
    const long result = snapshot->files.describe(path, status);
    require(result != 0 || (rights & X_OK) == 0);
    return result;
}

// An interpreter may free what it had mapped before the snapshot. The next run needs that again.
bool is_of_the_snapshot(Address begin) {
    return snapshot->is_interpreter && snapshot->pages.holds(begin);
}

Mappings::Mapping& mapping_at(Address begin, std::size_t size) {
    Mappings::Mapping* mapping = snapshot->mappings.find(begin, size);
    if (mapping == nullptr) unsupported();
    return *mapping;
}

long map(std::size_t size, int protection, int flags, int number, long offset) {
    require((flags & ~(MAP_PRIVATE | MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE | MAP_NORESERVE)) == 0);
    if (snapshot->mappings.is_full()) end_run(Setback::near_limit);
    if ((flags & MAP_ANONYMOUS) != 0) return snapshot->mappings.map(size, protection, flags);

    const bool writes_back = (flags & MAP_SHARED) != 0 && (protection & PROT_WRITE) != 0;
    require(offset == 0 && !writes_back);
    const Files::File& file = snapshot->files.readable(number);
    const long begin = snapshot->mappings.map(size, PROT_NONE, flags | MAP_ANONYMOUS);
    if (begin < 0) return begin;
    // Pages past the input's end stay out of bounds.
    const std::size_t filled = std::min(page_above(size), file.size);
    require(kernel(SYS_mprotect, begin, filled, PROT_READ | PROT_WRITE) == 0);
    std::memcpy(pointer<char>(begin), file.bytes, filled);
    require(kernel(SYS_mprotect, begin, filled, protection) == 0);
    return begin;
}

// A process's own clock starts anew with each run, at a varying point within what a start-up takes.
long tell_time(clockid_t clock, timespec& time) {
    constexpr std::int64_t billion = 1'000'000'000;
    constexpr std::int64_t start_up = 500'000;
    require(clock >= 0);
    time = {};  // the kernel cannot write to a page that is not open
    if (clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)
        return kernel(SYS_clock_gettime, clock, &time);
    const std::int64_t start = snapshot->run.start;
    // Both are at least the run's CPU time, and neither has cost the run a system call.
    const std::int64_t computed =
        std::min(monotonic_nanoseconds() - start, cpu_nanoseconds() - snapshot->cpu_before_batch);
    const std::int64_t used = start_up + start % start_up + computed;
    time = {used / billion, used % billion};
    return 0;
}

// As in tell_time.
void* opened(long address, std::size_t size) {
    return std::memset(pointer<char>(address), 0, size);
}

}  // namespace

long imitate_system_call(long number, const long* arguments) {
    const long first = arguments[0];
    const long second = arguments[1];
    const long third = arguments[2];
    const auto file = static_cast<int>(first);
    Files& files = snapshot->files;
    switch (number) {
        case SYS_read: return files.read(file, pointer<char>(second), third);
        case SYS_write: return files.write(file, pointer<char>(second), third);
        case SYS_writev: return write_parts(file, {pointer<iovec>(second), static_cast<unsigned>(third)});
        case SYS_lseek: return files.seek(file, second, static_cast<int>(third));
        case SYS_fstat: return files.describe(file, *pointer<struct stat>(second));
        case SYS_newfstatat:
            return describe_at(file, pointer<char>(second), *pointer<struct stat>(third), arguments[3]);
        case SYS_ioctl: return files.control(file, second, pointer<int>(third));
        case SYS_close: return files.close(file);
        case SYS_openat:
            require(file == AT_FDCWD);
            return files.open(pointer<char>(second), static_cast<int>(third));
        case SYS_access: return check_access(pointer<char>(first), static_cast<int>(second));

        case SYS_brk: return as_word(snapshot->pages.move_break(first));
        case SYS_mmap:
            require(first == 0);
            return map(second, static_cast<int>(third), static_cast<int>(arguments[3]),
                       static_cast<int>(arguments[4]), arguments[5]);
        case SYS_munmap:
            if (!is_of_the_snapshot(first)) snapshot->mappings.unmap(mapping_at(first, second));
            return 0;
        case SYS_madvise: require(static_cast<int>(third) == MADV_HUGEPAGE); return 0;  // numpy asks
        case SYS_mremap:
            if (is_of_the_snapshot(first)) return -ENOMEM;  // realloc then copies
            require((arguments[3] & ~MREMAP_MAYMOVE) == 0);
            return snapshot->mappings.remap(mapping_at(first, second), third, static_cast<int>(arguments[3]));

        case SYS_clock_gettime: return tell_time(static_cast<clockid_t>(first), *pointer<timespec>(second));
        case SYS_getrandom: return kernel(number, opened(first, second), second, third);
        case SYS_sysinfo: return kernel(number, opened(first, sizeof(struct sysinfo)));  // qsort asks
        case SYS_futex: require(static_cast<int>(second) == FUTEX_WAKE_PRIVATE); return 0;

        case SYS_exit:
        case SYS_exit_group: snapshot->run.status = static_cast<unsigned char>(first); end_run(Setback::none);
        default: unsupported();
    }
}

}  // namespace gauntlet::fast
