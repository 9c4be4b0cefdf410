// From a mutant that an input stops to a finding, by the same oracles and shrinker as in `stress`.
#include <fmt/core.h>

#include "base/interrupt.h"
#include "base/text.h"
#include "findings/describe.h"
#include "judge/oracles/oracles.h"
#include "runner/build/source_text.h"
#include "suite/audit/parts.h"

namespace gauntlet {
namespace {

// The mutants in their order, and then the model. They have its path, and must not be taken for it.
Programs programs_of_mutants(Problem problem, const Mutants& mutants, const MutantList& list) {
    std::vector<Solver> judged;
    for (const std::size_t mutant : list)
        judged.push_back({.source = mutants.source_of(mutant), .slow = mutants.model().slow});
    judged.push_back({.source = mutants.model().source, .slow = mutants.model().slow});
    for (Solver& solver : problem.solvers) solver.is_named_reference = true;
    return {without_precompiling(std::move(problem)),
            judged,
            mutants.programs().executor(),
            {.generators = false}};
}

// A timeout counts only far over the limit, and not where a busy machine kept the program waiting.
bool fails_beyond_doubt(const Round& round, std::size_t program, const Programs& programs) {
    if (!round.failed(program)) return false;
    const Run& run = *round.runs[program];
    return run.verdict != Verdict::tle ||
           (run.result.ran_out_of_time() &&
            (run.result.cpu > programs.limits_of(program).time || programs.interactor() != nullptr));
}

// The model is the quickest to shrink against, but the problem's own references have the last word.
class EscapeProofs {
public:
    EscapeProofs(Auditing& auditing, const Mutants& mutants, MutantList list)
        : auditing_(auditing),
          list_(std::move(list)),
          beside_model_(programs_of_mutants(mutants.problem(), mutants, list_)),
          beside_references_(programs_of_mutants(auditing.problem, mutants, list_)),
          workers_(beside_model_),
          judge_{beside_references_} {}

    void prove_all(const std::map<std::size_t, Case>& stoppers) {
        const Seconds budget = auditing_.options.shrink_budget;
        for (std::size_t program = 0; program < list_.size(); ++program) {
            throw_if_interrupted();
            // They share the budget. A short input is done long before its least time, unless the machine is
            // busy.
            const Case& stopper = stoppers.at(list_[program]);
            const Seconds share = (budget - shrinking_time_) / static_cast<double>(list_.size() - program);
            const Seconds least{stopper.text.size() < kibibyte ? 5 : 1};
            prove(program, stopper, std::max(share, std::min(least, budget)));
        }
    }

private:
    void prove(std::size_t program, const Case& stopper, Seconds budget) {
        // One escape is worth a long search for the last token, but not each of fifty.
        constexpr std::size_t all_stalled = 15'000;
        const std::optional<Failure> first = shortest_failure(program, stopper);
        if (!first) return;
        const Clock::time_point start = Clock::now();
        const Failure small =
            first->round.fault
                ? *first
                : shrunk(*first, workers_,
                         {budget, true, false, auditing_.options.seed, all_stalled / list_.size()});
        shrinking_time_ += since(start);
        for (std::size_t worker = 0; worker < workers_.size(); ++worker)
            beside_model_.executor().release(worker, beside_model_[program].executable());
        if (settles(program, small) ||
            (small.given.text != stopper.text && settles(program, {.given = stopper})))
            return;
        auditing_.ledger.notices.add(fmt::format(
            "{} passes the tests and fails on {}, but not every time or not by much; it stays undecided",
            beside_model_[program].name(), display_path(auditing_.keep("unsure", ".in", stopper.text))));
    }

    // One input often stops many mutants, so those that are shrunk already go first.
    std::optional<Failure> shortest_failure(std::size_t program, const Case& stopper) {
        const Rules rules{.lineup = {program}, .isolation = Isolation::fresh};
        const auto failure_on = [&](const Case& given) -> std::optional<Failure> {
            const Round round = judge_case(workers_.first(), given, rules);
            if (!round.has_failure()) return std::nullopt;
            return failures_in(given, round, rules, beside_model_).front();
        };
        for (const auto& [key, given] : shrunk_inputs_) {
            if (key.first > stopper.text.size()) break;
            if (std::optional<Failure> failure = failure_on(given)) return failure;
        }
        return failure_on(stopper);
    }

