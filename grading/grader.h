// One verdict for each program on each test. Each test is judged on a free worker, and the table is put in
// order at the end.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "cases/tests.h"
#include "findings/ledger.h"
#include "judge/pace.h"
#include "problem/formats/scoring.h"

namespace gauntlet {

class Grader {
public:
    struct Options {
        double too_slow_margin = 0;  // a declared TLE may run to this many times the limit, until it has once
        bool stops_at_timeout = false;  // a program that has run out of time gets no more tests
        std::function<bool(const Program&, const PlannedTest&)> wanted;  // empty for all
        // Asked of a program that has timed out as it declares. If so, it gets only a little time for that
        // test: enough to show a wrong answer to a small one. Empty for never.
        std::function<bool(const Program&, const ProgramResult& so_far, const std::string& test)>
            may_time_out_again;
        // Each that may time out takes its tests one by one, so that it does not do so on all workers at
        // once. The tests need stored answers for that.
        bool keeps_slow_ones_apart = false;
        bool runs_every_group = false;  // as in Rules
    };

    // Gets a finding as LedgerOptions::announce does, and the table with it.
    using Announce = std::function<void(const Finding&, const ProblemResult&)>;

    Grader(const Programs& programs, const FindingStore& store, Tests tests, bool explains_declared = true,
           const Announce& announce = nullptr);

    // Runs each program on the tests that it has not had yet. On Ctrl-C it keeps what it has.
    void run(const Options& options);

    // The table so far, without findings.
    ProblemResult table() const;
    ProblemResult finish();

    Ledger& ledger() { return ledger_; }

private:
    void judge_test(std::size_t test, const Lineup& programs, const Options& options, Worker& worker);
    Rules rules_for(std::size_t test, const Lineup& programs, const CaseKind& kind,
                    const Options& options) const;
    void record(std::size_t test, const Case& given, const Round& round, const Rules& rules);
    bool withdraw_differences();
    bool repeats_earlier(std::size_t test) const;
    void fill_table(ProblemResult& result) const;
    void hold_to_declarations(ProblemResult& result) const;

    const Programs& programs_;
    Ledger ledger_;
    Tests tests_;
    Pace pace_;

    mutable std::mutex mutex_;  // for the ledger, and all below
    std::vector<ProgramResult> rows_;
    std::vector<std::optional<std::uint64_t>> hashes_;  // by test
    std::vector<std::size_t> timeouts_;                 // by program
    // Each with its test.
    std::map<std::tuple<std::size_t, Verdict, Weight>, std::pair<std::size_t, Failure>> first_failures_;
};

// A row of the table, for scoring. It refers to the row.
TestResults results_of(const ProgramResult& program);

inline ProblemResult grade(const Programs& programs, const FindingStore& store, Tests tests,
                           const Grader::Options& options = {}) {
    Grader grader(programs, store, std::move(tests));
    grader.run(options);
    return grader.finish();
}

}  // namespace gauntlet
