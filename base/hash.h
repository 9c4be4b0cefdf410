// Content hashes for cache keys and file names. Not a defence against an adversary.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

std::uint64_t hash64(std::string_view bytes, std::uint64_t seed = 0);

// 32 hexadecimal digits. Where one part ends and the next begins is part of the hash.
std::string hash_hex(const std::vector<std::string_view>& parts);

// The seed of the `index`-th child of `seed`; the same on every machine.
std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index);

}  // namespace gauntlet
