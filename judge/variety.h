// Noticing a generator that ignores its seed: a million passes on one input prove next to nothing.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "base/hash.h"

namespace gauntlet {

class Variety {
public:
    void add(std::string_view input) {
        if (inputs_ < looked_at) add_hash(hash64(input));
    }

    void add_hash(std::uint64_t hash) {
        ++inputs_;
        hashes_.insert(hash);
    }

    // `surely` asks for more inputs than an honest generator of two or three could repeat by chance.
    bool is_stuck(bool surely = false) const { return hashes_.size() == 1 && inputs_ >= (surely ? 200 : 5); }

    bool is_poor() const { return hashes_.size() > 1 && hashes_.size() * 20 <= inputs_; }

private:
    static constexpr std::size_t looked_at = 1000;

    std::size_t inputs_ = 0;
    std::set<std::uint64_t> hashes_;
};

inline std::string stuck_generator_objection(const std::string& generator) {
    return generator + " printed the same input every time; it should take its seed from its first argument";
}

}  // namespace gauntlet
