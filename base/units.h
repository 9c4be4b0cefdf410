// Times, sizes and counts, as users type them and as reports show them.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace gauntlet {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::uint64_t kibibyte = 1024;
constexpr std::uint64_t mebibyte = 1024 * kibibyte;

inline Seconds since(Clock::time_point start) {
    return Clock::now() - start;
}

inline Clock::time_point after(Seconds delay) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(delay);
}

inline double milliseconds(Seconds time) {
    return time.count() * 1000;
}

// Each throws a UserError that says what to write; the caller adds the place.
Seconds parse_duration(std::string_view text);        // 500ms, 1.5s, 2m, 1h30m; a bare number is seconds
std::uint64_t parse_bytes(std::string_view text);     // 256MiB, 1G; MB means MiB, as on judges
std::int64_t parse_integer(std::string_view text);    // -5, 1e6, 2*10^5, 1_000
std::uint64_t parse_unsigned(std::string_view text);  // the same, up to 2^64 - 1

// As parse_duration, but a bare 1000 was surely meant as milliseconds, and would let any slow program pass.
Seconds parse_time_limit(std::string_view text);

std::string format_duration(Seconds time);      // "0.8 ms", "1.25 s", "9 min"
std::string format_bytes(std::uint64_t bytes);  // "3.4 MiB"

// Exact, and in the form that the parsers take.
std::string duration_argument(Seconds time);
std::string bytes_argument(std::uint64_t bytes);

}  // namespace gauntlet