    // The mutant must fail every time, in fresh processes and by itself, where the model passes. False if
    // that input shows nothing.
    bool settles(std::size_t program, const Failure& small) {
        constexpr int repeats = 3;
        const std::size_t model = list_.size();
        Rules rules{.lineup = {program, model},
                    .isolation = Isolation::alone,
                    .overtime = std::vector(beside_references_.size(), Seconds(0)),
                    .audits_reference = true};
        rules.overtime[program] = decisive_overtime * beside_references_.limits_of(program).time;
        std::optional<Failure> failure;
        for (int repeat = 0; repeat < repeats; ++repeat, rules.audits_reference = false) {
            const Round round = judge_case(judge_, small.given, rules);
            if (round.fault || round.failed(model))
                return record_other(
                    Failure::of(round.fault ? round.fault->ruling_on.value_or(program) : model, rules,
                                small.given, round, beside_references_));
            if (!fails_beyond_doubt(round, program, beside_references_)) return false;
            if (!failure) failure = Failure::of(program, rules, small.given, round, beside_references_);
            if (failure->verdict() == Verdict::tle) break;
        }
        failure->tokens_before = small.tokens_before;
        failure->notes = small.notes;
        shrunk_inputs_.emplace(std::pair(small.given.text.size(), small.given.text), small.given);
        record_escape(*failure, auditing_.report.mutants[list_[program]]);
        return true;
    }

    // It is the model or the jury that fails. That is told once, and the mutant stays undecided.
    bool record_other(const Failure& failure) {
        if (failure.weight == Weight::guess || failure.verdict() == Verdict::tle ||
            failure.verdict() == Verdict::mle)
            return false;
        if (!told_.insert(failure.verdict()).second) return true;
        const fs::path input = auditing_.keep(lowered(name_of(failure.verdict())), ".in", failure.given.text);
        const std::optional<std::size_t> reference = failure.round.answered_by;
        if (!failure.round.fault && reference &&
            beside_references_[*reference].is_same_as(beside_references_[failure.program])) {
            auditing_.add_wavering_model(input);
            return true;
        }
        Finding finding = describe(failure, beside_references_);
        finding.saved = input;
        auditing_.add(std::move(finding));
        return true;
    }

    void record_escape(const Failure& failure, AuditedMutant& mutant) {
        const Source& source = beside_references_[failure.program].solver.source;
        Finding finding = describe(failure, beside_references_);
        finding.location = fmt::format("{}:{}", source.path.string(), mutant.line);
        finding.cause = mutant.slip;
        finding.hint =
            fmt::format("{} in place of {}", trimmed(mutant.changed.text()), trimmed(mutant.original.text()));
        finding.origin.clear();
        if (failure.weight == Weight::guess) {
            finding.replay.clear();
            auditing_.add(std::move(finding));
            return auditing_.ledger.notices.add(
                "a mutant passes the tests and fails on an input from a guessed spec; check that input "
                "against the statement. To confirm the spec, remove the first line or the unread lines of a "
                "drafted one",
                Notice::Kind::unsure);
        }
        mutant.source = auditing_.keep(fmt::format("{}-{}", source.path.stem().string(), mutant.line),
                                       source.path.extension(), *source.text);
        finding.saved = auditing_.keep("stopper", ".in", failure.given.text);
        finding.notes = failure.notes;
        finding.replay.erase(finding.replay.begin() + 1,
                             finding.replay.begin() + 1 + std::ssize(failure.rules.lineup));
        finding.replay.insert(finding.replay.begin() + 1,
                              {"", mutant.source, source.language.empty() ? "" : "@" + source.language});
        if (includes_own_headers(*source.text))
            finding.replay.push_back({"--flags=-I'", source.path.parent_path(), "'"});
        mutant.finding = auditing_.add(std::move(finding));
        mutant.fate = AuditedMutant::Fate::escaped;
    }

    Auditing& auditing_;
    MutantList list_;  // by program
    Programs beside_model_;
    Programs beside_references_;
    Workers workers_;
    Worker judge_;
    std::map<std::pair<std::size_t, std::string>, Case> shrunk_inputs_;  // by length and text
    std::set<Verdict> told_;
    Seconds shrinking_time_{0};
};

}  // namespace

void prove_escapes(Auditing& auditing, const Mutants& mutants, const std::map<std::size_t, Case>& stoppers) {
    if (stoppers.empty()) return;
    MutantList list;
    for (const auto& [mutant, given] : stoppers) list.push_back(mutant);
    std::ranges::stable_sort(list, {}, [&](std::size_t mutant) { return stoppers.at(mutant).text.size(); });
    EscapeProofs(auditing, mutants, std::move(list)).prove_all(stoppers);
}

}  // namespace gauntlet
