// The shrinker's question: which of these inputs still fails as the original did?
#pragma once

#include <optional>
#include <span>

#include "findings/failure.h"
#include "judge/pace.h"

namespace gauntlet {

class SameFailure {
public:
    struct Match {
        std::size_t index = 0;
        Failure failure;
    };

    // With `is_repeatable`, a reference that stays within its limits is always waited for.
    SameFailure(const Failure& original, Workers& workers, bool is_repeatable);

    // The first of the cases that is valid and fails alike, on all workers. One of fewer than `sure_below`
    // tokens is confirmed in fresh processes.
    std::optional<Match> first_match(std::span<Case> cases, Clock::time_point deadline,
                                     std::size_t sure_below);

    // In fresh processes, under the real limits.
    std::optional<Failure> confirmed(Case given);

    // Whether the original fails again, a few times in a row.
    bool repeats();

    // Whether its matches have only been seen under a lower time limit than the real one.
    bool lowers_time_limit() const {
        return rules_.time_limit && *rules_.time_limit < programs_.problem().limits.time;
    }

private:
    bool needs_answers() const;
    bool fails_alike(const Round& round) const;
    bool is_set_aside_by_reference(const Case& given, Worker& worker);
    std::optional<Match> first_in_chunk(std::span<Case> cases, std::size_t sure_below, Worker& worker);

    const Failure& original_;
    Workers& workers_;
    const Programs& programs_;
    Rules rules_;
    Pace pace_;
    Seconds attempt_time_{0.001};
};

// A timeout on an input of up to so many tokens is a hang, which shows soon.
constexpr std::size_t small_input_tokens = 1000;

}  // namespace gauntlet
