#include "stress/reference_pace.h"

#include <algorithm>

namespace gauntlet {
namespace {

constexpr double tolerated_waste = 0.15;
constexpr Seconds least_patience{0.04};
constexpr double patience_over_probe = 4;

}  // namespace

ReferencePace::ReferencePace(const Jury& jury, const std::vector<Stream>& streams, bool full_patience)
    : jury_(jury), streams_(streams), full_patience_(full_patience) {
    for (const std::size_t entrant : jury.references())
        references_.push_back({.entrant = entrant,
                               .probe_times = std::vector<Seconds>(streams.size()),
                               .records = std::vector<Record>(streams.size())});
}

Patience ReferencePace::patience_of(const Reference& reference, std::size_t stream) const {
    const Stream& of = streams_[stream];
    const Solver& solver = jury_.entrants()[reference.entrant].solver;
    const Seconds limit = jury_.limits_of(reference.entrant).time;
    const Record& record = reference.records[stream];
    const bool is_on_ladder = of.kind != Stream::Kind::generator && of.source == 0 && solver.up_to.empty();
    if (is_on_ladder && of.rung >= reference.closed_rung) return {limit, 0};

    Patience patience{limit};
    // The first rung has no probe, so there the quickest answer so far stands for one.
    const Seconds probe = of.rung > 0 ? reference.probe_times[of.rung] : reference.quickest;
    // A solver that declares itself slow is waited for on the edge cases, the largest of which comes first.
    const bool is_awaited = of.kind == Stream::Kind::probe || (solver.slow && of.kind == Stream::Kind::edges);
    if (!full_patience_ && is_on_ladder && !is_awaited)
        patience.time =
            std::min(limit, std::max(record.patience, least_patience + patience_over_probe * probe));
    if (!reference.has_answered) return patience;  // there is nothing yet that its time would be taken from
    if (wasted_ > tolerated_waste * work_) patience.below_bytes = record.slow_from_bytes;
    // Where the length of an input does not tell the slow from the quick, the whole stream rests.
    if (wasted_ > 2 * tolerated_waste * work_ && record.wasted > record.useful &&
        of.kind != Stream::Kind::generator)
        patience.below_bytes = 0;
    return patience;
}

std::vector<Patience> ReferencePace::patience(std::size_t stream, Seconds time_left) const {
    std::vector<Patience> all(jury_.entrants().size());
    for (const Reference& reference : references_) {
        Patience& patience = all[reference.entrant] = patience_of(reference, stream);
        patience.time = std::min(patience.time, time_left);
    }
    return all;
}

void ReferencePace::learn(std::size_t stream, const std::vector<Patience>& given, const Case& input,
                          const Round& round) {
    const Stream& of = streams_[stream];
    for (Reference& reference : references_) {
        Record& record = reference.records[stream];
        if (const std::optional<Judgement>& judgement = round.runs[reference.entrant]) {
            record.useful += judgement->run.wall;
            reference.quickest = reference.has_answered ? std::min(reference.quickest, judgement->run.cpu)
                                                        : judgement->run.cpu;
            reference.has_answered = true;
            if (input.text.size() >= record.slow_from_bytes) record.slow_from_bytes = input.text.size() + 1;
            if (of.kind == Stream::Kind::probe)
                reference.probe_times[of.rung] = judgement->run.cpu + Seconds(1e-6);
        }
        const auto slow = std::ranges::find(round.too_slow, reference.entrant, &SlowReference::entrant);
        if (slow == round.too_slow.end()) continue;
        const Seconds waited = given[reference.entrant].time;
        // It only ran out of our patience unless that was its whole limit, or it stopped well before.
        reference.was_slow |= waited >= jury_.limits_of(reference.entrant).time ||
                              slow->wasted < waited / 2 || record.wasted > Seconds(0);
        wasted_ += slow->wasted;
        record.wasted += slow->wasted;
        record.patience = (reference.has_answered ? 2 : 4) * waited;
        record.slow_from_bytes = std::min(record.slow_from_bytes, input.text.size());
        if (of.kind == Stream::Kind::probe) reference.closed_rung = std::min(reference.closed_rung, of.rung);
    }
}

std::vector<std::string> ReferencePace::too_slow() const {
    std::vector<std::string> names;
    for (const Reference& reference : references_) {
        if (reference.was_slow) names.push_back(jury_.entrants()[reference.entrant].name());
    }
    return names;
}

}  // namespace gauntlet
