// Built programs, by a hash of all that went into them. Several gauntlets may share it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/descriptor.h"
#include "base/files.h"
#include "base/units.h"

namespace gauntlet {

struct CacheEntry {
    fs::path folder;
    std::shared_ptr<Descriptor> hold;  // while it lives, the entry is not evicted
};

class BuildCache {
public:
    explicit BuildCache(fs::path folder, std::uint64_t capacity = 2048 * mebibyte);

    const fs::path& folder() const { return folder_; }
    std::optional<CacheEntry> find(const std::string& key) const;

    // Copies the folder `made` in as a whole, then evicts what was used longest ago, down to the capacity.
    CacheEntry store(const std::string& key, const fs::path& made) const;

    // A lock on the right to build `key`, or none if someone else is at it.
    Descriptor claim(const std::string& key) const;

private:
    void evict() const;

    fs::path folder_;
    std::uint64_t capacity_;
};

}  // namespace gauntlet
