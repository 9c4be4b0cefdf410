#include "stress/confirmation.h"

#include <algorithm>

namespace gauntlet {
namespace {

bool was_all_fresh(const Round& round, std::size_t entrant) {
    const auto is_fresh = [](const std::optional<Judgement>& judgement) {
        return !judgement || judgement->run.fresh;
    };
    if (round.runs[entrant]->verdict == Verdict::differ) return std::ranges::all_of(round.runs, is_fresh);
    const bool needs_answer = round.runs[entrant]->verdict == Verdict::wa && round.answered_by;
    return is_fresh(round.runs[entrant]) && (!needs_answer || is_fresh(round.runs[*round.answered_by]));
}

void distrust_contradicted(const Round& first, const Round& second, Referee& referee) {
    for (std::size_t entrant = 0; entrant < first.runs.size(); ++entrant) {
        if (!first.runs[entrant] || !second.runs[entrant] || first.runs[entrant]->run.fresh) continue;
        const RunResult& quick = first.runs[entrant]->run;
        const RunResult& fresh = second.runs[entrant]->run;
        if (quick.output != fresh.output || quick.succeeded() != fresh.succeeded())
            referee.launchers().of(*referee.jury().entrants()[entrant].build.executable).distrust();
    }
}

// Either a fast launcher was wrong, or the program is so now and then. Only fresh processes can tell which.
void hunt_in_fresh_processes(const Round& first, std::size_t entrant, Jury& jury) {
    if (first.runs[entrant]->run.ending != Ending::exited) return;
    for (std::size_t other = 0; other < first.runs.size(); ++other) {
        const bool is_involved =
            other == entrant || other == first.answered_by || first.runs[entrant]->verdict == Verdict::differ;
        if (is_involved && first.runs[other]) jury.keep_plain(*jury.entrants()[other].build.executable);
    }
    jury.warn(jury.entrants()[entrant].name() +
              " failed once in a fast run, but not in a fresh process; it may be flaky, and ran in fresh "
              "processes from then on");
}

// The program said the same both times, so it is the reference that changed its mind.
bool reference_wavers(const Round& first, const Round& second, std::size_t entrant) {
    return first.runs[entrant]->verdict == Verdict::wa && first.answered_by &&
           first.answered_by == second.answered_by && second.runs[entrant] &&
           first.runs[entrant]->run.output == second.runs[entrant]->run.output &&
           first.runs[*first.answered_by]->run.output != second.runs[*second.answered_by]->run.output;
}

// A declared failure in a fresh process is what everyone expects, and may be slow to repeat.
bool needs_no_repeat(const Round& round, const Play& how, const Jury& jury) {
    return !round.fault && std::ranges::all_of(how.lineup, [&](std::size_t entrant) {
        return !round.failed(entrant) ||
               (jury.entrants()[entrant].expect.allowed.contains(round.runs[entrant]->verdict) &&
                was_all_fresh(round, entrant));
    });
}

}  // namespace

bool is_suspect(const Round& round) {
    return round.fault || std::ranges::any_of(round.runs, [](const std::optional<Judgement>& judgement) {
               return judgement && judgement->verdict != Verdict::ac;
           });
}

std::vector<Sighting> sightings_in(const Case& given, const Round& round, const Lineup& lineup) {
    if (round.fault) return {{Failure::of(lineup.front(), lineup, given, round)}};
    std::vector<Sighting> sightings;
    for (const std::size_t entrant : lineup) {
        if (!round.failed(entrant)) continue;
        Failure failure = Failure::of(entrant, lineup, given, round);
        if (failure.verdict() != Verdict::differ || entrant == failure.lineup.front())
            sightings.push_back({std::move(failure)});
    }
    return sightings;
}

std::vector<Sighting> confirm(const Case& given, Round& round, Play how, Referee& referee) {
    const Jury& jury = referee.jury();
    const Round first = round;
    if (!needs_no_repeat(round, how, jury)) {
        how.fresh = true;
        how.alone = std::ranges::any_of(round.runs, [](const auto& judgement) {
            return judgement && judgement->run.ending == Ending::out_of_time;
        });
        // A reference that has answered is waited for again, however little time is left.
        for (std::size_t entrant = 0; entrant < how.patience.size(); ++entrant) {
            const bool was_slow = std::ranges::count(round.too_slow, entrant, &SlowReference::entrant) > 0;
            how.patience[entrant] = {jury.limits_of(entrant).time,
                                     was_slow ? 0 : how.patience[entrant].below_bytes};
        }
        round = referee.play_one(given, how);
        distrust_contradicted(first, round, referee);
    }
    std::vector<Sighting> sightings = sightings_in(given, round, how.lineup);
    if (round.fault) return sightings;
    if (first.fault && first.fault->reference)
        referee.launchers().of(*jury.entrants()[*first.fault->reference].build.executable).distrust();

    for (Sighting& earlier : sightings_in(given, first, how.lineup)) {
        const std::size_t entrant = earlier.failure.entrant;
        // Running alone is what settles a timeout, so one that goes away is no fault at all.
        earlier.flaky = first.fault ? first.fault->was_fresh
                                    : !round.failed(entrant) && round.too_slow.empty() &&
                                          was_all_fresh(first, entrant) &&
                                          first.runs[entrant]->run.ending != Ending::out_of_time;
        if (earlier.flaky && !first.fault && reference_wavers(first, round, entrant))
            earlier.failure.round.fault = {jury.entrants()[*first.answered_by].name(),
                                           "the reference gave two different answers to this input"};
        if (earlier.flaky) {
            sightings.push_back(std::move(earlier));
        } else if (!first.fault && !round.failed(entrant) && !was_all_fresh(first, entrant)) {
            hunt_in_fresh_processes(first, entrant, referee.jury());
        }
    }
    return sightings;
}

}  // namespace gauntlet
