#include "runner/build/build_cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <vector>

#include "base/error.h"

namespace gauntlet {
namespace {

Descriptor locked(const fs::path& path, int open_flags, int lock) {
    Descriptor descriptor(open(path.c_str(), open_flags | O_CLOEXEC, 0666));
    // A file system without locks only loses the guard against eviction.
    if (descriptor && flock(descriptor.get(), lock) != 0 && errno == EWOULDBLOCK) descriptor.reset();
    return descriptor;
}

std::uint64_t size_on_disk(const fs::path& folder) {
    constexpr std::uint64_t block = 4 * kibibyte;
    std::uint64_t bytes = block;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        struct stat status {};
        if (lstat(entry->path().c_str(), &status) == 0) bytes += status.st_size + block;
    }
    return bytes;
}

}  // namespace

BuildCache::BuildCache(fs::path folder, std::uint64_t capacity)
    : folder_(std::move(folder)), capacity_(capacity) {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) throw MachineError(fmt::format("cannot create {}: {}", folder_.string(), error.message()));
}

std::optional<CacheEntry> BuildCache::find(const std::string& key) const {
    Descriptor hold = locked(folder_ / key, O_RDONLY | O_DIRECTORY, LOCK_SH);
    if (!hold || !is_folder(folder_ / key)) return std::nullopt;  // evicted while we waited for the lock
    futimens(hold.get(), nullptr);
    return CacheEntry{folder_ / key, std::make_shared<Descriptor>(std::move(hold))};
}

CacheEntry BuildCache::store(const std::string& key, const fs::path& made) const {
    const TemporaryFolder draft(folder_);
    const Descriptor hold = locked(draft.path(), O_RDONLY | O_DIRECTORY, LOCK_SH);
    std::error_code error;
    fs::copy(made, draft.path(), fs::copy_options::recursive | fs::copy_options::skip_symlinks, error);
    // If the rename fails because another build of this key came first, that one is as good.
    if (!error) fs::rename(draft.path(), folder_ / key, error);
    std::optional<CacheEntry> entry = find(key);
    if (!entry) throw MachineError(fmt::format("cannot write to {}: {}", folder_.string(), error.message()));
    evict();
    return *entry;
}

Descriptor BuildCache::claim(const std::string& key) const {
    return locked(folder_ / (key + ".claim"), O_WRONLY | O_CREAT, LOCK_EX | LOCK_NB);
}

void BuildCache::evict() const {
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    std::error_code ignored;
    for (const fs::path& path : list_folder(folder_))
        entries.emplace_back(fs::last_write_time(path, ignored), path);
    std::ranges::sort(entries, std::greater());
    std::uint64_t kept = 0;
    for (const auto& [used, path] : entries) {
        kept += size_on_disk(path);
        if (kept <= capacity_) continue;
        const Descriptor unused = locked(path, O_RDONLY, LOCK_EX | LOCK_NB);
        if (!unused) continue;
        // Moved away first, so that nobody finds half an entry.
        const TemporaryFolder bin(folder_);
        fs::rename(path, bin.path() / "evicted", ignored);
    }
}

}  // namespace gauntlet
