#include "timing/stopwatch.h"

#include <sched.h>

#include <algorithm>

#include "base/hash.h"

namespace gauntlet::timing {

Stopwatch::Stopwatch(Jury& jury) : jury_(jury) {
    jury_.workshop().sandbox(0).pin(sched_getcpu());
}

Stopwatch::~Stopwatch() {
    jury_.workshop().sandbox(0).pin(-1);
}

Judgement Stopwatch::run(std::size_t entrant, const Case& given, Seconds time) const {
    const auto lock = jury_.workshop().alone();
    return referee().execute(*jury_.entrants()[entrant].build.executable, given,
                             given.answer ? &*given.answer : nullptr,
                             jury_.limits_of(entrant).with_time(time));
}

std::optional<Lap> Stopwatch::repeat(Contender& contender, const Heat& heat) const {
    // One run of many may stray over the limit; the median decides.
    constexpr double allowance = 2;
    const Clock::time_point start = Clock::now();
    const Case& given = *heat.given;
    Judgement judgement = run(contender.entrant, given, allowance * jury_.limits_of(contender.entrant).time);
    if (judgement.verdict == Verdict::ac && given.answer && hash64(judgement.run.output) != heat.output_hash)
        referee().check(given, *given.answer, judgement);
    contender.memory = std::max(contender.memory, judgement.run.memory);
    if (judgement.verdict == Verdict::ac) return Lap{judgement.run.cpu, judgement.run.wall, since(start)};
    contender.mishap = {failure_of(contender.entrant, given, std::move(judgement)), heat.name, {}, true};
    return std::nullopt;
}

Failure Stopwatch::failure_of(std::size_t entrant, const Case& given, Judgement judgement) const {
    Round round;
    round.runs.resize(jury_.entrants().size());
    if (judgement.verdict == Verdict::je) {
        const Arbiter* arbiter = jury_.checker() != nullptr ? jury_.checker() : jury_.interactor();
        round.fault = {arbiter->name(), judgement.message};
    }
    round.runs[entrant] = std::move(judgement);
    return Failure::of(entrant, {entrant}, given, std::move(round));
}

Play Stopwatch::play_of(Lineup lineup) const {
    Play how{.lineup = std::move(lineup), .fresh = true, .excuses_references = false};
    for (std::size_t entrant = 0; entrant < jury_.entrants().size(); ++entrant)
        how.overtime.push_back(decisive_overtime * jury_.limits_of(entrant).time);
    return how;
}

std::vector<Finding> findings_of(const std::vector<Mishap>& mishaps, Jury& jury, const FindingStore& store) {
    std::vector<Failure> failures;
    failures.reserve(mishaps.size());
    for (const Mishap& mishap : mishaps) failures.push_back(mishap.failure);
    std::vector<Finding> findings = explain(failures, jury);
    for (std::size_t at = 0; at < findings.size(); ++at) {
        Finding& finding = findings[at];
        finding.origin = "on " + mishaps[at].input_name;
        finding.saved = mishaps[at].file;
        finding.flaky = mishaps[at].flaky;
        store.save(finding);
    }
    std::ranges::move(compile_errors(jury), std::back_inserter(findings));
    group_by_cause(findings);
    return findings;
}

}  // namespace gauntlet::timing
