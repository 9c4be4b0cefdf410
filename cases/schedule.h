// Which source's turn it is. Sources share the work by their weights, and the ladder opens rung by rung.
//
// With a time budget, a source is charged the time that its cases took. With a number of cases it is
// charged by a model, so that the order of the cases is the same on any machine and for any --jobs.
//
// A first pass through the edge cases has the weight of its whole rung, and all the rung's sources pay for
// it. So it delays the random inputs of that size, and not the other sizes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/units.h"
#include "cases/source.h"

namespace gauntlet {

// When a search ends: at whichever comes first.
struct Budget {
    std::optional<std::uint64_t> cases;
    std::optional<Seconds> time;
};

// Some cases of one source.
struct Slice {
    std::size_t source = 0;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    bool catches_up = false;  // its source may first take in what it has overheard
};

// Not safe across threads.
class Schedule {
public:
    // Each of the `programs` is handed a whole slice at once, so with more of them a slice lasts longer.
    Schedule(std::vector<SourcePlan> plans, Budget budget, std::size_t programs = 2);

    // The part of a search after which the whole ladder is open.
    static Budget opening_of(Budget budget);

    // Lets in the sources of that second build. Those of the checked build then have all the turns.
    void open(Variant second_build);

    // At most `most` cases. Nothing if the next must wait for one that is out, or if none is left.
    std::optional<Slice> next(std::uint64_t most, Seconds elapsed);
    // `has_run`: every program ran on each of its cases, so its time shows what a case costs.
    void finished(const Slice& slice, Seconds took, bool has_run = true);

    void set_weight(std::size_t source, double weight) { plans_[source].weight = weight; }
    // The source has no more cases.
    void close(std::size_t source) { accounts_[source].next = UINT64_MAX; }

    std::uint64_t issued() const { return issued_; }
    std::uint64_t out() const { return out_; }

private:
    struct Account {
        std::uint64_t next = 0;
        double used = 0;  // in units of its weight
        Seconds per_case{0};
        std::uint64_t longest_slice = 1;
        std::uint64_t catches_up_at = 0;
    };

    double progress(Seconds elapsed) const;
    bool are_runs_expensive() const;
    bool is_ready(std::size_t source) const;
    std::optional<std::size_t> due_probe(Seconds elapsed) const;
    std::uint64_t timely_count(std::size_t source) const;
    std::uint64_t turn_length(std::size_t source) const;
    double cost(std::size_t source, std::uint64_t count) const;
    bool is_in_first_pass(std::size_t source) const;
    bool is_hurried(std::size_t source, Seconds elapsed) const;
    double weight_of(const Slice& slice) const;
    void charge(const Slice& slice, double amount);
    bool start_turn(Seconds elapsed);
    double least_used() const;
    void open_rung(Seconds probe_time);

    std::vector<SourcePlan> plans_;
    std::size_t rungs_ = 1;
    Variant stage_ = Variant::plain;
    Budget budget_;
    Seconds slice_time_;
    std::vector<Account> accounts_;
    Slice turn_;
    std::size_t open_rungs_ = 1;
    bool probe_is_out_ = false;
    std::uint64_t issued_ = 0;
    std::uint64_t out_ = 0;
    std::optional<Seconds> cheapest_;  // of the cases that are back
    Seconds probe_work_{0};
    double full_size_work_ = 0;  // on the first pass at the top of the ladder
    double other_work_ = 0;
};

}  // namespace gauntlet
