// The bounds up to which every input has been compared. The claim grows only over stretches of the listing
// that were compared whole, with none missing before them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace gauntlet {

class Exhaustion {
public:
    // The inputs from number `first` on have been played; with all before them, they fill the bounds
    // `covered`.
    void add(std::uint64_t first, std::uint64_t count, std::string covered, bool all_compared) {
        has_gap_ |= !all_compared;
        if (has_gap_) return;
        early_[first] = {count, std::move(covered)};
        for (auto next = early_.begin(); next != early_.end() && next->first == done_;
             next = early_.erase(next)) {
            done_ += next->second.count;
            within_ = next->second.covered;
        }
    }

    const std::string& within() const { return within_; }

private:
    struct Stretch {
        std::uint64_t count = 0;
        std::string covered;
    };

    std::map<std::uint64_t, Stretch> early_;  // they came back before those in front of them
    std::uint64_t done_ = 0;
    std::string within_;
    bool has_gap_ = false;
};

}  // namespace gauntlet
