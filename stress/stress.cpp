#include "stress/stress.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "findings/evidence.h"
#include "judge/pace.h"

namespace gauntlet {
namespace {

constexpr Seconds longest_hunt{20};
constexpr const char* stress_check = "stress";

bool was_cut_short(const Ledger& ledger) {
    return interrupted() || std::ranges::any_of(ledger.failures(), [&](const Failure& failure) {
               return failure.ends_search(ledger.programs()) && failure.weight != Weight::unconfirmed;
           });
}

// With --min or --max, a declared fault may be out of reach.
bool must_fail(const Programs& programs, std::size_t program) {
    return !programs[program].expect.required.empty() && !programs.problem().is_bounded();
}

// A short budget is no reason to say that a declared fault is not there, so those programs get a search of
// their own.
void hunt_declared(Ledger& ledger, std::uint64_t seed) {
    const Programs& programs = ledger.programs();
    SearchPlan plan{.budget = {.time = longest_hunt}, .is_open_ended = true, .seed = seed};
    for (const std::size_t program : programs.runnable()) {
        if (ledger.has_failed(program)) continue;
        if (must_fail(programs, program)) plan.hunted.push_back(program);
        if (must_fail(programs, program) || programs.references().empty()) plan.lineup.push_back(program);
    }
    if (plan.hunted.empty() || was_cut_short(ledger)) return;
    const Coverage coverage = search(ledger, plan).coverage;
    ledger.coverage.by_program.resize(programs.size());
    for (const std::size_t program : plan.hunted)
        ledger.coverage.by_program[program].inputs += coverage.of(program).inputs;
    for (const std::size_t program : plan.hunted) {
        if (ledger.has_failed(program) || was_cut_short(ledger)) continue;
        const std::string& name = programs[program].name();
        ledger.notices.add(
            fmt::format("{} should get {}, but passed every input", name, programs[program].expect.text()),
            Notice::Kind::not_as_declared, name);
    }
}

std::string refusals_text(const Problem& problem, const SearchResult& found) {
    if (problem.validators.empty() || found.cases_made >= found.cases_missed) return "";
    return fmt::format("{} accepted only {} of {} generated inputs", problem.validators.front().source.name,
                       with_commas(found.cases_made), with_commas(found.cases_made + found.cases_missed));
}

std::string advice_on_few_cases(const Programs& programs, const SearchResult& found) {
    const Coverage& coverage = found.coverage;
    if (!programs.can_compare(programs.runnable()))
        return fmt::format(
            "{} ran without a crash, a timeout or an answer that changes; to check the answers, {}",
            counted(coverage.inputs(), "input"), advice_on_comparing(programs, coverage));
    if (std::string refused = refusals_text(programs.problem(), found); !refused.empty())
        return refused + "; write its rules in the spec, or give a generator with --gen";
    if (programs.problem().spec_is_guess) return "describe the inputs with --input";
    if (coverage.inputs() == 0)
        return "no input could be made, or each was beyond the bounds or outside the problem";
    if (coverage.complete + coverage.partial == 0 ||
        coverage.uncompared > 2 * (coverage.complete + coverage.partial))
        return advice_on_comparing(programs, coverage);
    if (found.repeats > coverage.inputs())
        return "equal inputs count only once; make the inputs more varied, or ask for fewer with --cases";
    return "give a longer --for, or ask for fewer with --cases";
}

void weigh_evidence(const Programs& programs, const StressOptions& options, const SearchResult& found,
                    ProblemResult& result) {
    const std::optional<std::uint64_t> cases = options.budget.cases;
    for (ProgramResult& program : result.programs)
        program.scores[stress_check].is_exhaustive = found.is_exhaustive;
    require_test_cases(result, stress_check, std::min(fewest_test_cases, cases.value_or(fewest_test_cases)),
                       advice_on_few_cases(programs, found));
    // Further searches, as in a night, would only count the same ones again.
    if (result.status() == Status::inconclusive && found.repeats > 4 * found.coverage.inputs() + 20)
        result.notices.add("the same few inputs came again and again", Notice::Kind::cannot_fail,
                           repeats_subject);
    if (result.status() != Status::passed) return;
    if (const std::string refused = refusals_text(programs.problem(), found); !refused.empty())
        result.notices.add(refused, Notice::Kind::warning, "refused inputs");
    if (cases && !options.budget.time && found.coverage.complete < *cases && result.findings.empty())
        result.notices.add(fmt::format("only {} could be run through every program",
                                       counted(found.coverage.complete, "input")),
                           Notice::Kind::warning, "complete cases");
}

Outcome closed(Ledger& ledger, std::uint64_t seed, Seconds time) {
    Outcome outcome{Outcome::Command::stress, {ledger.close(stress_check)}, seed, time};
    const Programs& programs = ledger.programs();
    for (const std::size_t program : programs.runnable()) {
        const bool is_plain =
            !programs.problem().files.input.empty() || !programs.problem().files.output.empty();
        outcome.problem().programs[program].launch = name_of(
            is_plain ? LaunchMode::plain : programs.executor().mode(0, programs[program].executable()));
    }
    return outcome;
}

}  // namespace

void require_inputs(const Problem& problem) {
    if (problem.generates()) return;
    if (problem.has_unrun_validator)
        throw UserError(
            "the package's validator cannot be run, so nothing could tell whether a guessed input is valid; "
            "give --input or --validator");
    refuse(
        "there are no inputs to try; describe them with --input 'int n in 1..100; int a[n] in 1..1e9', or "
        "give --gen or -p",
        problem.notices);
}

Outcome stress(const Programs& programs, const FindingStore& store, const StressOptions& options) {
    const Problem& problem = programs.problem();
    Ledger ledger(
        programs, store,
        {ShrinkOptions{options.shrink_budget, options.budget.cases.has_value(), false, options.seed}, true,
         options.longest_declared_saved, options.announce});
    const bool is_open_ended = !options.budget.cases && !options.budget.time;
    SearchPlan plan{programs.runnable(),
                    {},
                    is_open_ended ? Budget{.time = options.usual_time} : options.budget,
                    is_open_ended,
                    options.seed,
                    options.shard};
    if (options.replays) plan.stored = saved_findings(store) + stored_tests(problem);
    // Waiting for a solver that is meant to be too slow would use up the others' time, so it is hunted
    // afterwards.
    std::erase_if(plan.lineup, [&](std::size_t program) {
        return must_fail(programs, program) && programs[program].expect.required == std::set{Verdict::tle};
    });
    if (!programs.options().sanitize) plan.last_stage = options.last_stage;

    programs.prepare_all();
    const SearchResult found = search(ledger, plan);
    ledger.coverage = found.coverage;
    if (problem.spec && !problem.spec_is_guess) ledger.coverage.bounds = field_bounds(problem.bounded_spec());
    hunt_declared(ledger, derive_seed(options.seed, 1));
    report_capped_size(problem, Notice::Kind::warning, ledger.notices);

    const bool is_whole = !was_cut_short(ledger);
    if (is_whole && ledger.failures().empty() && !found.is_exhaustive) {
        require_reach(ledger, options.seed);
        if (!options.budget.cases) require_large_inputs(ledger.coverage, ledger.notices);
    }
    Outcome outcome = closed(ledger, options.seed, found.time);
    outcome.problem().numbers_drawn = found.numbers_drawn;
    if (is_whole) weigh_evidence(programs, options, found, outcome.problem());
    return outcome;
}

Outcome shrink_case(const Programs& programs, const FindingStore& store, const PlannedTest& test,
                    const StressOptions& options) {
    Ledger ledger(programs, store,
                  {.shrinking = ShrinkOptions{options.shrink_budget, false, true, options.seed},
                   .announce = options.announce});
    if (programs.runnable().empty()) return closed(ledger, options.seed, Seconds(0));
    const Clock::time_point start = Clock::now();
    Case given = *test.make(ledger.workers().first());
    given.name = display_path(test.file);
    const Rules rules{programs.runnable(), Isolation::fresh, programs.references(),
                      Pace(programs, {}).patience({.is_chosen = true})};
    const Round round = judge_case(ledger.workers().first(), given, rules);
    for (Failure& failure : failures_in(given, round, rules, programs)) ledger.add(std::move(failure));
    ledger.coverage.add(given, round, rules.lineup);
    ledger.coverage.complete = std::exchange(ledger.coverage.stored, 0);
    if (ledger.failures().empty()) {
        throw UserError(
            fmt::format("{}: nothing to shrink: {}", given.name,
                        ledger.coverage.complete > 0 ? "no program fails on it"
                        : round.is_outside_problem   ? "the reference says that it is outside the problem"
                        : round.too_slow.empty() ? "nothing crashes on it, and there is no answer; give --ref"
                                                 : "the reference ran out of time or memory on it"));
    }
    return closed(ledger, options.seed, since(start));
}

}  // namespace gauntlet
