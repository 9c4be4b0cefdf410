#include "base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>

namespace gauntlet {

std::uint64_t hash64(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hash_hex(const std::vector<std::string_view>& parts) {
    const auto digest = [](std::string_view bytes) {
        const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
        return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
    };
    std::string digests;
    for (const std::string_view part : parts) digests += digest(part);
    return digest(digests);
}

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
    // Both are hashed as data: XXH3 mixes its seed into short inputs too lightly to keep pairs apart.
    std::array<char, 16> bytes{};
    for (std::size_t at = 0; at < 8; ++at) {
        bytes[at] = static_cast<char>(seed >> (8 * at));
        bytes[8 + at] = static_cast<char>(index >> (8 * at));
    }
    return hash64({bytes.data(), bytes.size()});
}

}  // namespace gauntlet
