// The memory that a run gets from mmap, as every large vector does.
//
// They are real mappings, so an access beyond one or after its end faults as in a fresh process. But page
// faults cost far more than clearing: a mapping that is given up is shut and kept for a request of its size.
#pragma once

#include "runner/linux/fast/runtime/kernel.h"

namespace gauntlet::fast {

class Mappings {
public:
    struct Mapping {
        Address begin;
        std::size_t size;
        int uses_left;
    };

    bool is_full() const { return live_count_ == max_live; }
    Mapping* find(Address begin, std::size_t size);

    // As the system calls, for anonymous memory.
    long map(std::size_t size, int protection, int flags);
    long remap(Mapping& mapping, std::size_t size, int flags);
    void unmap(Mapping& mapping);

    void unmap_all();

private:
    static constexpr std::size_t max_live = 256;
    static constexpr std::size_t max_spare = 32;
    static constexpr std::size_t max_spare_bytes = std::size_t{64} << 20U;
    // Each use clears all the pages that any earlier one has touched.
    static constexpr int max_uses = 64;

    Mapping take_spare(std::size_t index);
    void clear(const Mapping& mapping);

    Mapping live_[max_live];
    std::size_t live_count_;
    Mapping spare_[max_spare];  // the oldest first
    std::size_t spare_count_;
    std::size_t spare_bytes_;
    unsigned char resident_[max_spare_bytes / page_bytes];
};

}  // namespace gauntlet::fast
