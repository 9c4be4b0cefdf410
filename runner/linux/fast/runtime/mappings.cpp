#include "runner/linux/fast/runtime/mappings.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace gauntlet::fast {

Mappings::Mapping* Mappings::find(Address begin, std::size_t size) {
    for (Mapping& mapping : std::span(live_, live_count_)) {
        if (mapping.begin == begin && mapping.size == page_above(size)) return &mapping;
    }
    return nullptr;
}

Mappings::Mapping Mappings::take_spare(std::size_t index) {
    const Mapping taken = spare_[index];
    std::copy(spare_ + index + 1, spare_ + spare_count_, spare_ + index);
    --spare_count_;
    spare_bytes_ -= taken.size;
    return taken;
}

void Mappings::clear(const Mapping& mapping) {
    must(kernel(SYS_mincore, mapping.begin, mapping.size, resident_));
    const std::size_t pages = mapping.size / page_bytes;
    for (std::size_t from = 0, to = 0; from < pages; from = to) {
        while (to < pages && (resident_[to] & 1U) == (resident_[from] & 1U)) ++to;
        void* begin = reinterpret_cast<void*>(mapping.begin + from * page_bytes);
        if ((resident_[from] & 1U) != 0) {
            std::memset(begin, 0, (to - from) * page_bytes);
        } else {
            must(kernel(SYS_madvise, begin, (to - from) * page_bytes, MADV_DONTNEED));  // it may be in swap
        }
    }
}

long Mappings::map(std::size_t size, int protection, int flags) {
    const bool is_ordinary = protection == (PROT_READ | PROT_WRITE) && flags == (MAP_PRIVATE | MAP_ANONYMOUS);
    for (std::size_t at = 0; is_ordinary && at < spare_count_; ++at) {
        if (spare_[at].size != page_above(size)) continue;
        const Mapping& mapping = live_[live_count_++] = take_spare(at);
        must(kernel(SYS_mprotect, mapping.begin, mapping.size, protection));
        clear(mapping);
        return as_word(mapping.begin);
    }
    const long begin = kernel(SYS_mmap, 0, size, protection, flags, -1, 0);
    if (begin >= 0)
        live_[live_count_++] = {static_cast<Address>(begin), page_above(size), is_ordinary ? max_uses : 1};
    return begin;
}

long Mappings::remap(Mapping& mapping, std::size_t size, int flags) {
    const long begin = kernel(SYS_mremap, mapping.begin, mapping.size, size, flags);
    if (begin >= 0) mapping = {static_cast<Address>(begin), page_above(size), 1};
    return begin;
}

void Mappings::unmap(Mapping& mapping) {
    Mapping given_up = mapping;
    mapping = live_[--live_count_];
    if (--given_up.uses_left == 0 || given_up.size > max_spare_bytes) {
        must(kernel(SYS_munmap, given_up.begin, given_up.size));
        return;
    }
    while (spare_count_ == max_spare || spare_bytes_ + given_up.size > max_spare_bytes) {
        const Mapping oldest = take_spare(0);
        must(kernel(SYS_munmap, oldest.begin, oldest.size));
    }
    must(kernel(SYS_mprotect, given_up.begin, given_up.size, PROT_NONE));
    spare_[spare_count_++] = given_up;
    spare_bytes_ += given_up.size;
}

void Mappings::unmap_all() {
    while (live_count_ > 0) unmap(live_[0]);
}

}  // namespace gauntlet::fast
