// The system calls that a program may make under a snapshot, answered as the kernel answers a fresh process:
// its input and output are regular files, its standard error is a pipe, and its folder is empty.
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/uio.h>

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

void require(bool condition) {
    if (!condition) unsupported();
}

template <class Target>
Target* pointer(long word) {
    return reinterpret_cast<Target*>(word);
}

int stream(long word) {
    const auto number = static_cast<int>(word);
    require(number >= 0 && number <= 2 && !snapshot->run.closed[number]);
    return number;
}

long read_input(int file, char* into, std::size_t size) {
    Run& run = snapshot->run;
    require(file == 0);
    if (run.position >= run.input_size) return 0;
    size = std::min(size, run.input_size - run.position);
    std::memcpy(into, run.input + run.position, size);
    run.position += size;
    return as_word(size);
}

long write_output(int file, const char* from, std::size_t size) {
    Run& run = snapshot->run;
    require(file != 0);
    if (file == 2) {
        const std::size_t kept = std::min(size, max_error_bytes - run.errors_size);
        std::memcpy(run.errors + run.errors_size, from, kept);
        run.errors_size += kept;
        return as_word(size);
    }
    if (size > run.output_room - run.output_size) end_run(Setback::near_limit);
    std::memcpy(run.output + run.output_size, from, size);
    run.output_size += size;
    return as_word(size);
}

long write_parts(int file, std::span<const iovec> parts) {
    long total = 0;
    for (const iovec& part : parts)
        total += write_output(file, static_cast<const char*>(part.iov_base), part.iov_len);
    return total;
}

long seek(int file, long offset, int from) {
    Run& run = snapshot->run;
    if (file == 2) return -ESPIPE;
    if (file == 1) {
        require(offset == 0 && (from == SEEK_CUR || from == SEEK_END));
        return as_word(run.output_size);
    }
    require(from == SEEK_SET || from == SEEK_CUR || from == SEEK_END);
    if (from != SEEK_SET) offset += as_word(from == SEEK_CUR ? run.position : run.input_size);
    if (offset < 0) return -EINVAL;
    run.position = offset;
    return offset;
}

long describe(int file, struct stat& status) {
    const std::size_t sizes[] = {snapshot->run.input_size, snapshot->run.output_size, 0};
    status = {};
    status.st_ino = file + 1;
    status.st_mode = file == 2 ? S_IFIFO | 0600 : S_IFREG | 0777;
    status.st_size = as_word(sizes[file]);
    status.st_blksize = page_bytes;
    status.st_blocks = as_word(page_above(sizes[file]) / 512);
    return 0;
}

long control(int file, unsigned request, int* answer) {
    if (request == TCGETS || request == TIOCGWINSZ) return -ENOTTY;
    require(file == 0 && request == FIONREAD);
    *answer = static_cast<int>(snapshot->run.input_size - snapshot->run.position);
    return 0;
}

// For `if (fopen("input.txt", "r"))`.
long look_for_file(const char* name) {
    constexpr std::size_t longest_name = 255;
    require(name[0] != '.' && std::strchr(name, '/') == nullptr && std::strlen(name) <= longest_name);
    return -ENOENT;
}

Mappings::Mapping& mapping_at(Address begin, std::size_t size) {
    Mappings::Mapping* mapping = snapshot->mappings.find(begin, size);
    if (mapping == nullptr) unsupported();
    return *mapping;
}

long map(std::size_t size, int protection, int flags, long file, long offset) {
    require((flags & ~(MAP_PRIVATE | MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE | MAP_NORESERVE)) == 0);
    if (snapshot->mappings.is_full()) end_run(Setback::near_limit);
    if ((flags & MAP_ANONYMOUS) != 0) return snapshot->mappings.map(size, protection, flags);

    const bool writes_back = (flags & MAP_SHARED) != 0 && (protection & PROT_WRITE) != 0;
    require(stream(file) == 0 && offset == 0 && !writes_back);
    const long begin = snapshot->mappings.map(size, PROT_NONE, flags | MAP_ANONYMOUS);
    if (begin < 0) return begin;
    // Pages past the input's end stay out of bounds.
    const std::size_t filled = std::min(page_above(size), snapshot->run.input_size);
    require(kernel(SYS_mprotect, begin, filled, PROT_READ | PROT_WRITE) == 0);
    std::memcpy(pointer<char>(begin), snapshot->run.input, filled);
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
    switch (number) {
        case SYS_read: return read_input(stream(first), pointer<char>(second), third);
        case SYS_write: return write_output(stream(first), pointer<char>(second), third);
        case SYS_writev:
            return write_parts(stream(first), {pointer<iovec>(second), static_cast<unsigned>(third)});
        case SYS_lseek: return seek(stream(first), second, static_cast<int>(third));
        case SYS_fstat: return describe(stream(first), *pointer<struct stat>(second));
        case SYS_newfstatat:
            require(*pointer<char>(second) == '\0' && (arguments[3] & AT_EMPTY_PATH) != 0);
            return describe(stream(first), *pointer<struct stat>(third));
        case SYS_ioctl: return control(stream(first), second, pointer<int>(third));
        case SYS_close: snapshot->run.closed[stream(first)] = true; return 0;
        case SYS_openat:
            require(static_cast<int>(first) == AT_FDCWD && (third & (O_ACCMODE | O_CREAT)) == O_RDONLY);
            return look_for_file(pointer<char>(second));
        case SYS_access: return look_for_file(pointer<char>(first));

        case SYS_brk: return as_word(snapshot->pages.move_break(first));
        case SYS_mmap:
            require(first == 0);
            return map(second, static_cast<int>(third), static_cast<int>(arguments[3]), arguments[4],
                       arguments[5]);
        case SYS_munmap: snapshot->mappings.unmap(mapping_at(first, second)); return 0;
        case SYS_mremap:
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
