// How long to wait for a program that may be too slow, so that a brute force cannot stall a run.
//
// A probe gets the program's whole time limit, and one that runs out closes its rung and all above. Below
// that, the time may still depend on the values. So each family of inputs on the ladder starts with little
// patience, which doubles at each timeout; and inputs like those that timed out are only tried while little
// time is wasted.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/programs.h"

namespace gauntlet {

// Which inputs are expected to take about equally long.
struct CaseKind {
    std::size_t family = 0;
    std::optional<std::size_t> rung;  // on a ladder of sizes
    bool is_probe = false;
    bool is_edge = false;
    bool is_chosen = false;  // by the user, and so worth a long wait
};

// Safe to use from several threads.
class Pace {
public:
    struct Options {
        bool is_repeatable = false;        // a program that stays within its limits is always waited for
        bool gives_second_chance = false;  // one timeout is no reason to leave out other inputs
    };

    Pace(const Programs& programs, Options options)
        : programs_(programs), options_(options), records_(programs.size()) {}

    // By program. Nobody is waited for beyond `longest`.
    std::vector<Patience> patience(const CaseKind& kind, Seconds longest = Seconds::max()) const;

    void learn(const CaseKind& kind, const Rules& rules, std::span<const Case> cases,
               std::span<const Round> rounds);

    // The references that ran out of their time or memory on some input.
    std::vector<std::string> too_slow() const;

private:
    struct Family {
        Seconds patience{0};
        Seconds wasted{0};
        Seconds useful{0};
        std::size_t slow_from_bytes = SIZE_MAX;
    };

    struct Record {
        std::size_t closed_rung = SIZE_MAX;
        bool was_slow = false;
        std::optional<Seconds> quickest;
        std::map<std::size_t, Seconds> probe_times;  // by rung
        std::map<std::size_t, Family> families;
    };

    Patience patience_of(std::size_t program, const CaseKind& kind) const;
    void learn_of_timeout(const SlowRun& slow, const CaseKind& kind, Seconds waited, std::size_t bytes);

    const Programs& programs_;
    Options options_;
    Clock::time_point start_ = Clock::now();
    mutable std::mutex mutex_;
    std::vector<Record> records_;
    Seconds wasted_{0};
};

}  // namespace gauntlet
