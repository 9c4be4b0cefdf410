// The shrinker's question: which of these inputs still fails as the original did?
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "judge/finding.h"

namespace gauntlet {

class Likeness {
public:
    struct Match {
        std::size_t index = 0;
        Failure failure;
    };

    Likeness(const Failure& original, Jury& jury) : original_(original), jury_(jury) {}

    // Whether it takes the reference to see the failure.
    bool needs_answers() const;

    // The lowest index, on all workers. A match that `must_be_sure` picks out is confirmed in fresh
    // processes.
    std::optional<Match> first_match(std::span<const std::string> texts, const Play& how,
                                     Clock::time_point deadline,
                                     const std::function<bool(const std::string&)>& must_be_sure);

    // In fresh processes, under the real limits.
    std::optional<Failure> confirmed(const std::string& text) const;

private:
    bool fails_alike(const Round& round) const;
    std::optional<Case> valid_case(const std::string& text, Referee& referee) const;
    std::optional<Match> first_in_chunk(std::span<const std::string> texts, const Play& how, Referee& referee,
                                        const std::function<bool(const std::string&)>& must_be_sure) const;

    const Failure& original_;
    Jury& jury_;
    Seconds attempt_time_{0.001};
};

}  // namespace gauntlet
