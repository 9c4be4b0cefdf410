// Listing and emptying folders without <filesystem>, which would double the warden's size.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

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
