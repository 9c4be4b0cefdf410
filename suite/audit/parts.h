// The parts of an audit.
#pragma once

#include "findings/audit_report.h"
#include "findings/ledger.h"
#include "suite/audit/audit.h"
#include "suite/mutants/mutants.h"

namespace gauntlet {

// What one test is good for, in words that are the same for each test that is as good.
using Merits = std::set<std::string>;

// What the parts work on, and write to. The vectors go by test.
struct Auditing {
    const Problem& problem;
    const AuditOptions& options;
    Ledger& ledger;  // its only program is the model
    ProblemResult& result;
    AuditReport& report;

    std::vector<Case> tests;
    std::vector<Round> rounds;  // of the model, which has passed
    std::vector<Merits> merits;
    std::vector<Case> edge_cases;        // at full size, and valid
    std::vector<Round> edge_rounds;      // of the model, by edge case
    std::size_t below_bytes = SIZE_MAX;  // the model is too slow for longer inputs

    Workers& workers() const { return ledger.workers(); }
    const Programs& programs() const { return ledger.programs(); }
    std::vector<std::size_t> smallest_first() const;

    // Writes a file whose name has a hash of its text, so that it replaces no other.
    fs::path keep(const std::string& stem, const std::string& extension, std::string_view text) const;
    // Returns its place among the result's findings.
    std::size_t add(Finding finding) const;

    // The model has failed on a valid input that is no test. Tells of it, if it does so again by itself.
    void add_model_failure(const Case& given);
    void add_wavering_model(const fs::path& input) const;
};

// Which statements of the model each test runs.
class StatementsRun {
public:
    // Reports the lines that none runs.
    StatementsRun(Auditing& auditing, const SourceOutline& outline);

    // False only if the test surely does not get to that site.
    bool may_reach(std::size_t test, std::optional<std::size_t> site) const;

    // In bytes: the long stretches that no test runs, such as the unused part of a library.
    const std::vector<Stretch>& unused_code() const { return unused_code_; }

private:
    void report_unreached(Auditing& auditing);

    const SourceOutline& outline_;
    std::vector<std::optional<std::set<std::size_t>>> sites_;  // by test
    std::vector<Stretch> unused_code_;
};

void find_unreached_extremes(Auditing& auditing);

// Gives each mutant its fate. Returns the time of the search.
Seconds try_mutants(Auditing& auditing, const SourceOutline& outline);

// Shrinks the input on which each of these fails, and makes a finding of it if it holds in fresh processes.
// Where nothing vouches for the input, that finding is a guess and the mutant stays undecided.
void prove_escapes(Auditing& auditing, const Mutants& mutants, const std::map<std::size_t, Case>& stoppers);

void try_damaged_outputs(Auditing& auditing);
void try_invalid_inputs(Auditing& auditing);

// Comes last, when the other parts have given each test its merits.
void find_redundant(Auditing& auditing);

}  // namespace gauntlet
