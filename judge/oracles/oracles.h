// Who failed on a case. Every command gets its verdicts from here, so they all agree.
//
// A batch of cases passes through the oracles in the order below. Each adds what it can tell to the rounds.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "judge/worker.h"

namespace gauntlet {

// One round for each of the first cases, at least one: a crash or a slow run ends the batch.
// A failure in a fast run must still be confirmed.
std::vector<Round> judge_cases(Worker& worker, std::span<const Case> cases, const Rules& rules);

inline Round judge_case(Worker& worker, const Case& given, const Rules& rules) {
    return std::move(judge_cases(worker, {&given, 1}, rules).front());
}

struct Batch {
    Worker& worker;
    std::span<const Case> cases;
    const Rules& rules;
    std::vector<Round> rounds;

    const Programs& programs() const { return worker.programs; }

    // Calls `body` on each case that is still to be decided.
    template <class Body>
    void each(Body body) {
        for (std::size_t at = 0; at < rounds.size(); ++at) {
            if (!rounds[at].fault && !rounds[at].is_outside_problem) body(cases[at], rounds[at]);
        }
    }

    // Runs a build on the `wanted` cases, and hands each run to `take`. Cases that it did not reach leave the
    // batch.
    void run(const Executable& executable, const Limits& limits, Isolation isolation,
             const std::function<bool(const Case&, const Round&)>& wanted,
             const std::function<void(const Case&, Round&, Run&)>& take);
};

// One line declares and lists each oracle.
#define GAUNTLET_ORACLES(ORACLE)                                                  \
    ORACLE(ask_references)       /* for the answer */                             \
    ORACLE(hold_to_limits)       /* runs the lineup */                            \
    ORACLE(compare_peers)        /* where there is no answer */                   \
    ORACLE(compare_with_answer)  /* where there is one */                         \
    ORACLE(try_interactor)       /* whether it would accept anything */           \
    ORACLE(audit_reference)      /* whether a wrong answer is the reference's */  \
    ORACLE(run_second_build)     /* whether a right answer was luck */            \
    ORACLE(run_cases_alone)      /* whether one test case spoils the next */      \
    ORACLE(check_inside_problem) /* whether anyone may be blamed on this input */ \
    ORACLE(trace_reference)      /* for the sources that learn */

#define GAUNTLET_DECLARE_ORACLE(name) void name(Batch& batch);
GAUNTLET_ORACLES(GAUNTLET_DECLARE_ORACLE)

// For a failure that was seen without asking the references: adds to its round what they say of the input.
void ask_whether_inside(Worker& worker, const Case& given, Round& round);

// Whether the run ended well, but nothing except the program itself can say more about its answer.
bool is_only_witness(const Programs& programs, std::size_t program, const Case& given, const Round& round);

// Whether a search tries the program's hardened and checked builds unasked.
bool gets_second_build(const Programs& programs, std::size_t program);

// The run of the program's checked build, if it has one.
std::optional<RunResult> run_checked(const Worker& worker, std::size_t program, const Case& given,
                                     const Round& round);

}  // namespace gauntlet
