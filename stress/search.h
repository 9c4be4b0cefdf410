// The search for failing inputs, on all workers. It goes on for the programs that have not failed yet.
//
// Stored inputs run first. Then come up to three stages, with the clock stopped while the next one's builds
// are made: plain builds alone, which find most bugs at once; hardened builds beside them; and sanitizers for
// a short while.
#pragma once

#include <cstdint>

#include "cases/schedule.h"
#include "cases/tests.h"
#include "findings/ledger.h"

namespace gauntlet {

struct SearchPlan {
    Lineup lineup;
    Lineup hunted;  // if there are any, the search ends once these have failed
    Budget budget;
    bool is_open_ended = false;  // it ends once every input is tried, and goes on while too few are
    std::uint64_t seed = 0;
    Shard shard;
    Tests stored;
    Variant last_stage = Variant::plain;  // with `plain`, no second build runs
};

struct SearchResult {
    Coverage coverage;
    std::uint64_t numbers_drawn = 0;
    std::uint64_t cases_made = 0;
    std::uint64_t cases_missed = 0;  // draws that failed, or that a validator refused
    std::uint64_t repeats = 0;       // inputs that did not count, since they had run before
    Seconds time{0};
    bool is_exhaustive = false;  // every valid input was compared
};

// Puts the failures and the notices into the ledger. Returns what it has on Ctrl-C.
SearchResult search(Ledger& ledger, const SearchPlan& plan);

}  // namespace gauntlet
