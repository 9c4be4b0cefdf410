// The deciding half of the referee: from finished runs to verdicts.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "judge/diagnosis.h"
#include "judge/referee.h"

namespace gauntlet {

void Referee::check(const Case& given, const std::string& answer, Judgement& judgement) {
    judgement.compared = true;
    Arbiter* checker = jury_.checker();
    if (checker == nullptr) {
        // An interactor that writes nothing for a checker has had the last word.
        if (jury_.interactor() != nullptr && judgement.run.output.empty()) return;
        const bool has_own = given.settings && given.settings->comparison;
        judgement.difference = compare(has_own ? *given.settings->comparison : jury_.problem().comparison,
                                       answer, judgement.run.output);
        if (!judgement.difference) return;
        judgement.verdict = Verdict::wa;
        judgement.message = (jury_.interactor() != nullptr ? "in what the interactor wrote, " : "") +
                            judgement.difference->message;
        return;
    }
    Sandbox& sandbox = jury_.workshop().jury_sandbox(worker_);
    const auto lock = jury_.workshop().beside_others();
    Ruling ruling = checker->check(given.text, answer, judgement.run.output, sandbox, given.settings.get());
    judgement.feedback = std::move(ruling.feedback);
    judgement.verdict = ruling.verdict;
    judgement.message = std::move(ruling.message);
    if (ruling.verdict != Verdict::ac) return;
    std::optional<bool>& is_lax = answer.empty() ? is_lax_without_answer_ : is_lax_;
    if (is_lax) return;
    is_lax = checker->check(given.text, answer, "-987654321 is no answer\n", sandbox, given.settings.get())
                 .verdict == Verdict::ac;
    if (*is_lax && !answer.empty())
        jury_.warn(fmt::format("the checker {} also accepts an output that is nonsense", checker->name()));
}

// A checker that needs no answer gives the same ruling for an empty one and for the output itself.
void Referee::check_without_answer(const Case& given, Judgement& judgement) {
    Judgement against_nothing = judgement;
    check(given, "", against_nothing);
    if (against_nothing.verdict == Verdict::ac) {
        judgement.compared = !trimmed(judgement.run.output).empty() && !is_lax_without_answer_.value_or(true);
        return;
    }
    Judgement against_itself = judgement;
    check(given, judgement.run.output, against_itself);
    if (against_itself.verdict == Verdict::wa)
        judgement = std::move(against_itself);
    else if (against_itself.verdict == Verdict::je && against_nothing.verdict == Verdict::je)
        judgement = std::move(against_nothing);
}

// Without an answer, the programs that claim to be sound must agree, and the others are held to them.
void Referee::compare_peers(const Case& given, const Lineup& finished, Round& round) {
    Lineup spokesmen;
    Lineup sound;
    std::ranges::copy_if(finished, std::back_inserter(sound), [&](std::size_t entrant) {
        return jury_.entrants()[entrant].expect.sound() && round.runs[entrant]->verdict == Verdict::ac;
    });
    for (const std::size_t entrant : sound) {
        Judgement& judgement = *round.runs[entrant];
        const auto agrees = [&](std::size_t other) {
            Judgement trial{.run = {.output = judgement.run.output}};
            check(given, round.runs[other]->run.output, trial);
            if (trial.verdict != Verdict::ac && other == spokesmen.front())
                judgement.difference = trial.difference;
            return trial.verdict == Verdict::ac;
        };
        judgement.answer_group = std::ranges::find_if(spokesmen, agrees) - spokesmen.begin();
        if (judgement.answer_group == spokesmen.size()) spokesmen.push_back(entrant);
    }
    for (const std::size_t entrant : sound) {
        round.runs[entrant]->compared |= sound.size() > 1;
        if (spokesmen.size() > 1) round.runs[entrant]->verdict = Verdict::differ;
    }
    if (spokesmen.size() == 1 && finished.size() > 1) round.answered_by = spokesmen.front();
}

void Referee::sanitize(std::size_t entrant, const Case& given, Round& round) {
    Judgement& judgement = *round.runs[entrant];
    const std::optional<RunResult> run =
        run_checked(entrant, given, round.answer(given), checked_slowdown * jury_.limits_of(entrant).time);
    if (!run || run->succeeded() || run->ending == Ending::stopped) return;
    if (is_out_of_room(*run)) {
        jury_.warn(
            fmt::format("under sanitizers {} ran out of time or memory on some inputs, which stay unchecked",
                        jury_.entrants()[entrant].name()));
        return;
    }
    judgement.verdict = Verdict::re;
    judgement.sanitized = true;
    judgement.message = "undefined behaviour";
    judgement.run.errors = run->errors;
}

void Referee::explain_timeout(const Case& given, const std::string* answer, Judgement& judgement) {
    const std::string time = format_duration(judgement.run.cpu);
    if (!judgement.run.succeeded()) {
        if (!judgement.run.ran_out_of_time())
            judgement.message = fmt::format("ran for {}, then failed: {}", time, judgement.message);
        return;
    }
    Judgement late{.run = judgement.run};
    if (answer != nullptr) check(given, *answer, late);
    const bool is_known = (late.compared || judgement.compared) && late.verdict != Verdict::je;
    judgement.message =
        fmt::format("needed {}; {}", time,
                    !is_known                     ? "there is no answer to check it against"
                    : late.verdict == Verdict::ac ? "its answer was right"
                                                  : "its answer was wrong too: " + late.message);
}

void Referee::rule_without_answer(const Case& given, const Lineup& lineup, Round& round) {
    Lineup finished;
    std::ranges::copy_if(lineup, std::back_inserter(finished),
                         [&](std::size_t entrant) { return round.runs[entrant] && !round.failed(entrant); });
    if (jury_.interactor() != nullptr && jury_.checker() == nullptr) {
        if (std::ranges::any_of(
                finished, [&](std::size_t entrant) { return !round.runs[entrant]->run.output.empty(); }))
            jury_.warn(
                "the interactor writes a file for a checker, which nothing checked; give --checker or --ref");
        return;
    }
    for (const std::size_t entrant : finished) {
        if (jury_.checker() != nullptr) check_without_answer(given, *round.runs[entrant]);
    }
    compare_peers(given, finished, round);
}

void Referee::rule(const Case& given, const Play& how, Round& round) {
    if (round.fault) return;
    if (round.answer(given) == nullptr) rule_without_answer(given, how.lineup, round);
    const std::string* answer = round.answer(given);
    for (const std::size_t entrant : how.lineup) {
        if (!round.runs[entrant] || entrant == round.answered_by) continue;
        Judgement& judgement = *round.runs[entrant];
        if (answer != nullptr && judgement.verdict == Verdict::ac) {
            check(given, *answer, judgement);
            // One that gave the answer has been compared once a sound program was held against it.
            if (round.answered_by && jury_.entrants()[entrant].expect.sound())
                round.runs[*round.answered_by]->compared = true;
        } else if (judgement.verdict == Verdict::tle) {
            explain_timeout(given, answer, judgement);
        }
        if (judgement.verdict == Verdict::je) {
            const bool is_interactors =
                jury_.interactor() != nullptr && judgement.message.starts_with(jury_.interactor()->name());
            round.fault = {(is_interactors ? jury_.interactor() : jury_.checker())->name(),
                           judgement.message,
                           std::nullopt,
                           "",
                           judgement.run.fresh,
                           entrant};
            return;
        }
    }
    for (const std::size_t entrant : how.lineup) {
        const bool has_finished = round.runs[entrant] && round.runs[entrant]->run.succeeded();
        if (jury_.options().sanitize && has_finished && round.runs[entrant]->verdict != Verdict::tle)
            sanitize(entrant, given, round);
    }
}

}  // namespace gauntlet
