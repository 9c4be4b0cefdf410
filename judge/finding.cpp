#include "judge/finding.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "runner/toolchain.h"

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
            finding.errors = jury.entrants()[*reference].build.program->with_own_paths(finding.errors);
            if (jury.problem().spec) finding.remarks.emplace_back(advice_on_bounds);
        }
        return finding;
    }
    const Entrant& entrant = jury.entrants()[failure.entrant];
    const Judgement& judgement = *failure.round.runs[failure.entrant];
    finding.program = entrant.name();
    finding.verdict = judgement.verdict;
    finding.declared = entrant.expect.allowed.contains(judgement.verdict);
    finding.message = judgement.message;
    finding.transcript = judgement.transcript;
    if (!judgement.sanitized) finding.errors = entrant.build.program->with_own_paths(judgement.run.errors);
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
        finding.diagnosis = diagnose(*jury.entrants()[entrant].build.program,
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

bool share_cause(const Finding& a, const Finding& b) {
    if (a.verdict != b.verdict || a.declared != b.declared || !a.input || !b.input) return false;
    if (!a.diagnosis.file.empty() && a.diagnosis.location() == b.diagnosis.location() && a.input == b.input)
        return true;
    return a.input == b.input && a.output == b.output &&
           (a.verdict != Verdict::re || a.diagnosis.cause == b.diagnosis.cause);
}

}  // namespace

std::vector<CommandWord> replay_of(const Lineup& lineup, const Jury& jury) {
    std::vector<CommandWord> words = {{"judge"}};
    for (const std::size_t entrant : lineup) {
        const Source& source = jury.entrants()[entrant].solver.source;
        const Solver* own = jury.problem().find_solver(source.name);
        const bool goes_by_name = own != nullptr && own->source.path == source.path && !is_file(source.name);
        words.push_back(goes_by_name ? CommandWord{source.name}
                                     : CommandWord{"", source.path,
                                                   source.language.empty() ? "" : "@" + source.language});
    }
    words.insert(words.end(), jury.problem().options.begin(), jury.problem().options.end());
    return words;
}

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
        if (entrant.build.program) continue;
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

Finding finding_of(const JuryFault& fault) {
    return {
        .program = fault.program, .verdict = Verdict::je, .message = fault.message, .errors = fault.errors};
}

void group_by_cause(std::vector<Finding>& findings) {
    std::ranges::stable_partition(findings, [](const Finding& finding) { return !finding.declared; });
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

std::string command_text(const std::vector<CommandWord>& words, bool whole_paths) {
    const auto path_text = [&](const fs::path& path) {
        return whole_paths ? path.string() : display_path(path);
    };
    const std::optional<fs::path> installed = find_on_path("gauntlet");
    std::error_code ignored;
    std::string self = path_text(own_executable());
    if (self.find('/') == std::string::npos) self.insert(0, "./");
    std::string text =
        installed && fs::equivalent(*installed, own_executable(), ignored) ? "gauntlet" : shell_quoted(self);
    for (const CommandWord& word : words) {
        const std::string path = word.path.empty() ? "" : path_text(word.path);
        text += " " + shell_quoted(word.text + path + word.suffix);
    }
    return text;
}

}  // namespace gauntlet
