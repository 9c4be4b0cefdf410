#include "problem/formats/package_cache.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/places.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t capacity = 4096 * mebibyte;

void add_files(const fs::path& folder, const std::string& prefix, const std::vector<std::string>& except,
               FileTree& files) {
    constexpr int deepest = 8;  // links can make a folder its own descendant
    for (const fs::path& path : list_folder(folder)) {
        const std::string name = path.filename();
        if (name.starts_with('.') || name == "__pycache__" || std::ranges::count(except, name) > 0) continue;
        if (is_folder(path)) {
            if (std::ranges::count(prefix, '/') < deepest) add_files(path, prefix + name + "/", {}, files);
        } else {
            files[prefix + name] = read_file(path);
        }
    }
}

}  // namespace

FileTree read_tree(const fs::path& folder, const std::vector<std::string>& except) {
    FileTree files;
    if (is_folder(folder)) add_files(folder, "", except, files);
    return files;
}

std::string hash_of(const FileTree& files) {
    std::vector<std::string_view> parts;
    for (const auto& [name, bytes] : files) parts.insert(parts.end(), {name, bytes});
    return hash_hex(parts);
}

fs::path PackageCache::folder(const std::string& key) {
    const BuildCache cache(cache_folder() / "packages", capacity);
    std::optional<CacheEntry> entry = cache.find(key);
    held_.push_back(entry ? std::move(*entry) : cache.store(key, TemporaryFolder().path()));
    return held_.back().folder;
}

fs::path PackageCache::put(const FileTree& files) {
    fs::path target = folder(hash_of(files)) / "files";
    if (is_folder(target)) return target;
    const TemporaryFolder draft(target.parent_path());
    for (const auto& [name, bytes] : files) write_file(draft.path() / name, bytes);
    publish(draft.path(), target);
    return target;
}

void publish(const fs::path& draft, const fs::path& target) {
    std::error_code error;
    fs::rename(draft, target, error);
    if (!is_folder(target))
        throw MachineError(fmt::format("cannot write {}: {}", target.string(), error.message()));
}

}  // namespace gauntlet
