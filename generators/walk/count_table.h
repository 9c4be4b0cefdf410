// A flat hash map from 64-bit keys to numbers. std::unordered_map would take most of the time allowed
// for validating a large input, and Boost 1.74 has no flat map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace gauntlet::specs {

class CountTable {
public:
    void clear(std::size_t expected = 0) {
        for (bits_ = 3; std::size_t{1} << bits_ < 2 * expected;) ++bits_;
        slots_.assign(std::size_t{1} << bits_, Slot{});
        used_ = 0;
    }

    // 0 for a key that is not there.
    std::uint32_t get(std::int64_t key) const { return slots_.empty() ? 0 : slots_[place(key)].count; }

    std::uint32_t& operator[](std::int64_t key) {
        if (2 * used_ >= slots_.size()) grow();
        Slot& slot = slots_[place(key)];
        used_ += slot.used ? 0 : 1;
        slot.key = key;
        slot.used = true;
        return slot.count;
    }

private:
    struct Slot {
        std::int64_t key = 0;
        std::uint32_t count = 0;
        bool used = false;
    };

    std::size_t place(std::int64_t key) const {
        std::uint64_t mixed = static_cast<std::uint64_t>(key) * 0x9e3779b97f4a7c15U;
        mixed = (mixed ^ mixed >> 32U) * 0xbf58476d1ce4e5b9U;
        std::size_t at = mixed >> (64 - bits_);
        while (slots_[at].used && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
        return at;
    }

    void grow() {
        const std::vector<Slot> old = std::exchange(slots_, {});
        const std::size_t used = used_;
        clear(old.size());
        for (const Slot& slot : old)
            if (slot.used) slots_[place(slot.key)] = slot;
        used_ = used;
    }

    std::vector<Slot> slots_;
    std::size_t used_ = 0;
    unsigned bits_ = 0;
};

}  // namespace gauntlet::specs
