#include "stress/stress.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "judge/scoreboard.h"
#include "judge/variety.h"
#include "stress/checked_pass.h"
#include "stress/minimise.h"

namespace gauntlet {
namespace {

constexpr Seconds usual_time{10};
constexpr double checked_share = 0.05;
constexpr Seconds shortest_checked_pass{0.1};
constexpr Seconds shrink_budget_of_declared{1};

bool has_failed(const std::vector<Sighting>& sightings, std::size_t entrant) {
    return std::ranges::any_of(sightings, [&](const Sighting& sighting) {
        return sighting.failure.verdict() != Verdict::je && sighting.failure.entrant == entrant;
    });
}

bool was_cut_short(const std::vector<Sighting>& sightings) {
    return interrupted() || std::ranges::any_of(sightings, [](const Sighting& sighting) {
               return sighting.failure.verdict() == Verdict::je ||
                      sighting.failure.verdict() == Verdict::differ;
           });
}

Lineup for_checked_pass(const Jury& jury, const std::vector<Sighting>& sightings) {
    Lineup lineup = jury.runnable();
    const bool is_one_of_many = lineup.size() > 1;
    std::erase_if(lineup, [&](std::size_t index) {
        const Entrant& entrant = jury.entrants()[index];
        return !jury.options().checked_builds || jury.options().sanitize || has_failed(sightings, index) ||
               !entrant.expect.sound() || (is_one_of_many && !entrant.solver.is_clean_under_sanitizers()) ||
               !jury.workshop().compiler().has_checked_build(entrant.solver.source);
    });
    return lineup;
}

// A short budget is no reason to say that a declared fault is not there: those programs get a search of their
// own.
void hunt_declared(Jury& jury, const StressOptions& options, std::vector<Sighting>& sightings) {
    Lineup uncaught = jury.runnable();
    std::erase_if(uncaught, [&](std::size_t entrant) {
        return jury.entrants()[entrant].expect.required.empty() || has_failed(sightings, entrant);
    });
    if (uncaught.empty() || was_cut_short(sightings) || !jury.problem().lowered.empty()) return;
    SearchResult more =
        search(jury, {uncaught, {.time = 2 * usual_time}, derive_seed(options.seed, 1), {}, true});
    std::ranges::move(more.sightings, std::back_inserter(sightings));
}

// Shrinking may lead away from the reference's undefined behaviour, so the input as it was found has a say
// too.
std::optional<Finding> fault_of_reference(const Finding& shrunk, const Failure& original, Jury& jury) {
    const bool is_unexplained =
        shrunk.verdict == Verdict::wa && !shrunk.declared && shrunk.diagnosis.cause.empty();
    if (!is_unexplained || shrunk.input == original.given.text || !original.round.answered_by ||
        jury.checked_program(*original.round.answered_by) == nullptr)
        return std::nullopt;
    Finding finding = std::move(explain({original}, jury).front());
    return finding.verdict == Verdict::je ? std::optional(std::move(finding)) : std::nullopt;
}

// A reference that shifts too far is wrong one step before that is undefined: at n = 31 for 1 << n. That is
// just where shrinking ends.
bool voids_shrunk_finding(const Finding& fault) {
    return fault.diagnosis.cause.find("shift") != std::string::npos;
}

Finding saved_as(Finding finding, const Minimised& minimised, const FindingStore& store) {
    finding.origin = minimised.sighting.origin;
    finding.flaky = minimised.sighting.flaky;
    finding.saved = minimised.sighting.file;
    finding.tokens_before_shrinking = minimised.tokens_before;
    std::ranges::copy(minimised.remarks, std::back_inserter(finding.remarks));
    store.save(finding);
    return finding;
}

std::vector<Finding> findings_from(const std::vector<Sighting>& sightings, Jury& jury,
                                   const FindingStore& store, const MinimiseOptions& options) {
    std::vector<Minimised> minimised;
    std::vector<Failure> failures;
    for (const Sighting& sighting : sightings) {
        MinimiseOptions own = options;
        const bool is_declared =
            jury.entrants()[sighting.failure.entrant].expect.allowed.contains(sighting.failure.verdict());
        if (is_declared && sightings.size() > 1) own.budget = std::min(own.budget, shrink_budget_of_declared);
        minimised.push_back(minimise(sighting, jury, own));
        failures.push_back(std::move(minimised.back().sighting.failure));
    }
    std::vector<Finding> shrunk = explain(failures, jury);
    std::vector<Finding> findings;
    for (std::size_t at = 0; at < shrunk.size(); ++at) {
        std::optional<Finding> fault = fault_of_reference(shrunk[at], sightings[at].failure, jury);
        if (fault)
            shrunk[at].remarks.emplace_back(
                "the reference is faulty on another input, so check the expected answer by hand");
        if (!fault || !voids_shrunk_finding(*fault))
            findings.push_back(saved_as(std::move(shrunk[at]), minimised[at], store));
        if (fault) findings.push_back(saved_as(std::move(*fault), {sightings[at]}, store));
    }
    return findings;
}

void list_programs(Jury& jury, StressOutcome& outcome) {
    for (std::size_t index = 0; index < jury.entrants().size(); ++index) {
        const Entrant& entrant = jury.entrants()[index];
        if (!entrant.judged) continue;
        ProgramOutcome program{entrant.name(), Verdict::ac, entrant.expect, entrant.solver.reference,
                               outcome.coverage.compared_by_entrant[index]};
        for (const Finding& finding : outcome.findings) {
            const bool is_named = std::ranges::any_of(finding.answers, [&](const AnswerGroup& group) {
                return std::ranges::count(group.programs, entrant.name()) > 0;
            });
            if (finding.program == entrant.name() || is_named) program.verdict = finding.verdict;
        }
        const bool has_jury_failed = std::ranges::count(outcome.findings, Verdict::je, &Finding::verdict) > 0;
        program.is_undecided = program.verdict == Verdict::ac && (program.compared == 0 || has_jury_failed);
        if (entrant.build.executable)
            program.launch = name_of(jury.referee(0).launchers().of(*entrant.build.executable).mode());
        outcome.programs.push_back(std::move(program));
    }
}

std::string why_nothing_was_compared(const Jury& jury, const SearchResult& result) {
    const Coverage& coverage = result.coverage;
    if (result.numbers_drawn == 0) return "there are no inputs; give --input or --gen";
    if (coverage.complete + coverage.partial + coverage.uncompared == 0)
        return "every input was refused by a validator, or beyond the bounds";
    if (!result.slow_references.empty())
        return result.slow_references.front() + " ran out of time or memory on every input";
    return jury.references().empty() ? "give a program that is right with --ref, or several programs"
                                     : "no other program could answer within its bounds";
}

void object(const Jury& jury, const SearchResult& result, StressOutcome& outcome) {
    const auto add = [&](Standing standing, std::string objection) {
        outcome.standing = worse(outcome.standing, standing);
        outcome.objections.push_back(std::move(objection));
    };
    for (const ProgramOutcome& program : outcome.programs) {
        if (program.verdict != Verdict::ac) continue;
        if (!program.expect.required.empty() && jury.problem().lowered.empty()) {
            add(Standing::failed, fmt::format("{} should get {}, but passed every case", program.program,
                                              program.expect.text()));
        } else if (program.compared == 0 && outcome.standing == Standing::passed &&
                   (!program.is_reference || outcome.coverage.partial == 0)) {
            add(Standing::unproven, fmt::format("no generated input was compared for {}: {}", program.program,
                                                why_nothing_was_compared(jury, result)));
        }
    }
    for (const std::string& generator : result.generators_stuck) {
        if (outcome.standing == Standing::passed)
            add(Standing::unproven, stuck_generator_objection(generator));
    }
}

void add_warnings(Jury& jury, const StressOptions& options, const SearchResult& result,
                  StressOutcome& outcome) {
    const Coverage& coverage = result.coverage;
    const std::uint64_t played = coverage.complete + coverage.partial + coverage.uncompared;
    if (coverage.has_empty_answer && !coverage.has_other_answer && jury.interactor() == nullptr)
        jury.warn(empty_outputs_warning());
    const bool is_clean = outcome.standing == Standing::passed;
    if (is_clean && !jury.validators().empty() && played * 2 < result.numbers_drawn)
        jury.warn(fmt::format("only {} of {} generated inputs were valid", with_commas(played),
                              with_commas(result.numbers_drawn)));
    if (is_clean && options.budget.cases && !options.budget.time &&
        coverage.complete < *options.budget.cases && result.sightings.empty())
        jury.warn(
            fmt::format("only {} could be run through every program", counted(coverage.complete, "case")));
    outcome.warnings = jury.warnings();
}

}  // namespace

StressOutcome stress(Jury& jury, const FindingStore& store, const StressOptions& options) {
    const bool is_usual = !options.budget.cases && !options.budget.time;
    SearchPlan plan{jury.runnable(), is_usual ? Budget{.time = usual_time} : options.budget, options.seed,
                    options.shard, is_usual};
    if (options.replays) {
        plan.first = saved_findings(store);
        std::ranges::move(stored_tests(jury.problem()), std::back_inserter(plan.first));
    }
    const std::optional<Seconds> whole_time = plan.budget.time;
    if (whole_time && options.checked_pass && !for_checked_pass(jury, {}).empty())
        *plan.budget.time *= 1 - checked_share;
    jury.prepare_launchers();
    SearchResult result = search(jury, plan);
    const bool is_whole = !was_cut_short(result.sightings);

    StressOutcome outcome{jury.problem().name,       options.seed,           result.time,
                          result.coverage,           result.stored_compared, {},
                          result.every_input_within, result.slow_references};
    if (jury.problem().spec && !jury.problem().spec_is_inferred)
        outcome.fields = by_field(jury.problem().bounded_spec(), result.coverage);
    outcome.numbers_drawn = result.numbers_drawn;
    std::vector<Sighting> sightings = result.sightings;
    hunt_declared(jury, options, sightings);
    const Lineup unchecked = for_checked_pass(jury, sightings);
    outcome.findings =
        findings_from(sightings, jury, store,
                      {options.shrink_budget, options.budget.cases.has_value(), false, options.seed});
    std::ranges::move(compile_errors(jury), std::back_inserter(outcome.findings));
    group_by_cause(outcome.findings);

    try {
        Seconds budget = std::max(result.time * checked_share / (1 - checked_share), shortest_checked_pass);
        if (whole_time) budget = std::min(budget, *whole_time * checked_share);
        CheckedPass pass = is_whole && options.checked_pass && !interrupted()
                               ? run_checked_pass(jury, unchecked, derive_seed(options.seed, 2), budget)
                               : CheckedPass();
        outcome.time += pass.time;
        outcome.suspicions = std::move(pass.suspicions);
    } catch (const Interrupted&) {
        // The standing says so.
    }
    for (Finding& suspicion : outcome.suspicions) store.save(suspicion);
    list_programs(jury, outcome);
    outcome.standing = standing_of(outcome.findings);
    if (is_whole && !interrupted()) object(jury, result, outcome);
    add_warnings(jury, options, result, outcome);
    return outcome;
}

StressOutcome shrink_case(Jury& jury, const FindingStore& store, const PlannedTest& test,
                          const StressOptions& options) {
    StressOutcome outcome{.problem = jury.problem().name, .seed = options.seed};
    outcome.coverage.compared_by_entrant.resize(jury.entrants().size());
    if (!jury.runnable().empty()) {
        const Clock::time_point start = Clock::now();
        const Case given = *test.make(jury.referee(0));
        Play how{.lineup = jury.runnable(), .fresh = true};
        for (std::size_t entrant = 0; entrant < jury.entrants().size(); ++entrant)
            how.patience.push_back({patience_on_chosen_tests * jury.limits_of(entrant).time});
        const Round round = jury.referee(0).play_one(given, how);
        outcome.coverage.add(given, round, how.lineup);
        outcome.time = since(start);
        std::vector<Sighting> sightings = sightings_in(given, round, how.lineup);
        if (sightings.empty()) {
            throw UserError(fmt::format("{}: nothing to shrink: {}", display_path(test.file),
                                        outcome.coverage.complete > 0 ? "no program fails on it"
                                        : round.too_slow.empty()
                                            ? "nothing crashes on it, and there is no answer; give --ref"
                                            : "the reference ran out of time or memory on it"));
        }
        for (Sighting& sighting : sightings) {
            sighting.origin = "on " + display_path(test.file);
            sighting.file = test.file;
        }
        outcome.findings =
            findings_from(sightings, jury, store, {options.shrink_budget, false, true, options.seed});
    }
    std::ranges::move(compile_errors(jury), std::back_inserter(outcome.findings));
    group_by_cause(outcome.findings);
    list_programs(jury, outcome);
    outcome.standing = standing_of(outcome.findings);
    outcome.warnings = jury.warnings();
    return outcome;
}

}  // namespace gauntlet
