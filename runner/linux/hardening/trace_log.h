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

    std::uint32_t offset;  // from the start of that code
    Kind kind;
    std::uint8_t was_equal;  // no bool, since a stray write may leave any byte
    // How often a block has run, or a comparison's least gap but zero. A gap of reals is a double's bits.
    std::uint64_t measure;
    std::int64_t left;
    std::int64_t right;
};

struct TraceLog {
    static constexpr std::uint32_t max_sites = 8192;

    std::uint32_t count;
    Site sites[max_sites];
};

}  // namespace gauntlet::hardening
