// The one way from a run's failures to its result: they are shrunk, explained, saved and grouped here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cases/finding_store.h"
#include "findings/outcome.h"
#include "findings/shrinking.h"

namespace gauntlet {

struct LedgerOptions {
    std::optional<ShrinkOptions> shrinking;
    bool explains_declared = true;  // a failure that its program declares may get a checked build too

    // A declared failure is no news, and may only fill the store.
    std::size_t longest_declared_saved = SIZE_MAX;
    // Gets a run's first finding before the slow search for its cause, unless that could put it in doubt.
    std::function<void(const Finding&)> announce;
};

// For one thread at a time.
class Ledger {
public:
    Ledger(const Programs& programs, FindingStore store, LedgerOptions options = {})
        : programs_(programs), store_(std::move(store)), options_(std::move(options)), workers_(programs) {}

    const Programs& programs() const { return programs_; }
    const FindingStore& store() const { return store_; }
    Workers& workers() { return workers_; }
    // One line for a watching user, since the whole finding waits until the `activity` is over.
    void tell_early(const Failure& failure, std::string_view activity) const;

    void add(Failure failure) { failures_.push_back(std::move(failure)); }
    const std::vector<Failure>& failures() const { return failures_; }
    bool has_failed(std::size_t program) const;

    // Lists the judged programs in their order. With a `check`, each gets its verdict and its counts in that
    // one column; without, a finding's column is its test. The workers must be idle.
    ProblemResult close(const std::string& check = "");

    Notices notices;
    Coverage coverage;

private:
    std::vector<Failure> settled(const Failure& failure);
    void explain_all(const std::vector<Failure>& failures, std::vector<Finding>& findings);
    void add_compile_errors(const std::string& check, ProblemResult& result);
    void save(const Failure& failure, Finding& finding);
    void tell_of_doubt(const Failure& failure, const Finding& finding);

    const Programs& programs_;
    FindingStore store_;
    LedgerOptions options_;
    Workers workers_;
    std::vector<Failure> failures_;
};

}  // namespace gauntlet
