// Keeps one slow program from setting the pace for the others: it sits out while it is far ahead in time.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "judge/programs.h"

namespace gauntlet {

class FairShare {
public:
    explicit FairShare(const Programs& programs) : programs_(programs), spent_(programs.size()) {}

    // Returns the time of all the runs.
    Seconds charge(std::span<const Round> rounds) {
        Seconds all{0};
        for (const Round& round : rounds) {
            for (std::size_t program = 0; program < spent_.size(); ++program) {
                if (!round.runs[program]) continue;
                spent_[program] += round.runs[program]->result.wall;
                all += round.runs[program]->result.wall;
            }
        }
        return all;
    }

    // The part of the lineup whose turn it is.
    Lineup present(const Lineup& lineup) const {
        constexpr double most_ahead = 10;
        constexpr Seconds head_start{0.3};
        // A program with bounds of its own runs less often, and so is no measure.
        Seconds least{1e9};
        for (const std::size_t program : lineup) {
            if (programs_[program].solver.up_to.empty()) least = std::min(least, spent_[program]);
        }
        return without(
            lineup, [&](std::size_t program) { return spent_[program] > most_ahead * least + head_start; });
    }

    // References stay, and nobody leaves if the rest could not be compared.
    Lineup without(const Lineup& lineup, const std::function<bool(std::size_t)>& sits_out) const {
        Lineup rest = lineup;
        std::erase_if(rest, [&](std::size_t program) {
            return sits_out(program) && !contains(programs_.references(), program);
        });
        return rest.size() == lineup.size() || programs_.can_compare(rest) ? rest : lineup;
    }

private:
    const Programs& programs_;
    std::vector<Seconds> spent_;
};

}  // namespace gauntlet
