#include "judge/finding.h"

#include <algorithm>

#include "base/interrupt.h"

namespace gauntlet {
namespace {

bool share_cause(const Finding& a, const Finding& b) {
    if (a.verdict != b.verdict || a.declared != b.declared || !a.input || !b.input) return false;
    if (!a.diagnosis.file.empty() && a.diagnosis.location() == b.diagnosis.location() && a.input == b.input)
        return true;
    if ((a.ending == Ending::stalled) != (b.ending == Ending::stalled)) return false;
    return a.input == b.input && a.output == b.output &&
           (a.verdict != Verdict::re || a.diagnosis.cause == b.diagnosis.cause);
}

}  // namespace

Failure Failure::of(std::size_t entrant, const Lineup& played, Case given, Round round) {
    Lineup lineup;
    std::ranges::copy_if(played, std::back_inserter(lineup), [&](std::size_t other) {
        if (round.fault || other == entrant) return true;
        const bool both_differ = round.runs[entrant]->verdict == Verdict::differ && round.runs[other] &&
                                 round.runs[other]->verdict == Verdict::differ;
        return both_differ || (round.runs[entrant]->verdict == Verdict::wa && other == round.answered_by);
    });
    return {entrant, std::move(lineup), std::move(given), std::move(round)};
}

std::vector<Finding> compile_errors(const Jury& jury) {
    std::vector<Finding> findings;
    for (const Entrant& entrant : jury.entrants()) {
        if (entrant.build.executable) continue;
        findings.push_back(
            {.program = entrant.name(),
             .verdict = Verdict::ce,
             .declared = entrant.expect.allowed.contains(Verdict::ce),
             .message = entrant.build.messages,
             .replay = replay_of({static_cast<std::size_t>(&entrant - jury.entrants().data())}, jury)});
        findings.back().replay.insert(findings.back().replay.end(), {{"--case"}, {"/dev/null"}});
    }
    return findings;
}

Finding finding_of(const JuryFault& fault) {
    return {
        .program = fault.program, .verdict = Verdict::je, .message = fault.message, .errors = fault.errors};
}

void group_by_cause(std::vector<Finding>& findings) {
    std::stable_partition(findings.begin(), findings.end(),
                          [](const Finding& finding) { return !finding.declared; });
    std::size_t groups = 0;
    for (auto finding = findings.begin(); finding != findings.end(); ++finding) {
        const auto first = std::find_if(findings.begin(), finding,
                                        [&](const Finding& other) { return share_cause(other, *finding); });
        finding->group = first == finding ? ++groups : first->group;
    }
    std::ranges::stable_sort(findings, {}, &Finding::group);
}

Standing standing_of(const std::vector<Finding>& findings) {
    Standing standing = interrupted() ? Standing::interrupted : Standing::passed;
    for (const Finding& finding : findings) {
        if (finding.unsaved) standing = worse(standing, Standing::broken);
        if (!finding.declared)
            standing = worse(standing, finding.verdict == Verdict::je ? Standing::broken : Standing::failed);
    }
    return standing;
}

}  // namespace gauntlet
