#include "runner/linux/fast/runtime/pages.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace gauntlet::fast {
namespace {

bool holds_zeros(const char* page) {
    return page[0] == 0 && std::memcmp(page, page + 1, page_bytes - 1) == 0;
}

}  // namespace

void Pages::add_region(Address begin, Address end, std::size_t capacity) {
    if (begin >= end) return;
    if (region_count_ == max_regions || capacity / page_bytes > max_pages - page_count_) quit();
    regions_[region_count_++] = {begin, end, is_open_ + page_count_};
    page_count_ += capacity / page_bytes;
}

void Pages::add_heap(Address begin) {
    break_ = first_break_ = kernel(SYS_brk, 0);
    if (first_break_ - begin > max_heap_bytes / 2) quit();
    heap_ = &regions_[region_count_];
    add_region(begin, page_above(first_break_), max_heap_bytes);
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
