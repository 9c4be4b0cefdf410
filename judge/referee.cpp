// The running half of the referee: who runs on which input, and under which limits.
#include "judge/referee.h"

#include <fmt/core.h>

#include <algorithm>

namespace gauntlet {
namespace {

// A busy neighbour on the same physical core can cost about this much.
constexpr double doubtful_excess = 1.5;

Judgement judgement_of(RunResult run, const Limits& limits) {
    Judgement judgement{.verdict = verdict_of(run, limits), .run = std::move(run)};
    if (judgement.verdict != Verdict::ac) judgement.message = describe_ending(judgement.run);
    return judgement;
}

bool is_too_slow(const Judgement& judgement) {
    return judgement.verdict == Verdict::tle || judgement.verdict == Verdict::mle;
}

bool contains(const Lineup& lineup, std::size_t entrant) {
    return std::ranges::find(lineup, entrant) != lineup.end();
}

}  // namespace

struct Referee::Batch {
    std::span<const Case> cases;
    const Play& how;
    std::vector<Round> rounds;  // shortened when a run ends the batch

    template <class Predicate>
    std::vector<std::size_t> where(Predicate wanted) const {
        std::vector<std::size_t> places;
        for (std::size_t at = 0; at < rounds.size(); ++at) {
            if (!rounds[at].fault && wanted(cases[at], rounds[at])) places.push_back(at);
        }
        return places;
    }

    bool may_ask(std::size_t reference, const Case& given) const {
        return how.patience.empty() || given.text.size() < how.patience[reference].below_bytes;
    }

