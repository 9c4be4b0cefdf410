#include "findings/ledger.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/progress.h"
#include "cases/tests.h"
#include "findings/describe.h"
#include "findings/evidence.h"
#include "findings/explain.h"
#include "findings/suspect_lines.h"

namespace gauntlet {
namespace {

// Declared failures among several get no more than this.
constexpr Seconds shrink_budget_of_declared{1};
constexpr std::size_t most_declared_saved = 50;

bool share_cause(const Finding& a, const Finding& b) {
    const auto same = [&](Exhibit::Kind kind) {
        const Passage* first = a.exhibit(kind);
        const Passage* second = b.exhibit(kind);
        return first == second || (first != nullptr && second != nullptr && first->text() == second->text());
    };
    if (a.verdict != b.verdict || a.weight != b.weight || a.ending != b.ending ||
        a.exhibit(Exhibit::Kind::input) == nullptr || !same(Exhibit::Kind::input))
        return false;
    return (!a.location.empty() && a.location == b.location) ||
           (same(Exhibit::Kind::got) && (a.verdict != Verdict::re || a.cause == b.cause));
}

// Numbers the groups from 1, and puts the members of each together.
void group_by_cause(std::vector<Finding>& findings) {
    std::ranges::stable_sort(
        findings, {}, [](const Finding& finding) { return std::pair(!finding.is_news(), finding.weight); });
    std::size_t groups = 0;
    for (auto finding = findings.begin(); finding != findings.end(); ++finding) {
        const auto first = std::find_if(findings.begin(), finding,
                                        [&](const Finding& other) { return share_cause(other, *finding); });
        finding->group = first == finding ? ++groups : first->group;
    }
    std::ranges::stable_sort(findings, {}, &Finding::group);
}

// The reference's fault on the failure's input, if it has one there.
std::optional<Failure> audited(const Failure& failure, Worker& worker) {
    Rules rules = failure.rules;
    rules.audits_reference = true;
    Batch batch{worker, {&failure.given, 1}, rules, {failure.round}};
    audit_reference(batch);
    if (!batch.rounds.front().fault) return std::nullopt;
    Failure fault = failure;
    fault.round = std::move(batch.rounds.front());
    fault.guess.reset();
    return fault;
}

// The reference's wrong answer on one of the first short tests that have a stored one.
std::optional<Failure> failed_test_of(std::size_t reference, Worker& worker) {
    constexpr std::uintmax_t longest_test = 4 * kibibyte;
    const Programs& programs = worker.programs;
    int tests_left = 5;
    for (const PlannedTest& test : stored_tests(programs.problem())) {
        const std::optional<Case> given =
            fs::file_size(test.file) <= longest_test ? test.make(worker) : std::nullopt;
        if (!given || !given->answer) continue;
        const Rules rules{.lineup = {reference}, .isolation = Isolation::fresh, .excused = {reference}};
        Round round = judge_case(worker, *given, rules);
        if (round.failed(reference) && round.runs[reference]->verdict == Verdict::wa) {
            round.fault = {programs[reference].name(),
                           "the reference's answer is not the stored one: " + round.runs[reference]->message,
                           {},
                           reference};
            return Failure::of(reference, rules, *given, std::move(round), programs);
        }
        if (--tests_left == 0) break;
    }
    return std::nullopt;
}

}  // namespace

bool Ledger::has_failed(std::size_t program) const {
    return std::ranges::any_of(failures_, [&](const Failure& failure) {
        return failure.program == program && !failure.round.fault && failure.weight <= Weight::declared;
    });
}

void Ledger::tell_early(const Failure& failure, std::string_view activity) const {
    if (options_.announce && failure.weight == Weight::proven && !failure.round.fault &&
        !failure.is_among_peers())
        tell(fmt::format("{} gets {} {}; {} continues", programs_[failure.program].name(),
                         name_of(failure.verdict()), failure.origin, activity));
}

// Shrinking may lead to or away from the reference's undefined behaviour, so both inputs are looked at.
std::vector<Failure> Ledger::settled(const Failure& failure) {
    Failure small = failure;
    if (std::optional<ShrinkOptions> options = options_.shrinking) {
        if (failure.weight == Weight::declared && failures_.size() > 1)
            options->budget = std::min(options->budget, shrink_budget_of_declared);
        small = shrunk(failure, workers_, *options);
    }
    if (small.is_among_peers() && small.tokens_before > 0 && !programs_.references().empty() &&
        !interrupted()) {
        // By now the input may be small enough for a reference to say who is wrong.
        Rules rules = small.rules;
        rules.isolation = Isolation::fresh;
        rules.patience.clear();
        const Round round = judge_case(workers_.first(), small.given, rules);
        std::vector<Failure> decided =
            round.answered_by ? failures_in(small.given, round, rules, programs_) : std::vector<Failure>();
        for (Failure& one : decided)
            std::tie(one.origin, one.tokens_before) = std::tie(small.origin, small.tokens_before);
        if (!decided.empty()) return decided;
    }
    if (failure.verdict() != Verdict::wa || failure.weight != Weight::proven || !failure.round.answered_by ||
        interrupted())
        return {small};
    try {
        if (const std::optional<Failure> on_test =
                failed_test_of(*failure.round.answered_by, workers_.first())) {
            if (is_small_input(on_test->given.text)) return {*on_test};
            // That test may only be beyond the range of a brute force.
            small.reference_is_faulty = true;
            small.notes.push_back(fmt::format(
                "the reference is wrong {}, so check the expected answer by hand", on_test->origin));
        }
        const std::optional<Failure> small_fault = audited(small, workers_.first());
        const std::optional<Failure> first_fault =
            small.given.text == failure.given.text ? small_fault : audited(failure, workers_.first());
        if (!small_fault && !first_fault) return {small};
        if (small_fault && first_fault) return {*small_fault};
        Failure standing = small_fault ? failure : small;
        standing.reference_is_faulty = true;
        standing.notes.emplace_back(
            "the reference has a bug on another input, so check the expected answer by hand");
        return {small_fault ? *small_fault : *first_fault, standing};
    } catch (const Interrupted&) {
        return {small};
    }
}

void Ledger::explain_all(const std::vector<Failure>& failures, std::vector<Finding>& findings) {
    Lineup suspects;
    const auto wants_checked_build = [&](const Failure& failure) {
        // In a run of all a problem's solvers, a declared failure gets one line, and no build of its own.
        if (failure.weight == Weight::declared &&
            (!options_.explains_declared ||
             (programs_.runnable().size() > 1 && failure.verdict() != Verdict::re)))
            return false;
        return failure.verdict() != Verdict::tle && failure.verdict() != Verdict::ole &&
               (!failure.round.fault || failure.round.fault->reference);
    };
    for (const Failure& failure : failures) {
        if (wants_checked_build(failure))
            suspects.push_back(failure.round.fault ? *failure.round.fault->reference : failure.program);
    }
    try {
        throw_if_interrupted();
        programs_.prepare(suspects, Variant::checked);
        workers_.for_each(failures.size(), [&](std::size_t at, Worker& worker) {
            show_progress("looking for the cause in " + findings[at].program);
            explain(failures[at], wants_checked_build(failures[at]), worker, findings[at]);
            if (options_.shrinking && programs_.options().checked_builds)
                point_at_lines(failures[at], worker, findings[at]);
        });
    } catch (const Interrupted&) {
        // The findings stand without their causes.
    }
}

void Ledger::save(const Failure& failure, Finding& finding) {
    const Case& given = failure.given;
    // A file of a zip archive lies in the cache, which may be gone by the time of the replay.
    const bool has_own_file = !given.file.empty() && (!is_within(given.file, cache_folder()) ||
                                                      is_within(given.file, store_.folder()));
    const bool is_limited = failure.weight == Weight::declared && options_.longest_declared_saved != SIZE_MAX;
    const bool is_not_worth_it = is_limited && (given.text.size() >= options_.longest_declared_saved ||
                                                store_.saved().size() >= most_declared_saved);
    try {
        if (finding.replay.empty() || !failure.round.can_blame(given)) {
            finding.replay.clear();
        } else if (has_own_file || !is_not_worth_it) {
            finding.saved = has_own_file ? given.file : store_.save(finding.verdict, given);
        }
    } catch (const MachineError& error) {
        // The finding is still shown, since the screen is now the only place that has it.
        finding.unsaved = true;
        notices.add(fmt::format("a finding was not saved: {}", error.what()), Notice::Kind::machine_fault);
    }
    if (finding.saved.empty()) finding.replay.clear();
}

void Ledger::tell_of_doubt(const Failure& failure, const Finding& finding) {
    const std::string& name = programs_[failure.program].name();
    if (finding.weight == Weight::harmless) {
        notices.add(
            fmt::format("{} has undefined behaviour, though no answer was wrong: {}", name, finding.hint),
            Notice::Kind::warning, "undefined in " + name);
    } else if (finding.weight == Weight::unconfirmed) {
        notices.add(fmt::format("{} got {} once, but not when that input ran again; if it uses random "
                                "numbers, the clock or addresses, it may be wrong in some runs",
                                finding.program, name_of(finding.verdict)),
                    Notice::Kind::unsure, name);
    } else if (failure.round.may_be_outside_problem) {
        notices.add(fmt::format("{} gets {} on an input that may be outside the problem: the reference "
                                "refuses some inputs with exit status 43, and could not decide this one in "
                                "time; check the input, or use a faster reference",
                                finding.program, name_of(finding.verdict)),
                    Notice::Kind::unsure, name);
    } else if (finding.weight == Weight::guess) {
        notices.add(fmt::format("{} gets {} only on an input from a guessed spec; check that input against "
                                "the statement. To confirm the spec, give it with --input; or, if init "
                                "drafted it, remove its first line or its unread lines",
                                finding.program, name_of(finding.verdict)),
                    Notice::Kind::unsure, name);
    }
}

void Ledger::add_compile_errors(const std::string& check, ProblemResult& result) {
    for (std::size_t index = 0; index < result.programs.size(); ++index) {
        const Program& program = programs_[index];
        if (program.build.executable || !program.solver.baseline_of.empty()) continue;
        if (!program.build.lack.empty()) {
            notices.add(fmt::format("{} is skipped: {}", program.name(), program.build.lack),
                        Notice::Kind::not_done, program.name());
            continue;
        }
        Finding& finding = result.findings.emplace_back(describe_compile_error(index, programs_));
        finding.check = check;
        if (!check.empty()) result.programs[index].scores[check].add({Verdict::ce, finding.is_declared()});
    }
}

ProblemResult Ledger::close(const std::string& check) {
    const Problem& problem = programs_.problem();
    ProblemResult result{problem.name, problem.title, problem.limits, coverage.complete};
    if (!check.empty()) result.checks = {check};
    for (std::size_t index = 0; index < programs_.size() && programs_[index].is_judged; ++index) {
        const Program& program = programs_[index];
        result.programs.push_back(
            {program.name(), program.expect.sound() ? "" : program.expect.text(), program.solver.reference});
        if (!check.empty())
            result.programs.back().scores[check] = {.compared = coverage.of(index).inputs,
                                                    .test_cases = coverage.of(index).test_cases};
    }
    const auto blame = [&](std::size_t program, const Finding& finding) {
        if (!check.empty() && program < result.programs.size() && finding.weight <= Weight::declared)
            result.programs[program].scores[check].add({finding.verdict, finding.is_declared()});
    };

    std::vector<Failure> failures;
    for (const Failure& failure : failures_)
        std::ranges::move(settled(failure), std::back_inserter(failures));
    for (const Failure& failure : failures)
        save(failure, result.findings.emplace_back(describe(failure, programs_)));
    // With one program, no other finding can come before the first, or share its heading.
    if (options_.announce && (failures.size() == 1 || (!failures.empty() && result.programs.size() == 1)) &&
        failures.front().weight == Weight::proven && programs_.runnable().size() == result.programs.size() &&
        !may_blame_reference(failures.front(), programs_, result.findings.front()))
        options_.announce(result.findings.front());
    explain_all(failures, result.findings);
    for (std::size_t at = 0; at < failures.size(); ++at) {
        const Failure& failure = failures[at];
        Finding& finding = result.findings[at];
        finding.check = check.empty() ? failure.given.name : check;
        tell_of_doubt(failure, finding);
        if (failure.round.fault) {
            blame(failure.round.fault->reference.value_or(SIZE_MAX), finding);
            continue;
        }
        for (const std::size_t program :
             failure.verdict() == Verdict::differ ? failure.rules.lineup : Lineup{failure.program})
            blame(program, finding);
    }
    add_compile_errors(check, result);
    group_by_cause(result.findings);

    result.notices = workers_.notices();
    result.notices.add(notices);
    require_a_real_comparison(programs_, coverage, result.notices);
    if (interrupted()) result.notices.add("the run was interrupted", Notice::Kind::interrupted);
    result.coverage = coverage;
    return result;
}

}  // namespace gauntlet
