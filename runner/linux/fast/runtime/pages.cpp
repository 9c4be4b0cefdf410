#include "runner/linux/fast/runtime/pages.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "runner/linux/fast/runtime/start.h"

namespace gauntlet::fast {

extern const Elf64_Ehdr own_header asm("__ehdr_start");

namespace {

bool holds_zeros(const char* page) {
    return page[0] == 0 && std::memcmp(page, page + 1, page_bytes - 1) == 0;
}

}  // namespace

void Pages::add_region(Address begin, Address end, std::size_t capacity) {
    if (begin >= end) return;
    if (region_count_ == max_regions) quit();
    const std::size_t pages = std::max(capacity, end - begin) / page_bytes;
    regions_[region_count_++] = {begin, end, static_cast<bool*>(map_apart(pages))};
}

void Pages::add_variables_and_heap() {
    const auto image = reinterpret_cast<Address>(&own_header);
    const std::span segments(reinterpret_cast<const Elf64_Phdr*>(image + own_header.e_phoff),
                             own_header.e_phnum);
    const Address base = own_header.e_type == ET_DYN ? image : 0;
    Address constants_end = 0;
    auto thread_variables = reinterpret_cast<Address>(__builtin_thread_pointer());
    for (const Elf64_Phdr& segment : segments) {
        if (segment.p_type == PT_GNU_RELRO) constants_end = base + segment.p_vaddr + segment.p_memsz;
        if (segment.p_type == PT_TLS)
            thread_variables -= (segment.p_memsz + segment.p_align - 1) & -segment.p_align;
    }
    const Gap gap = guard_gap();
    for (const Elf64_Phdr& segment : segments) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
        if ((segment.p_flags & PF_X) != 0) quit();
        const Address begin = page_below(std::max(base + segment.p_vaddr, constants_end));
        const Address end = page_above(base + segment.p_vaddr + segment.p_memsz);
        add_region(begin, std::min(end, gap.begin));
        add_region(std::max(begin, gap.end), end);
    }
    // A static libc puts the first thread's variables at the start of the heap.
    break_ = first_break_ = kernel(SYS_brk, 0);
    if (first_break_ - thread_variables > max_heap_bytes / 2) quit();
    heap_ = &regions_[region_count_];
    add_region(page_below(thread_variables), page_above(first_break_), max_heap_bytes);
}

void Pages::protect(Address stack_begin, Address stack_end) {
    add_region(stack_begin, stack_end);
    add_variables_and_heap();
    close_all();
}

void Pages::close_all() {
    for (const OpenPage& page : std::span(open_, open_count_)) {
        const auto address = reinterpret_cast<Address>(page.address);
        region_of(address)->opened(address) = false;
    }
    for (const Region& region : std::span(regions_, region_count_))
        must(kernel(SYS_mprotect, region.begin, region.end - region.begin, PROT_READ));
    open_count_ = copy_count_ = needed_ = doubtful_restores_ = 0;
}

const Pages::Region* Pages::region_of(Address address) const {
    for (const Region& region : std::span(regions_, region_count_)) {
        if (address >= region.begin && address < region.end) return &region;
    }
    return nullptr;
}

bool Pages::remember(const Region& region, Address page) {
    if (open_count_ == max_open || copy_count_ == max_copies) return false;
    char* bytes = reinterpret_cast<char*>(page);
    const void* copy = holds_zeros(bytes) ? nullptr : std::memcpy(copies_[copy_count_++], bytes, page_bytes);
    open_[open_count_++] = {bytes, static_cast<const char*>(copy)};
    region.opened(page) = true;
    return true;
}

Pages::Fault Pages::open(Address address) {
    const Address page = page_below(address);
    const Region* region = region_of(page);
    if (region == nullptr || region->opened(page)) return Fault::not_ours;
    const Address end = region == heap_ ? page_above(break_) : region->end;
    if (page >= end) return Fault::not_ours;

    // How many pages in a row, going from this one by `step`, are in that state.
    const auto streak = [&](std::ptrdiff_t step, bool state, std::size_t limit) {
        std::size_t count = 0;
        for (Address at = page + step;
             count < limit && at >= region->begin && at < end && region->opened(at) == state; at += step)
            ++count;
        return count;
    };
    // A sweep over an array, or a deep recursion, is likely to go on: open pages ahead of it.
    constexpr std::ptrdiff_t up = page_bytes;
    constexpr std::size_t longest_sweep = 1024;
    constexpr std::size_t share_ahead = 4;
    const Address first =
        page - streak(-up, false, streak(up, true, longest_sweep) / share_ahead) * page_bytes;
    const Address last =
        page + streak(up, false, streak(-up, true, longest_sweep) / share_ahead) * page_bytes;
    if (kernel(SYS_mprotect, first, last + page_bytes - first, PROT_READ | PROT_WRITE) != 0)
        return Fault::no_room;
    // Saves two faults a page, for the look at it and for the write; kernels before 5.14 refuse.
    constexpr int populate_for_writing = 23;
    kernel(SYS_madvise, first, last + page_bytes - first, populate_for_writing);
    for (Address at = first; at <= last; at += page_bytes) {
        if (!remember(*region, at)) return Fault::no_room;
    }
    return Fault::mended;
}

Address Pages::move_break(Address wanted) {
    if (wanted < heap_->begin || wanted - heap_->begin > max_heap_bytes) return break_;
    if (const Address end = page_above(wanted); end > heap_->end) {
        if (static_cast<Address>(kernel(SYS_brk, end)) != end) return break_;
        must(kernel(SYS_mprotect, heap_->end, end - heap_->end, PROT_READ));
        heap_->end = end;
    }
    // What is given back must come again as zeros.
    for (Address page = page_above(wanted); page < break_; page += page_bytes) {
        if (page < first_break_ || heap_->opened(page))
            std::memset(reinterpret_cast<void*>(page), 0, page_bytes);
    }
    return break_ = wanted;
}

void Pages::restore() {
    for (const OpenPage& page : std::span(open_, open_count_)) {
        if (page.copy != nullptr) {
            std::memcpy(page.address, page.copy, page_bytes);
        } else {
            std::memset(page.address, 0, page_bytes);
        }
    }
    break_ = first_break_;

    // Runs that write to scattered places leave ever more pages open. Start afresh once restoring those that
    // may not be needed has cost several times what it takes to open the needed ones again.
    if (needed_ == 0) needed_ = open_count_;
    doubtful_restores_ += open_count_ - needed_ + needed_ / 8;
    if (doubtful_restores_ > restores_per_opening * needed_) close_all();
}

}  // namespace gauntlet::fast
