// Runs the mutants on the tests, and searches for inputs that stop those that pass.
#include <fmt/core.h>

#include <atomic>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "findings/evidence.h"
#include "judge/oracles/oracles.h"
#include "suite/audit/parts.h"

namespace gauntlet {
namespace {

// Without a budget of the user's, the search goes on until it has tried enough cases, and the edge cases at
// full size get their own time.
constexpr Seconds usual_search_time{10};
constexpr Seconds longest_search_time{60};
constexpr Seconds time_for_edge_cases{12};

// Each costs a build, and the first few show what to check.
constexpr std::size_t most_guesses = 3;

AuditedMutant described(const Slip& slip, std::string_view text) {
    const std::size_t begin = slip.replaced.begin == 0 ? 0 : text.rfind('\n', slip.replaced.begin - 1) + 1;
    const std::string before(Stretch{begin, slip.replaced.begin}.of(text));
    const std::string after(
        Stretch{slip.replaced.end, std::min(text.find('\n', slip.replaced.end), text.size())}.of(text));
    return {slip.line,
            std::string(name_of(slip.kind)),
            static_cast<std::size_t>(slip.kind),
            {before, std::string(slip.replaced.of(text)), after},
            {before, slip.replacement, after}};
}

// Two mutants are enough to show whether any input gets to a stretch of unused code.
Mutants::Options sparing(const std::vector<Stretch>& unused_code, const Problem& problem) {
    return {.is_wanted =
                [&unused_code, taken = std::vector<int>(unused_code.size())](const Slip& slip) mutable {
                    const auto around = std::ranges::find_if(
                        unused_code, [&](Stretch code) { return code.holds(slip.replaced); });
                    return around == unused_code.end() ||
                           (slip.site && ++taken[around - unused_code.begin()] <= 2);
                },
            .takes_guesses = has_only_guesses(problem)};
}

class Fates {
public:
    Fates(Auditing& auditing, const SourceOutline& outline)
        : auditing_(auditing),
          statements_(auditing, outline),
          mutants_(auditing.problem, auditing.programs()[0].solver, auditing.programs().executor(),
                   sparing(statements_.unused_code(), auditing.problem)),
          trials_(auditing.tests.size()),
          is_scored_(mutants_.size()) {
        for (const std::size_t mutant : mutants_.all())
            auditing.report.mutants.push_back(described(mutants_[mutant], outline.text));
    }

    Seconds settle() {
        const MutantList survivors = score_all();
        const Budget& asked = auditing_.options.budget;
        const bool is_open_ended = !asked.cases && !asked.time;
        const Budget budget = is_open_ended ? Budget{.time = usual_search_time} : asked;
        std::map<std::size_t, Case> stoppers =
            search(survivors, budget, is_open_ended ? longest_search_time : Seconds(0));
        if (is_open_ended) try_edge_cases(survivors, stoppers);
        while (has_only_guesses(auditing_.problem) && stoppers.size() > most_guesses)
            stoppers.erase(std::prev(stoppers.end()));
        const MutantList astray = confirm(std::move(stoppers));
        // Undefined behaviour may show in one build and not in the other, so these get a search in their own.
        confirm(search(astray, {budget.cases ? std::optional(*budget.cases / 4 + 1) : std::nullopt,
                                budget.time ? std::optional(*budget.time / 4) : std::nullopt}));
        prove_escapes(auditing_, mutants_, confirmed_);
        weigh_search();
        for (const AuditedMutant& mutant : auditing_.report.mutants) {
            if (mutant.fate == AuditedMutant::Fate::stopped)
                auditing_.merits[mutant.test].insert(fmt::format("stops a mutant first: {}", mutant.test));
        }
        return search_time_;
    }

private:
    // Returns those that pass. After Ctrl-C the report lists only those that have had all their runs.
    MutantList score_all() {
        try {
            auditing_.workers().for_each(trials_.size(), [&](std::size_t test, Worker& worker) {
                trials_[test] =
                    mutants_.trials_of({&auditing_.tests[test], 1}, {&auditing_.rounds[test], 1}, worker)
                        .at(0);
            });
            return passing_tests(mutants_.all(), Isolation::fast);
        } catch (const Interrupted&) {
            std::vector<AuditedMutant> scored;
            for (const std::size_t mutant : mutants_.all()) {
                if (is_scored_[mutant]) scored.push_back(std::move(auditing_.report.mutants[mutant]));
            }
            auditing_.report.mutants = std::move(scored);
            throw;
        }
    }

    // The others are marked as stopped. A fast pass leaves out the tests that do not get to the change.
    MutantList passing_tests(MutantList among, Isolation isolation) {
        const std::vector<std::size_t> order = auditing_.smallest_first();
        std::atomic<std::size_t> done = 0;
        auditing_.workers().for_each(among.size(), [&](std::size_t at, Worker& worker) {
            const std::size_t mutant = among[at];
            std::vector<const Trial*> trials;
            for (const std::size_t test : order) {
                if (isolation != Isolation::fast || statements_.may_reach(test, mutants_[mutant].site))
                    trials.push_back(&trials_[test]);
            }
            if (const std::optional<std::size_t> stop =
                    mutants_.first_stop(mutant, trials, worker, nullptr, isolation)) {
                auditing_.report.mutants[mutant].fate = AuditedMutant::Fate::stopped;
                auditing_.report.mutants[mutant].test = trials[*stop] - trials_.data();
            }
            is_scored_[mutant] = true;
            show_progress(fmt::format("running mutants on the tests: {} of {}", ++done, among.size()));
        });
        std::erase_if(among, [&](std::size_t mutant) {
            return auditing_.report.mutants[mutant].fate == AuditedMutant::Fate::stopped;
        });
        return among;
    }

