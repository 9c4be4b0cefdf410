// The program's variables, heap and stack, and putting them back as they were.
//
// All of it starts out read-only. The first write to a page faults; the page, still as it was at the
// snapshot, is copied and then opened for writing. After a run only the open pages are restored, so an array
// costs what is written of it, and a run that opens no new page makes no system call at all.
#pragma once

#include "runner/linux/fast/runtime/kernel.h"

namespace gauntlet::fast {

// Some programs seed themselves from an address on the stack or the heap. So a server may shift both by fewer
// whole pages than this, which is what the heap gives in one piece, and each run shifts them by part of a
// page.
constexpr std::size_t page_shifts = 30;

class Pages {
public:
    void add_region(Address begin, Address end) { add_region(begin, end, end - begin); }
    void add_heap(Address begin);  // it reaches to the break
    bool holds(Address address) const { return region_of(address) != nullptr; }

    // Takes the snapshot. From here on, a write to a variable needs the handler that calls open().
    void protect() { close_all(); }

    enum class Fault { mended, not_ours, no_room };
    Fault open(Address address);

    // As brk(2). The kernel's break only ever rises.
    Address move_break(Address wanted);

    void restore();

    // Every few thousand runs all pages are closed. One that is opened just before that costs next to
    // nothing.
    bool closes_soon() const { return doubtful_restores_ > (restores_per_opening - 8) * needed_; }

private:
    struct Region {
        Address begin;
        Address end;
        bool* is_open;  // by page

        bool& opened(Address page) const { return is_open[(page - begin) / page_bytes]; }
    };
    struct OpenPage {
        char* address;
        const char* copy;  // null if it held zeros
    };

    static constexpr std::size_t restores_per_opening = 512;
    static constexpr std::size_t max_regions = 256;
    static constexpr std::size_t max_pages = std::size_t{1} << 26U;
    static constexpr std::size_t max_open = std::size_t{1} << 18U;
    static constexpr std::size_t max_copies = std::size_t{1} << 13U;
    static constexpr std::size_t max_heap_bytes = std::size_t{1} << 32U;

    void add_region(Address begin, Address end, std::size_t capacity);
    bool remember(const Region& region, Address page);
    void close_all();
    const Region* region_of(Address address) const;

    Region regions_[max_regions];
    std::size_t region_count_;
    bool is_open_[max_pages];  // shared out among the regions
    std::size_t page_count_;
    Region* heap_;
    Address first_break_;
    Address break_;

    OpenPage open_[max_open];
    std::size_t open_count_;
    alignas(page_bytes) char copies_[max_copies][page_bytes];
    std::size_t copy_count_;

    std::size_t needed_;  // by the first run after all were closed
    std::size_t doubtful_restores_;
};

}  // namespace gauntlet::fast
