#include "stress/likeness.h"

#include <algorithm>
#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "judge/cases.h"

namespace gauntlet {

bool Likeness::needs_answers() const {
    const Verdict verdict = original_.verdict();
    return verdict == Verdict::wa || verdict == Verdict::differ || verdict == Verdict::je;
}

bool Likeness::fails_alike(const Round& round) const {
    const std::optional<JuryFault>& fault = original_.round.fault;
    if (fault || round.fault)
        return fault && round.fault && round.fault->program == fault->program &&
               round.fault->message == fault->message;
    const Judgement& first = *original_.round.runs[original_.entrant];
    const std::optional<Judgement>& now = round.runs[original_.entrant];
    if (!now || now->verdict != first.verdict) return false;
    return first.verdict != Verdict::re || now->message == first.message;
}

std::optional<Case> Likeness::valid_case(const std::string& text, Referee& referee) const {
    Case given{text};
    const bool needs_ranges = std::ranges::any_of(
        jury_.entrants(), [](const Entrant& entrant) { return !entrant.solver.up_to.empty(); });
    if (needs_ranges) read_with_spec(*jury_.problem().spec, given, "");
    try {
        if (jury_.validators().empty() || !ask_validators({&given, 1}, referee).front()) return given;
    } catch (const JuryError&) {
        return std::nullopt;  // a validator need not survive all that a text shrinker tries
    }
    return std::nullopt;
}

std::optional<Likeness::Match> Likeness::first_in_chunk(
    std::span<const std::string> texts, const Play& how, Referee& referee,
    const std::function<bool(const std::string&)>& must_be_sure) const {
    std::vector<Case> cases;
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        std::optional<Case> given = valid_case(texts[at], referee);
        if (!given) continue;
        cases.push_back(std::move(*given));
        places.push_back(at);
    }
    for (std::size_t done = 0; done < cases.size();) {
        for (Round& round : referee.play(std::span(cases).subspan(done), how)) {
            const std::size_t at = done++;
            if (!fails_alike(round)) continue;
            const bool was_fresh = !round.fault && std::ranges::all_of(round.runs, [](const auto& judgement) {
                return !judgement || judgement->run.fresh;
            });
            if (!was_fresh && must_be_sure(cases[at].text)) {
                Play fresh = how;
                fresh.fresh = true;
                round = referee.play_one(cases[at], fresh);
            }
            if (fails_alike(round))
                return Match{places[at], Failure::of(original_.entrant, how.lineup, cases[at], round)};
        }
    }
    return std::nullopt;
}

std::optional<Likeness::Match> Likeness::first_match(
    std::span<const std::string> texts, const Play& how, Clock::time_point deadline,
    const std::function<bool(const std::string&)>& must_be_sure) {
    // Quick runs go in chunks, since handing each to a launcher would cost more than the run.
    const std::size_t chunk =
        std::clamp<std::size_t>(static_cast<std::size_t>(Seconds(0.0005) / attempt_time_), 1, 32);
    std::atomic<std::size_t> lowest = texts.size();
    std::optional<Match> found;
    std::mutex mutex;
    const auto try_chunk = [&](std::size_t index, std::size_t worker) {
        const std::size_t first = index * chunk;
        const Clock::time_point start = Clock::now();
        if (first > lowest || start > deadline) return;
        const std::size_t size = std::min(chunk, texts.size() - first);
        std::optional<Match> match =
            first_in_chunk(texts.subspan(first, size), how, jury_.referee(worker), must_be_sure);
        const std::lock_guard lock(mutex);
        if (!match) attempt_time_ = (attempt_time_ + since(start) / static_cast<double>(size)) / 2;
        if (!match || first + match->index > lowest) return;
        lowest = match->index += first;
        found = std::move(match);
    };
    parallel_for((texts.size() + chunk - 1) / chunk, jury_.workshop().workers(), try_chunk);
    return found;
}

std::optional<Failure> Likeness::confirmed(const std::string& text) const {
    std::optional<Case> given = valid_case(text, jury_.referee(0));
    if (!given) return std::nullopt;
    const Play real{.lineup = original_.lineup,
                    .fresh = true,
                    .alone = true,
                    .patience = needs_answers() ? std::vector<Patience>() : Play::ask_nobody(jury_)};
    Round round = jury_.referee(0).play_one(*given, real);
    if (!fails_alike(round)) return std::nullopt;
    return Failure::of(original_.entrant, original_.lineup, std::move(*given), std::move(round));
}

}  // namespace gauntlet