    std::map<std::size_t, Case> search(const MutantList& survivors, Budget budget,
                                       Seconds longest = Seconds(0)) {
        if (survivors.empty()) return {};
        Stoppers found = find_stoppers(mutants_, survivors,
                                       {auditing_.options.seed, budget, {}, longest, auditing_.below_bytes});
        search_time_ += found.time;
        // A later search is for only a few of the survivors.
        auditing_.report.is_exhaustive =
            found.is_exhaustive && (auditing_.result.cases == 0 || auditing_.report.is_exhaustive);
        auditing_.result.cases += found.cases;
        auditing_.ledger.notices.add(found.notices);
        if (found.fails_model) auditing_.add_model_failure(*found.fails_model);
        return std::move(found.by_mutant);
    }

    void try_edge_cases(MutantList survivors, std::map<std::size_t, Case>& stoppers) {
        const Clock::time_point start = Clock::now();
        for (std::size_t at = 0; at < auditing_.edge_cases.size(); ++at) {
            const Case& edge = auditing_.edge_cases[at];
            std::erase_if(survivors, [&](std::size_t mutant) { return stoppers.contains(mutant); });
            if (survivors.empty() || since(start) > time_for_edge_cases) break;
            show_progress(fmt::format("searching: {} left at the edge case {}",
                                      counted(survivors.size(), "mutant"), edge.name));
            const std::vector<Trial> trials =
                mutants_.trials_of({&edge, 1}, {&auditing_.edge_rounds[at], 1}, auditing_.workers().first());
            for (const auto& [mutant, trial] : mutants_.first_stops(survivors, trials, auditing_.workers()))
                stoppers[mutant] = edge;
            auditing_.result.cases += trials.size();
        }
        search_time_ += since(start);
    }

    // Builds each from its really changed source, which must pass every test and fail on its input. Returns
    // those that pass both.
    MutantList confirm(std::map<std::size_t, Case> stoppers) {
        MutantList found;
        for (const auto& [mutant, given] : stoppers) found.push_back(mutant);
        auditing_.workers().for_each(found.size(), [&](std::size_t at, Worker& worker) {
            mutants_.build_alone(found[at], worker);
            show_progress(fmt::format("building the mutants that escape: {} of {}", at + 1, found.size()));
        });
        MutantList astray;
        for (const std::size_t mutant : passing_tests(found, Isolation::fresh)) {
            if (mutants_.stopped_by(stoppers[mutant], {mutant}).empty()) {
                astray.push_back(mutant);
            } else {
                confirmed_[mutant] = std::move(stoppers[mutant]);
            }
        }
        return astray;
    }

    // An undecided mutant is no complaint only after a real search.
    void weigh_search() const {
        const AuditReport& report = auditing_.report;
        const std::size_t undecided = report.count(AuditedMutant::Fate::undecided);
        const std::uint64_t cases = auditing_.result.cases;
        Ledger& ledger = auditing_.ledger;
        if (undecided == 0 || interrupted() || !ledger.failures().empty()) return;
        require_a_real_comparison(ledger.programs(), ledger.coverage, ledger.notices);
        require_reach(ledger, auditing_.options.seed);
        require_large_inputs(ledger.coverage, ledger.notices);
        if (report.is_exhaustive ||
            cases >=
                std::min(fewest_test_cases, auditing_.options.budget.cases.value_or(UINT64_MAX) / 2 + 1)) {
            if (undecided == report.mutants.size() && ledger.notices.status() == Status::passed)
                ledger.notices.add(fmt::format("no input stops any mutant of {}, so they say nothing about "
                                               "the tests; give another model with --ref",
                                               report.model),
                                   Notice::Kind::cannot_fail);
            return;
        }
        const std::string passing = fmt::format("{} of the mutants passed every test", undecided);
        ledger.notices.add(
            auditing_.problem.generates()
                ? fmt::format("{}, but the search tried only {}; give a longer --for, or describe the inputs "
                              "with --input",
                              passing, counted(cases, "valid input"))
                : passing + "; to search for inputs that stop them, give --input, --gen or --validator",
            Notice::Kind::few_cases);
    }

    Auditing& auditing_;
    StatementsRun statements_;
    Mutants mutants_;
    std::vector<Trial> trials_;                 // by test
    std::vector<std::atomic<bool>> is_scored_;  // by mutant
    std::map<std::size_t, Case> confirmed_;
    Seconds search_time_{0};
};

}  // namespace

Seconds try_mutants(Auditing& auditing, const SourceOutline& outline) {
    return Fates(auditing, outline).settle();
}

}  // namespace gauntlet
