#include "runner/linux/streams.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/units.h"

namespace gauntlet {
namespace {

constexpr std::size_t head_bytes = 8 * kibibyte;
constexpr std::size_t tail_bytes = 128 * kibibyte;  // room for a sanitizer's whole report

}  // namespace

Descriptor memory_file() {
    Descriptor file(memfd_create("gauntlet", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!file) throw_errno("create a file in memory");
    return file;
}

Descriptor sealed_file(std::string_view bytes) {
    Descriptor file = memory_file();
    if (!write_all(file.get(), bytes)) throw_errno("hold an input in memory");
    // Before Linux 6.7 a shared mapping of a sealed file needs a descriptor that is read-only.
    fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_FUTURE_WRITE);
    return reopened_for_reading(file);
}

Descriptor reopened_for_reading(const Descriptor& file) {
    Descriptor reopened(open(fmt::format("/proc/self/fd/{}", file.get()).c_str(), O_RDONLY | O_CLOEXEC));
    if (!reopened) throw_errno("open an input through /proc");
    return reopened;
}

Descriptor InputFiles::holding(std::string_view bytes) {
    if (bytes.size() < 64 * kibibyte) return sealed_file(bytes);
    if (std::string hash = hash_hex({bytes}); hash != hash_) {
        last_ = sealed_file(bytes);
        hash_ = std::move(hash);
    }
    return reopened_for_reading(last_);
}

SharedMemory::SharedMemory(std::size_t size) : size_(size) {
    if (ftruncate(file_.get(), static_cast<off_t>(size)) != 0 ||
        fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0)
        throw_errno("make room in shared memory");
    address_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
    if (address_ == MAP_FAILED) throw_errno("map shared memory");
}

SharedMemory::~SharedMemory() {
    munmap(address_, size_);
}

std::string file_contents(int file, std::size_t limit) {
    struct stat status {};
    if (fstat(file, &status) != 0) throw_errno("read a program's output");
    std::string bytes(std::min<std::size_t>(status.st_size, limit), '\0');
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = pread(file, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
        if (count <= 0) throw_errno("read a program's output");
        done += count;
    }
    return bytes;
}

Pipe::Pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("create a pipe");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
}

void make_non_blocking(const Descriptor& descriptor) {
    if (fcntl(descriptor.get(), F_SETFL, O_NONBLOCK) != 0) throw_errno("set up a pipe");
}

void HeadAndTail::add(std::string_view bytes) {
    const std::size_t for_head = std::min(bytes.size(), head_bytes - head_.size());
    head_.append(bytes.substr(0, for_head));
    tail_.append(bytes.substr(for_head));
    if (tail_.size() <= 2 * tail_bytes) return;
    for (const std::string& alarm : alarms_) {
        const std::size_t at = passage_.empty() ? tail_.find(alarm) : std::string::npos;
        if (at >= tail_.size() - tail_bytes) continue;
        constexpr std::size_t longest_lead = 200;
        const std::size_t start = std::max(tail_.rfind('\n', at) + 1, at - std::min(at, longest_lead));
        passage_ = tail_.substr(start, head_bytes) + "\n…\n";
    }
    dropped_ += tail_.size() - tail_bytes;
    tail_.erase(0, tail_.size() - tail_bytes);
}

std::string HeadAndTail::text() const {
    if (dropped_ == 0) return head_ + tail_;
    return fmt::format("{}\n… {} left out …\n{}{}", head_, format_bytes(dropped_), passage_, tail_);
}

std::string take_available(Descriptor& pipe) {
    char block[1 << 16];
    const ssize_t count = pipe ? read(pipe.get(), block, sizeof block) : -1;
    if (count == 0) pipe.reset();
    return count > 0 ? std::string(block, count) : std::string();
}

}  // namespace gauntlet
