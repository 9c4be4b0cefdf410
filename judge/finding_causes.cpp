// From a failure to a finding: what to show, and what the checked builds say about it.
#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "judge/doubts.h"
#include "judge/finding.h"

namespace gauntlet {
namespace {

constexpr std::string_view advice_on_bounds =
    "if the reference only copes with small inputs, bound them, as with --max n=10";

std::vector<AnswerGroup> answer_groups(const Failure& failure, const Jury& jury) {
    std::vector<AnswerGroup> groups;
    for (const std::size_t entrant : failure.lineup) {
        const Judgement& judgement = *failure.round.runs[entrant];
        groups.resize(std::max(groups.size(), judgement.answer_group + 1));
        AnswerGroup& group = groups[judgement.answer_group];
        if (group.programs.empty()) group.output = judgement.run.output;
        if (group.programs.empty() && judgement.difference) {
            group.differs_at = judgement.difference->got_offset;
            if (judgement.answer_group == 1)
                groups.front().differs_at = judgement.difference->expected_offset;
        }
        group.programs.push_back(jury.entrants()[entrant].name());
    }
    return groups;
}

Finding describe(const Failure& failure, const Jury& jury) {
    Finding finding = failure.round.fault ? finding_of(*failure.round.fault) : Finding();
    // A generator's failure has nobody to replay, and may have no input either.
    if (!failure.lineup.empty()) finding.replay = replay_of(failure.lineup, jury);
    if (!failure.lineup.empty() || !failure.given.text.empty()) finding.input = failure.given.text;
    if (failure.round.fault) {
        if (const std::optional<std::size_t> reference = failure.round.fault->reference) {
            finding.errors = jury.entrants()[*reference].build.executable->with_own_paths(finding.errors);
            if (jury.problem().spec) finding.remarks.emplace_back(advice_on_bounds);
        } else if (const std::optional<std::size_t> checked = failure.round.fault->checked) {
            finding.remarks.push_back("it was ruling on " + jury.entrants()[*checked].name());
            if (jury.interactor() == nullptr) finding.output = failure.round.runs[*checked]->run.output;
        }
        return finding;
    }
    const Entrant& entrant = jury.entrants()[failure.entrant];
    const Judgement& judgement = *failure.round.runs[failure.entrant];
    finding.program = entrant.name();
    finding.verdict = judgement.verdict;
    finding.declared = entrant.expect.allowed.contains(judgement.verdict);
    finding.message = judgement.message;
    finding.ending = judgement.run.ending;
    if (!finding.declared) finding.remarks = doubts_about(failure, jury);
    finding.transcript = judgement.transcript;
    if (!judgement.sanitized) finding.errors = entrant.build.executable->with_own_paths(judgement.run.errors);
    if (judgement.verdict == Verdict::differ) finding.answers = answer_groups(failure, jury);
    if (judgement.verdict == Verdict::wa && jury.interactor() == nullptr) {
        if (const std::string* answer = failure.round.answer(failure.given)) finding.expected = *answer;
        finding.output = judgement.run.output;
        finding.difference = judgement.difference;
    }
    return finding;
}

// Those whose checked builds may have something to say about it.
Lineup suspects(const Failure& failure, const Jury& jury) {
    if (failure.round.fault)
        return failure.round.fault->reference ? Lineup{*failure.round.fault->reference} : Lineup();
    const Verdict verdict = failure.verdict();
    const bool is_declared = jury.entrants()[failure.entrant].expect.allowed.contains(verdict);
    if (!jury.options().checked_builds || verdict == Verdict::tle || verdict == Verdict::ole) return {};
    if (is_declared && !jury.options().explains_declared) return {};
    // In a run of all a problem's solvers, a declared failure gets one line, and no build of its own.
    if (is_declared)
        return jury.runnable().size() > 1 && verdict != Verdict::re ? Lineup() : Lineup{failure.entrant};
    if (verdict != Verdict::wa || !failure.round.answered_by) return {failure.entrant};
    return {failure.entrant, *failure.round.answered_by};
}

Diagnosis under_sanitizers(std::size_t entrant, const Failure& failure, Referee& referee) {
    const Jury& jury = referee.jury();
    const std::optional<RunResult> run =
        referee.run_checked(entrant, failure.given, failure.round.answer(failure.given),
                            checked_slowdown * jury.limits_of(entrant).time);
    if (!run || run->succeeded()) return {};
    // Frames are larger in a checked build, so its stack overflow only counts if the plain one crashed.
    const bool crashed = failure.verdict() != Verdict::wa && failure.verdict() != Verdict::differ;
    return crashed || !is_out_of_room(*run) ? diagnose(*jury.checked_program(entrant), run->errors)
                                            : Diagnosis();
}

void add_diagnosis(const Failure& failure, Finding& finding, Referee& referee) {
    const Jury& jury = referee.jury();
    const std::optional<JuryFault>& fault = failure.round.fault;
    if (fault && !fault->reference) return;
    const std::size_t entrant = fault ? *fault->reference : failure.entrant;
    if (fault || finding.verdict == Verdict::re || finding.verdict == Verdict::mle)
        finding.diagnosis = diagnose(*jury.entrants()[entrant].build.executable,
                                     fault ? fault->errors : failure.round.runs[entrant]->run.errors);
    const Lineup wanted = suspects(failure, jury);
    if (wanted.empty() || (!fault && failure.round.runs[entrant]->sanitized)) return;
    if (Diagnosis found = under_sanitizers(entrant, failure, referee); !found.cause.empty())
        finding.diagnosis = std::move(found);
    if (wanted.size() < 2 || !finding.diagnosis.cause.empty()) return;

    finding.diagnosis = under_sanitizers(wanted[1], failure, referee);
    if (finding.diagnosis.cause.empty()) return;
    finding.message = fmt::format(
        "{} disagrees with the reference, but the reference has undefined behaviour here", finding.program);
    finding.remarks.emplace_back(advice_on_bounds);
    finding.program = jury.entrants()[wanted[1]].name();
    finding.verdict = Verdict::je;
}

}  // namespace

std::vector<Finding> explain(const std::vector<Failure>& failures, Jury& jury) {
    std::vector<Finding> findings;
    Lineup wanted;
    for (const Failure& failure : failures) {
        findings.push_back(describe(failure, jury));
        std::ranges::copy(suspects(failure, jury), std::back_inserter(wanted));
    }
    try {
        if (jury.options().checked_builds) jury.build_checked(wanted);
        parallel_for(failures.size(), jury.workshop().workers(), [&](std::size_t index, std::size_t worker) {
            show_progress("looking for the cause in " + findings[index].program);
            add_diagnosis(failures[index], findings[index], jury.referee(worker));
        });
    } catch (const Interrupted&) {
        // The findings stand without their causes, and the caller sees the interrupt for itself.
    }
    return findings;
}

}  // namespace gauntlet
