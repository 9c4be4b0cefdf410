// Where a hardened program notes what it does. The memory is shared with gauntlet, and so outlasts a crash.
#pragma once

#include <cstdint>

namespace gauntlet::hardening {

// The descriptor of a fresh process's log. The runtime closes it before the program starts.
constexpr int log_number = 3;

// A block or a comparison in the program's code.
struct Site {
    enum class Kind : std::uint8_t { block, integers, reals };
    static constexpr std::uint64_t never_unequal = UINT64_MAX;
    static constexpr std::uint32_t max_calls = 1U << 17U;  // then it is silenced, for speed

    std::uint32_t offset;  // from the start of that code
    Kind kind;
    std::uint8_t was_equal;  // no bool, since a stray write may leave any byte
    std::uint32_t calls;
    std::uint64_t least_gap;  // but zero. A gap of reals is a double's bits.
    std::int64_t left;
    std::int64_t right;
};

struct TraceLog {
    static constexpr std::uint32_t max_sites = 8192;

    std::uint32_t count;
    // The calls that the last run has taken out of the code, which a snapshot does not put back by itself.
    std::uint32_t silenced_count;
    std::uint32_t silenced[max_sites];
    Site sites[max_sites];
};

}  // namespace gauntlet::hardening
