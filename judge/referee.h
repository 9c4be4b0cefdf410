// One worker's judging. Every command gets its verdicts from here, so they all agree.
#pragma once

#include <span>
#include <vector>

#include "judge/launchers.h"
#include "judge/round.h"

namespace gauntlet {

// How long a reference is waited for, and from which size on it is not asked.
struct Patience {
    Seconds time{0};
    std::size_t below_bytes = SIZE_MAX;
};

// On a test that the user chose, a brute force is worth so many time limits of waiting.
constexpr double patience_on_chosen_tests = 10;

// A run that has had this share of the limit on top is too slow beyond doubt.
constexpr double decisive_overtime = 0.55;

struct Play {
    Lineup lineup;
    bool fresh = false;  // fresh processes only, and a run just over the time limit is repeated alone
    bool alone = false;  // have the machine to itself from the first run
    bool excuses_references = true;     // a reference in the lineup may be too slow without a verdict
    std::vector<Patience> patience;     // by entrant; empty for their limits
    std::optional<Seconds> time_limit;  // for the lineup, in place of the problem's
    std::vector<Seconds> overtime;      // by entrant; empty for none

    static std::vector<Patience> ask_nobody(const Jury& jury) {
        return {jury.entrants().size(), {Seconds(0), 0}};
    }
};

class Referee {
public:
    Referee(Jury& jury, std::size_t worker) : jury_(jury), worker_(worker), launchers_(jury, worker) {}

    // One round for each of the first cases, at least one: a crash or a slow run ends the batch.
    // Unless the play is fresh, a failure is only a suspicion.
    std::vector<Round> play(std::span<const Case> cases, const Play& how);
    Round play_one(const Case& given, const Play& how) { return std::move(play({&given, 1}, how).front()); }

    // One fresh run of any build, with the interactor if there is one. Its output is not checked.
    Judgement execute(const Executable& program, const Case& given, const std::string* answer,
                      const Limits& limits);

    // Holds the output of a run that ended well against the answer; makes the verdict WA or JE if need be.
    void check(const Case& given, const std::string& answer, Judgement& judgement);

    // The run of the entrant's checked build, if it has one, with time and memory to spare.
    std::optional<RunResult> run_checked(std::size_t entrant, const Case& given, const std::string* answer,
                                         Seconds time);

    Launchers& launchers() { return launchers_; }
    Jury& jury() const { return jury_; }

private:
    struct Batch;

    void run_entrant(std::size_t entrant, const std::vector<std::size_t>& wanted, const Limits& limits,
                     Batch& batch);
    Judgement run_carefully(const Executable& program, const Case& given, const std::string* answer,
                            const Limits& limits, bool alone);
    void ask_reference(std::size_t entrant, Batch& batch);
    void run_judged(std::size_t entrant, Batch& batch);
    void rule(const Case& given, const Play& how, Round& round);
    void rule_without_answer(const Case& given, const Lineup& lineup, Round& round);
    void compare_peers(const Case& given, const Lineup& finished, Round& round);
    void check_without_answer(const Case& given, Judgement& judgement);
    void explain_timeout(const Case& given, const std::string* answer, Judgement& judgement);
    void sanitize(std::size_t entrant, const Case& given, Round& round);

    Jury& jury_;
    std::size_t worker_;
    Launchers launchers_;
    // Whether the checker accepts nonsense; each is tried once.
    std::optional<bool> is_lax_;
    std::optional<bool> is_lax_without_answer_;
};

}  // namespace gauntlet