    Limits reference_limits(const Jury& jury, std::size_t reference) const {
        const Limits limits = jury.limits_of(reference);
        return how.patience.empty() ? limits : limits.with_time(how.patience[reference].time);
    }
};

std::vector<Round> Referee::play(std::span<const Case> cases, const Play& how) {
    Batch batch{cases, how, std::vector<Round>(cases.size())};
    for (Round& round : batch.rounds) round.runs.resize(jury_.entrants().size());
    for (const std::size_t reference : jury_.references()) ask_reference(reference, batch);
    for (const std::size_t entrant : how.lineup) run_judged(entrant, batch);
    for (std::size_t at = 0; at < batch.rounds.size(); ++at) rule(cases[at], how, batch.rounds[at]);
    return std::move(batch.rounds);
}

void Referee::ask_reference(std::size_t entrant, Batch& batch) {
    const Entrant& reference = jury_.entrants()[entrant];
    const bool is_held_to_limit = !batch.how.excuses_references && contains(batch.how.lineup, entrant);
    const std::vector<std::size_t> wanted = batch.where([&](const Case& given, const Round& round) {
        return round.answer(given) == nullptr && reference.can_answer(given.ranges) &&
               (is_held_to_limit || batch.may_ask(entrant, given));
    });
    run_entrant(entrant, wanted,
                is_held_to_limit ? jury_.limits_of(entrant) : batch.reference_limits(jury_, entrant), batch);
    for (const std::size_t at : wanted) {
        if (at >= batch.rounds.size()) break;
        Round& round = batch.rounds[at];
        std::optional<Judgement>& judgement = round.runs[entrant];
        if (judgement->verdict == Verdict::ac) {
            round.answered_by = entrant;
        } else if (is_too_slow(*judgement)) {
            round.too_slow.push_back({entrant, judgement->run.wall});
            if (!is_held_to_limit) judgement.reset();
        } else if (judgement->verdict != Verdict::je) {
            round.fault = {reference.name(), "the reference failed: " + judgement->message, entrant,
                           judgement->run.errors, judgement->run.fresh};
            judgement.reset();
        } else {
            round.fault = {jury_.interactor()->name(), judgement->message};
        }
    }
}

void Referee::run_judged(std::size_t entrant, Batch& batch) {
    const bool is_excused = batch.how.excuses_references && contains(jury_.references(), entrant);
    const std::vector<std::size_t> wanted = batch.where([&](const Case& given, const Round& round) {
        const bool has_run =
            round.runs[entrant] || std::ranges::count(round.too_slow, entrant, &SlowReference::entrant) > 0;
        return !has_run && jury_.entrants()[entrant].can_answer(given.ranges) &&
               (!is_excused || batch.may_ask(entrant, given));
    });
    Limits limits = is_excused ? batch.reference_limits(jury_, entrant) : jury_.limits_of(entrant);
    if (batch.how.time_limit && !is_excused) limits.time = *batch.how.time_limit;
    if (!batch.how.overtime.empty()) limits.overtime = batch.how.overtime[entrant];
    run_entrant(entrant, wanted, limits, batch);
    for (std::size_t at = 0; is_excused && at < batch.rounds.size(); ++at) {
        std::optional<Judgement>& judgement = batch.rounds[at].runs[entrant];
        if (!judgement || !is_too_slow(*judgement)) continue;
        batch.rounds[at].too_slow.push_back({entrant, judgement->run.wall});
        judgement.reset();
    }
}

void Referee::run_entrant(std::size_t entrant, const std::vector<std::size_t>& wanted, const Limits& limits,
                          Batch& batch) {
    if (wanted.empty()) return;
    const Executable& program = *jury_.entrants()[entrant].build.executable;
    std::size_t done = 0;
    if (batch.how.fresh || jury_.interactor() != nullptr) {
        const std::size_t at = wanted[done++];
        const std::string* answer = batch.rounds[at].answer(batch.cases[at]);
        const bool is_judged = contains(batch.how.lineup, entrant);
        if (batch.how.fresh && is_judged) {
            batch.rounds[at].runs[entrant] =
                run_carefully(program, batch.cases[at], answer, limits, batch.how.alone);
        } else {
            const auto lock = jury_.workshop().beside_others();
            batch.rounds[at].runs[entrant] = execute(program, batch.cases[at], answer, limits);
        }
    } else {
        std::vector<Job> jobs;
        jobs.reserve(wanted.size());
        for (const std::size_t at : wanted)
            jobs.push_back({batch.cases[at].text, batch.cases[at].program_arguments()});
        for (RunResult& run : launchers_.run_quickly(program, jobs, limits))
            batch.rounds[wanted[done++]].runs[entrant] = judgement_of(std::move(run), limits);
    }
    if (done < wanted.size()) batch.rounds.resize(wanted[done]);
}

Judgement Referee::run_carefully(const Executable& program, const Case& given, const std::string* answer,
                                 const Limits& limits, bool alone) {
    Workshop& workshop = jury_.workshop();
    if (!alone) {
        const auto lock = workshop.beside_others();
        Judgement judgement = execute(program, given, answer, limits);
        const bool is_doubtful =
            judgement.run.cpu > limits.time && judgement.run.cpu < doubtful_excess * limits.time;
        if (!is_doubtful || workshop.workers() == 1) return judgement;
    }
    const auto lock = workshop.alone();
    return execute(program, given, answer, limits);
}

Judgement Referee::execute(const Executable& program, const Case& given, const std::string* answer,
                           const Limits& limits) {
    if (jury_.interactor() == nullptr)
        return judgement_of(launchers_.run_fresh(program, {given.text, given.program_arguments()}, limits),
                            limits);

    Sandbox& sandbox = jury_.workshop().sandbox(worker_);
    sandbox.clear();
    Interaction interaction =
        jury_.interactor()->interact({sandbox, program.command, given.program_arguments(), limits},
                                     given.text, answer != nullptr ? *answer : std::string_view(),
                                     jury_.workshop().jury_sandbox(worker_), given.settings.get());
    Judgement judgement = judgement_of(std::move(interaction.conversation.solution), limits);
    judgement.run.output = std::move(interaction.record);
    // Only a deadlock ends a conversation before the deadline.
    if (judgement.run.ending == Ending::stalled && judgement.run.wall < limits.wall())
        judgement.message = "it and the interactor were both waiting to read; does it flush its output?";
    judgement.transcript = std::move(interaction.conversation.transcript);
    judgement.compared = jury_.checker() == nullptr;
    judgement.feedback = std::move(interaction.ruling.feedback);
    if (interaction.ruling.verdict != Verdict::ac && judgement.run.cpu <= limits.time) {
        judgement.verdict = interaction.ruling.verdict;
        judgement.message = interaction.ruling.message;
    }
    return judgement;
}

std::optional<RunResult> Referee::run_checked(std::size_t entrant, const Case& given,
                                              const std::string* answer, Seconds time) {
    const Executable* program = jury_.checked_program(entrant);
    if (program == nullptr) return std::nullopt;
    const Limits& limits = jury_.problem().limits;
    const auto lock = jury_.workshop().beside_others();
    return execute(*program, given, answer, {time, 3 * limits.memory, limits.output}).run;
}

}  // namespace gauntlet
