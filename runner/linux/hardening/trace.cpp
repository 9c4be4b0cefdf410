// The functions that -fsanitize-coverage calls. Threads may race in here, which only blurs the trace.
#include <fcntl.h>

#include <algorithm>
#include <bit>

#include "runner/linux/fast/runtime/kernel.h"
#include "runner/linux/hardening/code.h"
#include "runner/linux/hardening/trace_log.h"

namespace gauntlet::hardening {

// A server sets it beforehand.
TraceLog* trace_log asm("gauntlet_trace_log") = nullptr;

namespace {

using fast::Address;
using fast::kernel;

constexpr Address max_traced_bytes = Address{1} << 20U;
constexpr Address bytes_per_slot = 4;  // less than a call takes

Address traced_bytes = 0;
std::uint16_t slots[max_traced_bytes / bytes_per_slot];  // a site's place in the log, from 1

// A call is five bytes. With another first byte it is a comparison, whose flags no code looks at there.
constexpr std::uint32_t call_bytes = 5;
constexpr unsigned char call_opcode = 0xe8;
constexpr unsigned char harmless_opcode = 0x3d;

unsigned char* call_before(std::uint32_t offset) {
    return reinterpret_cast<unsigned char*>(reinterpret_cast<Address>(own_code_begin) + offset - call_bytes);
}

// A call in a hot loop costs several times the loop, however soon it returns. So it is taken out.
[[gnu::noinline]] void silence(std::uint32_t offset, Address callback) {
    unsigned char* call = call_before(offset);
    std::int32_t distance = 0;
    __builtin_memcpy(&distance, call + 1, sizeof distance);
    const auto address = reinterpret_cast<Address>(call);
    const std::uint32_t count = trace_log->silenced_count;
    // After a jump to the callback, the return address is that of one of the program's own calls.
    if (*call != call_opcode || address + call_bytes + distance != callback || count >= TraceLog::max_sites)
        return;
    if (kernel(SYS_mprotect, fast::page_below(address), 1, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) return;
    *call = harmless_opcode;
    trace_log->silenced[count] = offset;
    trace_log->silenced_count = count + 1;
}

void start_tracing() {
    // Only gauntlet's file is sealed. A program that starts itself again may have one of its own there.
    if (trace_log == nullptr && kernel(SYS_fcntl, log_number, F_GET_SEALS) == (F_SEAL_SHRINK | F_SEAL_GROW)) {
        trace_log = reinterpret_cast<TraceLog*>(fast::must(
            kernel(SYS_mmap, nullptr, sizeof(TraceLog), PROT_READ | PROT_WRITE, MAP_SHARED, log_number, 0)));
        kernel(SYS_close, log_number);
    }
    if (trace_log == nullptr) return;
    traced_bytes = std::min<Address>(code_end - own_code_begin, max_traced_bytes);
    while (trace_log->silenced_count > 0)
        *call_before(trace_log->silenced[--trace_log->silenced_count]) = call_opcode;
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const hook)() = start_tracing;

template <class Callback>
[[gnu::always_inline]] inline Site* site_at(const void* caller, Callback* callback, Site::Kind kind) {
    const Address offset = reinterpret_cast<Address>(caller) - reinterpret_cast<Address>(own_code_begin);
    if (offset >= traced_bytes) return nullptr;
    std::uint16_t& slot = slots[offset / bytes_per_slot];
    if (slot == 0) [[unlikely]] {
        const std::uint32_t count = trace_log->count;
        if (count >= TraceLog::max_sites) return nullptr;
        trace_log->sites[count] = {static_cast<std::uint32_t>(offset), kind, 0, 0, Site::never_unequal};
        slot = trace_log->count = count + 1;
    }
    Site& site = trace_log->sites[slot - 1];
    if (site.calls >= Site::max_calls) return nullptr;
    if (++site.calls == Site::max_calls) [[unlikely]]
        silence(offset, reinterpret_cast<Address>(callback));
    return &site;
}

// Where the kernel puts a program, its heap and its stack, anew for each process.
bool is_address(std::int64_t value) {
    return value >= 0x5500'0000'0000 && value < 0x8000'0000'0000;
}

[[gnu::always_inline]] inline void note(Site& site, std::uint64_t gap, std::int64_t left,
                                        std::int64_t right) {
    if (gap >= site.least_gap || (gap == 0 && site.was_equal != 0)) [[likely]]
        return;
    if (is_address(left) && is_address(right)) return;
    if (gap == 0) site.was_equal = 1;
    if (gap == 0 && site.least_gap != Site::never_unequal) return;
    if (gap != 0) site.least_gap = gap;
    site.left = left;
    site.right = right;
}

[[gnu::always_inline]] inline void note_integers(Site& site, std::int64_t left, std::int64_t right) {
    const std::uint64_t difference = static_cast<std::uint64_t>(left) - static_cast<std::uint64_t>(right);
    note(site, left < right ? -difference : difference, left, right);
}

template <class Unsigned>
std::make_signed_t<Unsigned> as_signed(Unsigned value) {
    return static_cast<std::make_signed_t<Unsigned>>(value);
}

std::int64_t rounded(double value) {
    constexpr double largest = 9e18;
    return static_cast<std::int64_t>(std::clamp(value + __builtin_copysign(0.5, value), -largest, largest));
}

void note_reals(Site* site, double left, double right) {
    if (site == nullptr || __builtin_isunordered(left, right)) return;
    const double gap = left == right ? 0 : __builtin_fabs(left - right);
    note(*site, std::bit_cast<std::uint64_t>(gap), rounded(left), rounded(right));
}

}  // namespace

void on_block() asm("__sanitizer_cov_trace_pc");
void on_block() {
    site_at(__builtin_return_address(0), on_block, Site::Kind::block);
}

#define GAUNTLET_ON_INTEGERS(name, Integer)                                                     \
    void on_##name(Integer, Integer) asm("__sanitizer_cov_trace_" #name);                       \
    void on_##name(Integer left, Integer right) {                                               \
        if (Site* site = site_at(__builtin_return_address(0), on_##name, Site::Kind::integers)) \
            note_integers(*site, as_signed(left), as_signed(right));                            \
    }

GAUNTLET_ON_INTEGERS(cmp1, std::uint8_t)
GAUNTLET_ON_INTEGERS(cmp2, std::uint16_t)
GAUNTLET_ON_INTEGERS(cmp4, std::uint32_t)
GAUNTLET_ON_INTEGERS(cmp8, std::uint64_t)
GAUNTLET_ON_INTEGERS(const_cmp1, std::uint8_t)
GAUNTLET_ON_INTEGERS(const_cmp2, std::uint16_t)
GAUNTLET_ON_INTEGERS(const_cmp4, std::uint32_t)
GAUNTLET_ON_INTEGERS(const_cmp8, std::uint64_t)

void on_floats(float, float) asm("__sanitizer_cov_trace_cmpf");
void on_floats(float left, float right) {
    note_reals(site_at(__builtin_return_address(0), on_floats, Site::Kind::reals), left, right);
}

void on_doubles(double, double) asm("__sanitizer_cov_trace_cmpd");
void on_doubles(double left, double right) {
    note_reals(site_at(__builtin_return_address(0), on_doubles, Site::Kind::reals), left, right);
}

// `table` holds the number of cases, their width in bits, and then the cases.
void on_switch(std::uint64_t, const std::uint64_t*) asm("__sanitizer_cov_trace_switch");
void on_switch(std::uint64_t value, const std::uint64_t* table) {
    constexpr std::uint64_t most_cases = 64;
    Site* site = site_at(__builtin_return_address(0), on_switch, Site::Kind::integers);
    if (site == nullptr) return;
    const std::uint64_t spare_bits = 64 - table[1];
    const auto widened = [&](std::uint64_t bits) {
        return static_cast<std::int64_t>(bits << spare_bits) >> spare_bits;
    };
    for (std::uint64_t at = 0; at < std::min(table[0], most_cases); ++at)
        note_integers(*site, widened(table[2 + at]), widened(value));
}

}  // namespace gauntlet::hardening
