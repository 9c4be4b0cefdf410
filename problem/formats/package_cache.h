// The part of the cache that holds what gauntlet makes for packages, which it never writes into.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/build/build_cache.h"

namespace gauntlet {

// Paths from some folder, and the bytes of the files there.
using FileTree = std::map<std::string, std::string>;

// The files in and below a folder, less hidden ones and the entries of the folder named in `except`.
FileTree read_tree(const fs::path& folder, const std::vector<std::string>& except = {});
std::string hash_of(const FileTree& files);

// No folder that it has handed out is evicted while it, or a copy of it, lives.
class PackageCache {
public:
    // Empty when `key` is new. Others may use it at the same time, so files must appear in it whole.
    fs::path folder(const std::string& key);

    // A folder with these files.
    fs::path put(const FileTree& files);

private:
    std::vector<CacheEntry> held_;
};

// Gives a finished folder its name. If someone else was first, theirs is as good.
void publish(const fs::path& draft, const fs::path& target);

}  // namespace gauntlet
