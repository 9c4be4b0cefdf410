// Who is still in a search.
#pragma once

#include <set>

#include "findings/failure.h"

namespace gauntlet {

class Survivors {
public:
    // If any are `hunted`, the search is over once those have failed.
    Survivors(const Programs& programs, Lineup lineup, Lineup hunted)
        : programs_(programs),
          lineup_(std::move(lineup)),
          hunted_(std::move(hunted)),
          could_compare_(programs.can_compare(lineup_)) {}

    const Lineup& lineup() const { return lineup_; }

    // The references, and the programs that have run out of the default time limit. That may not be the
    // problem's limit, so those stay in the search for a wrong answer.
    Lineup excused() const;
    bool all_timed_out() const;

    // False if the failure adds nothing to those before it.
    bool take(const Failure& failure);

private:
    const Programs& programs_;
    Lineup lineup_;
    Lineup hunted_;
    bool could_compare_;
    Lineup timed_out_;
    std::set<Lineup> differing_;
    std::set<std::pair<std::size_t, Weight>> doubted_;
};

}  // namespace gauntlet
