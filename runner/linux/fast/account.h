// What a program's fast runs have saved and wasted. That decides when a server may be tried, and when one of
// its results is checked against a fresh process.
#pragma once

#include <optional>
#include <span>

#include "runner/build/executable.h"
#include "runner/linux/fast/server.h"

namespace gauntlet::fast {

class Account {
public:
    explicit Account(const Executable& program);

    // Nothing if the next run must be fresh.
    std::optional<Room> room_within(const Limits& limits) const;

    void enter_fresh(const RunResult& result);
    // Adds a fresh process's start-up to each result: callers set limits by these times.
    void enter_fast(std::span<RunResult> results, Seconds spent, bool had_setback);

    bool is_check_due() const { return time_for_checks_ > Seconds(0); }
    void enter_check(Seconds spent) { time_for_checks_ -= spent; }

    // The next mode owes nothing for this one, and its first result is checked.
    void enter_fall() { savings_ = time_for_checks_ = Seconds(0); }

private:
    // The least that a fresh run has taken, which is about the cost of starting.
    struct StartUp {
        Seconds cpu;
        std::uint64_t memory;
    };
    std::optional<StartUp> start_up_;
    int fresh_runs_owed_;
    Seconds savings_{0};
    Seconds time_for_checks_{0};
};

}  // namespace gauntlet::fast
