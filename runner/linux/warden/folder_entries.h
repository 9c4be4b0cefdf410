// Listing, measuring and emptying folders without <filesystem>, which would double the warden's size.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "base/descriptor.h"

namespace gauntlet::warden {

inline std::vector<std::string> entry_names(int parent, const char* name) {
    std::vector<std::string> names;
    DIR* folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder == nullptr) return names;
    while (const dirent* entry = readdir(folder)) {
        if (std::strcmp(entry->d_name, ".") != 0 && std::strcmp(entry->d_name, "..") != 0)
            names.emplace_back(entry->d_name);
    }
    closedir(folder);
    return names;
}

// What an entry is charged: no name is free, and a file may hold more blocks than its size shows.
inline std::uint64_t bytes_on_disk(const struct stat& status) {
    constexpr std::uint64_t for_a_name = 512;
    return for_a_name +
           (S_ISDIR(status.st_mode) ? 0 : std::max<std::uint64_t>(status.st_size, status.st_blocks * 512));
}

// Of all that is in and below a folder. One too deep to walk counts as more than any limit.
inline std::uint64_t folder_bytes(int folder, int depth = 0) {
    constexpr int deepest = 500;
    if (depth > deepest) return std::uint64_t{1} << 44U;
    std::uint64_t bytes = 0;
    for (const std::string& name : entry_names(folder, ".")) {
        struct stat status {};
        if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        bytes += bytes_on_disk(status);
        if (!S_ISDIR(status.st_mode)) continue;
        if ((status.st_mode & S_IRWXU) != S_IRWXU) fchmodat(folder, name.c_str(), S_IRWXU, 0);
        const Descriptor inner(openat(folder, name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
        bytes += folder_bytes(inner.get(), depth + 1);
    }
    return bytes;
}

// Copes with any depth and any permissions: what a subfolder holds is moved up, never walked into.
inline bool empty_folder(int folder) {
    std::size_t moved = 0;
    for (bool progress = true; progress;) {
        const std::vector<std::string> names = entry_names(folder, ".");
        if (names.empty()) return true;
        progress = false;
        for (const std::string& name : names) {
            if (unlinkat(folder, name.c_str(), 0) == 0 || unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0) {
                progress = true;
                continue;
            }
            fchmodat(folder, name.c_str(), S_IRWXU, 0);
            for (const std::string& inner : entry_names(folder, name.c_str())) {
                const std::string path = name + "/" + inner;
                if (unlinkat(folder, path.c_str(), 0) == 0) {
                    progress = true;
                    continue;
                }
                fchmodat(folder, path.c_str(), S_IRWXU, 0);
                const std::string lifted = ".lifted-" + std::to_string(moved++);
                progress |= renameat(folder, path.c_str(), folder, lifted.c_str()) == 0;
            }
        }
    }
    return false;
}

}  // namespace gauntlet::warden
