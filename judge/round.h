// What became of the programs that ran on one case, and the rules that they ran under.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "problem/case.h"
#include "problem/verdict.h"
#include "runner/exec/executor.h"

namespace gauntlet {

// Places among the Programs of a run.
using Lineup = std::vector<std::size_t>;

inline bool contains(const Lineup& lineup, std::size_t program) {
    return std::ranges::find(lineup, program) != lineup.end();
}

// How long a program that may be too slow is waited for, and from which size on it is not run.
struct Patience {
    Seconds time{0};
    std::size_t below_bytes = SIZE_MAX;
};

// A run that has had this share of the limit on top is too slow beyond doubt.
constexpr double decisive_overtime = 0.55;

struct Rules {
    Lineup lineup;  // who is judged
    Isolation isolation = Isolation::fast;
    Lineup excused;  // these may be too slow without a verdict, like every reference outside the lineup
    std::vector<Patience> patience;         // by program; empty for their limits
    std::optional<Seconds> time_limit;      // for the lineup, in place of the problem's
    std::vector<Seconds> overtime;          // by program; empty for none
    Variant second_build = Variant::plain;  // any other is run as well
    Seconds longest_second_run = Seconds::max();
    bool traces_reference = false;  // its hardened build runs too, for the search to learn from
    bool audits_reference = false;  // before a WA stands, the reference runs under sanitizers
    bool runs_every_group = false;  // a solver is also judged outside the groups that it passes
    // Before a failure stands, a reference that turns inputs down is asked.
    bool checks_inside_problem = true;
};

// One program on one case.
struct Run {
    Verdict verdict = Verdict::ac;
    bool compared = false;  // AC without this only says that the run ended well
    RunResult result;
    std::string message;
    std::optional<Difference> difference;
    std::string transcript;
    std::size_t answer_group = 0;  // of those that DIFFER
    Feedback feedback;
    std::string failed_jury;  // for a JE: the checker or the interactor

    std::optional<RunResult> second;  // of the rules' second build
    bool only_second_failed = false;
    // To its test cases one by one, where they differ from the output.
    std::optional<std::string> answers_alone;
};

// A reference, generator, checker or interactor has failed.
struct JuryFault {
    std::string program;
    std::string message;
    RunResult result;
    std::optional<std::size_t> reference;  // its place among the programs, if it is one
    std::optional<std::size_t> ruling_on;  // the program whose output or dialogue it was given
};

struct SlowRun {
    std::size_t program = 0;
    Seconds wasted{0};
    Verdict verdict = Verdict::tle;  // or MLE
};

struct Round {
    std::vector<std::optional<Run>> runs;  // by program
    std::optional<std::size_t> answered_by;
    std::vector<SlowRun> too_slow;  // excused ones that ran out of time or memory
    std::optional<JuryFault> fault;
    bool is_outside_problem = false;      // the reference says so, and nobody else ran
    bool may_be_outside_problem = false;  // the reference says so of other inputs, and cannot decide this one

    bool can_blame(const Case& given) const {
        return given.voucher != Voucher::nothing && !may_be_outside_problem;
    }

    const std::string* answer(const Case& given) const {
        if (given.answer) return &*given.answer;
        return answered_by ? &runs[*answered_by]->result.output : nullptr;
    }

    bool failed(std::size_t program) const { return runs[program] && runs[program]->verdict != Verdict::ac; }
    bool was_too_slow(std::size_t program) const {
        return std::ranges::count(too_slow, program, &SlowRun::program) > 0;
    }
    bool has_failure() const {
        return fault ||
               std::ranges::any_of(runs, [](const auto& run) { return run && run->verdict != Verdict::ac; });
    }
};

}  // namespace gauntlet
