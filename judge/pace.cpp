#include "judge/pace.h"

#include <algorithm>

namespace gauntlet {
namespace {

constexpr double tolerated_waste = 0.15;
constexpr Seconds least_tolerated_waste{0.25};
constexpr Seconds least_patience{0.04};
constexpr double patience_over_probe = 4;
constexpr double limits_on_chosen_tests = 10;

}  // namespace

Patience Pace::patience_of(std::size_t program, const CaseKind& kind) const {
    const Solver& solver = programs_[program].solver;
    const Seconds limit = programs_.limits_of(program).time;
    if (kind.is_chosen) return {limits_on_chosen_tests * limit};
    const Record& record = records_[program];
    const Family family = record.families.contains(kind.family) ? record.families.at(kind.family) : Family();
    const bool is_on_ladder = kind.rung && solver.up_to.empty();
    if (is_on_ladder && *kind.rung >= record.closed_rung) return {limit, 0};

    Patience patience{limit};
    // A solver that declares itself slow is waited for on the edge cases, the largest of which comes first.
    const bool is_awaited = options_.is_repeatable || kind.is_probe || (solver.slow && kind.is_edge);
    if (!record.quickest) return patience;  // there is nothing yet to judge its time by
    if (is_on_ladder && !is_awaited) {
        const Seconds usual =
            record.probe_times.contains(*kind.rung) ? record.probe_times.at(*kind.rung) : *record.quickest;
        patience.time =
            std::min(limit, std::max(family.patience, least_patience + patience_over_probe * usual));
    }
    const Seconds tolerated = tolerated_waste * since(start_) * programs_.executor().workers() +
                              (options_.gives_second_chance ? 1.5 * limit : least_tolerated_waste);
    if (wasted_ > tolerated) patience.below_bytes = family.slow_from_bytes;
    // Where the length of an input does not tell the slow from the quick, the whole family rests.
    if (wasted_ > 2 * tolerated && family.wasted > family.useful && kind.rung) patience.below_bytes = 0;
    return patience;
}

std::vector<Patience> Pace::patience(const CaseKind& kind, Seconds longest) const {
    const std::lock_guard lock(mutex_);
    std::vector<Patience> all;
    for (std::size_t program = 0; program < records_.size(); ++program) {
        all.push_back(patience_of(program, kind));
        all.back().time = std::min(all.back().time, longest);
    }
    return all;
}

void Pace::learn(const CaseKind& kind, const Rules& rules, std::span<const Case> cases,
                 std::span<const Round> rounds) {
    const std::lock_guard lock(mutex_);
    for (std::size_t program = 0; program < records_.size(); ++program) {
        Record& record = records_[program];
        Family& family = record.families[kind.family];
        for (std::size_t at = 0; at < rounds.size(); ++at) {
            const std::optional<Run>& run = rounds[at].runs[program];
            if (!run || run->verdict == Verdict::tle) continue;
            family.useful += run->result.wall;
            record.quickest = std::min(record.quickest.value_or(Seconds::max()), run->result.cpu);
            if (cases[at].text.size() >= family.slow_from_bytes)
                family.slow_from_bytes = cases[at].text.size() + 1;
            if (kind.is_probe) record.probe_times[*kind.rung] = run->result.cpu;
        }
    }
    for (std::size_t at = 0; at < rounds.size(); ++at) {
        for (const SlowRun& slow : rounds[at].too_slow)
            learn_of_timeout(slow, kind,
                             rules.patience.empty() ? programs_.limits_of(slow.program).time
                                                    : rules.patience[slow.program].time,
                             cases[at].text.size());
    }
}

void Pace::learn_of_timeout(const SlowRun& slow, const CaseKind& kind, Seconds waited, std::size_t bytes) {
    Record& record = records_[slow.program];
    Family& family = record.families[kind.family];
    // It only ran out of our patience unless that was its whole limit, or it stopped well before.
    record.was_slow |= waited >= programs_.limits_of(slow.program).time || slow.wasted < waited / 2 ||
                       family.wasted > Seconds(0);
    wasted_ += slow.wasted;
    // Off the ladder, inputs of one size differ widely in length, so a second timeout rules out shorter ones
    // too.
    const bool is_repeated = !kind.rung && family.wasted > Seconds(0) && options_.gives_second_chance;
    family.slow_from_bytes =
        std::min(family.slow_from_bytes,
                 is_repeated ? std::max<std::size_t>(bytes / 8, std::min<std::size_t>(bytes, 1000)) : bytes);
    family.wasted += slow.wasted;
    family.patience = 2 * waited;
    if (kind.is_probe) record.closed_rung = std::min(record.closed_rung, *kind.rung);
}

std::vector<std::string> Pace::too_slow() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> names;
    for (const std::size_t reference : programs_.references()) {
        if (records_[reference].was_slow) names.push_back(programs_[reference].name());
    }
    return names;
}

}  // namespace gauntlet
