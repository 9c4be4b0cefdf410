#include "suite/audit/audit.h"

#include <fmt/core.h>

#include <atomic>
#include <numeric>

#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cases/tests.h"
#include "cases/validation.h"
#include "generators/edge_cases.h"
#include "judge/oracles/oracles.h"
#include "suite/audit/parts.h"

namespace gauntlet {
namespace {

// Otherwise every mutant would seem to be stopped.
bool passes_its_own_answer(Case given, const Round& round, Worker& worker) {
    if (given.answer || worker.programs.interactor() != nullptr) return true;
    given.answer = *round.answer(given);
    const Round again =
        judge_case(worker, given, {.lineup = {0}, .isolation = Isolation::fresh, .excused = {0}});
    return !again.has_failure();
}

// False if the model fails one, or the jury does.
bool run_model_on_tests(Auditing& auditing) {
    const Tests planned = stored_tests(auditing.problem);
    const Rules rules{.lineup = {0}, .isolation = Isolation::fresh};
    auditing.tests.resize(planned.size());
    auditing.rounds.resize(planned.size());
    auditing.merits.resize(planned.size());
    auditing.workers().for_each(planned.size(), [&](std::size_t test, Worker& worker) {
        show_progress(fmt::format("running the model on test {} of {}", test + 1, planned.size()));
        auditing.tests[test] = *planned[test].make(worker);
        auditing.rounds[test] = judge_case(worker, auditing.tests[test], rules);
    });
    for (const std::size_t test : auditing.smallest_first()) {
        const Case& given = auditing.tests[test];
        const Round& round = auditing.rounds[test];
        if (round.is_outside_problem)
            throw UserError(fmt::format("{}: the model says that this test is outside the problem",
                                        display_path(given.file)));
        auditing.ledger.coverage.add(given, round, rules.lineup);
        if (!round.has_failure()) continue;
        auditing.ledger.add(failures_in(given, round, rules, auditing.programs()).front());
        return false;
    }
    std::atomic<std::size_t> wavers_on = planned.size();
    auditing.workers().for_each(planned.size(), [&](std::size_t test, Worker& worker) {
        if (!passes_its_own_answer(auditing.tests[test], auditing.rounds[test], worker)) wavers_on = test;
    });
    if (wavers_on < planned.size()) auditing.add_wavering_model(auditing.tests[wavers_on].file);
    auditing.ledger.coverage.has_empty_answer |=
        auditing.programs().interactor() == nullptr &&
        std::ranges::none_of(auditing.tests, [](const Case& given) { return given.answer.has_value(); });
    return wavers_on == planned.size();
}

void list_tests(Auditing& auditing) {
    ProblemResult& result = auditing.result;
    const bool is_graded = !result.programs.empty();
    if (!is_graded) result.programs.push_back({.name = auditing.report.model, .is_reference = true});
    for (std::size_t test = 0; test < auditing.tests.size(); ++test) {
        const Case& given = auditing.tests[test];
        const RunResult& run = auditing.rounds[test].runs[0]->result;
        auditing.report.tests.push_back({given.name, given.file, given.text.size(), run.cpu});
        if (is_graded) continue;
        result.checks.push_back(given.name);
        result.programs[0].scores[given.name] = {
            .compared = 1, .cpu = run.cpu, .wall = run.wall, .memory = run.memory};
        result.programs[0].memory = std::max(result.programs[0].memory, run.memory);
    }
}

void make_edge_cases(Auditing& auditing) {
    const Problem& problem = auditing.problem;
    if (!problem.spec) return;
    const InputSpec spec = problem.bounded_spec();
    const std::vector<std::string> names = edge_names_by_promise(spec);
    std::vector<std::optional<Case>> made(names.size());
    std::vector<Round> rounds(names.size());
    std::atomic<std::size_t> below_bytes = SIZE_MAX;
    auditing.workers().for_each(names.size(), [&](std::size_t at, Worker& worker) {
        show_progress("making the edge case " + names[at]);
        std::optional<Input> input = edge_case(spec, names[at], auditing.options.seed, {largest_size(spec)});
        if (input) made[at] = if_valid(case_of(problem, std::move(*input)), worker);
        if (made[at] && made[at]->voucher == Voucher::nothing) made[at].reset();
        if (!made[at]) return;
        rounds[at] = judge_case(
            worker, *made[at],
            {.isolation = Isolation::fresh, .patience = {{worker.programs.limits_of(0).time, below_bytes}}});
        if (!rounds[at].too_slow.empty()) below_bytes = made[at]->text.size() / 2;
    });
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (!made[at]) continue;
        auditing.ledger.coverage.add(*made[at], rounds[at], {0});
        if (rounds[at].is_outside_problem) continue;
        if (rounds[at].fault || !rounds[at].too_slow.empty()) auditing.add_model_failure(*made[at]);
        auditing.edge_cases.emplace_back(std::move(*made[at])).name = names[at];
        auditing.edge_rounds.push_back(std::move(rounds[at]));
    }
}

void find_near_limit(const Problem& problem, const ProblemResult& result, AuditReport& report) {
    for (const ProgramResult& program : result.programs) {
        const Solver* solver = problem.find_solver(program.name);
        const auto slowest =
            std::ranges::max_element(program.scores, {}, [](const auto& cell) { return cell.second.cpu; });
        if (solver == nullptr || slowest == program.scores.end() || solver->lacks_pypy ||
            !solver->up_to.empty())
            continue;
        const Score& score = slowest->second;
        const bool is_meant_to_pass = solver->expect.sound() && !solver->slow;
        const bool is_meant_to_time_out = solver->slow || solver->expect.required == std::set{Verdict::tle};
        const bool was_stopped =
            std::ranges::any_of(program.scores, [](const auto& cell) { return cell.second.was_cut_short; });
        if (is_meant_to_pass
                ? score.verdict == Verdict::ac && score.cpu > safe_share * result.limits.time
                : is_meant_to_time_out && !was_stopped && score.cpu < safe_excess * result.limits.time)
            report.near_limit.push_back({program.name, slowest->first, score.cpu, is_meant_to_pass});
    }
}

Seconds run_parts(Auditing& auditing) {
    if (!run_model_on_tests(auditing)) return Seconds(0);
    list_tests(auditing);
    find_near_limit(auditing.problem, auditing.result, auditing.report);
    make_edge_cases(auditing);
    find_unreached_extremes(auditing);
    try_damaged_outputs(auditing);
    try_invalid_inputs(auditing);

    const std::optional<SourceDialect> dialect =
        dialect_of(auditing.programs()[0].solver.source, auditing.programs().executor().compiler());
    if (!dialect) return Seconds(0);
    auditing.report.model_text = read_text(auditing.report.model_path);
    const Seconds time = try_mutants(auditing, outline_of(auditing.report.model_text, *dialect));
    if (!auditing.report.mutants.empty()) find_redundant(auditing);
    return time;
}

}  // namespace

std::vector<std::size_t> Auditing::smallest_first() const {
    std::vector<std::size_t> order(tests.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t test) { return tests[test].text.size(); });
    return order;
}

fs::path Auditing::keep(const std::string& stem, const std::string& extension, std::string_view text) const {
    constexpr std::size_t hash_digits = 6;
    fs::path path =
        options.folder / fmt::format("{}-{}{}", stem, hash_hex({text}).substr(0, hash_digits), extension);
    write_file(path, text);
    return path;
}

std::size_t Auditing::add(Finding finding) const {
    finding.group = result.findings.empty() ? 1 : result.findings.back().group + 1;
    result.findings.push_back(std::move(finding));
    return result.findings.size() - 1;
}

void Auditing::add_model_failure(const Case& given) {
    if (!ledger.failures().empty() && ledger.failures().back().round.fault) return;
    const Rules rules{.lineup = {0}, .isolation = Isolation::alone};
    const Round round = judge_case(workers().first(), given, rules);
    if (!round.has_failure()) return;
    if (!round.fault) below_bytes = std::min(below_bytes, given.text.size() / 2);
    if (!round.fault && options.model_may_be_slow) {
        ledger.notices.add(
            fmt::format("{} gets {} on the valid input {}, so the search kept to shorter ones", report.model,
                        name_of(round.runs[0]->verdict), display_path(keep("slow", ".in", given.text))),
            Notice::Kind::warning, "slow model");
    } else if (round.fault || !ledger.has_failed(0)) {
        ledger.add(failures_in(given, round, rules, programs()).front());
    }
}

void Auditing::add_wavering_model(const fs::path& input) const {
    ledger.notices.add(
        fmt::format("{} fails against its own answer to {}; if several answers are right, give a "
                    "--checker that accepts them all",
                    report.model, display_path(input)),
        Notice::Kind::unsure, report.model);
}

Outcome audit(const Problem& problem, const Solver& model, Executor& executor, const FindingStore& store,
              ProblemResult graded, const AuditOptions& options) {
    Outcome outcome{Outcome::Command::audit, {std::move(graded)}, options.seed};
    ProblemResult& result = outcome.problem();
    const auto report = std::make_shared<AuditReport>(AuditReport{model.source.name, model.source.path});
    result.audit = report;
    result.cases = 0;
    const auto row = std::ranges::find(result.programs, model.source.name, &ProgramResult::name);
    bool has_model_failed = row != result.programs.end() && !row->failures().empty();

    if (!has_model_failed && !interrupted()) {
        const Programs programs(with_model_alone(problem, model), {}, executor, {.generators = false});
        Ledger ledger(programs, store, {ShrinkOptions{options.shrink_budget}});
        std::tie(result.name, result.title, result.limits) =
            std::tie(problem.name, problem.title, problem.limits);
        Auditing auditing{problem, options, ledger, result, *report};
        try {
            outcome.time = run_parts(auditing);
        } catch (const Interrupted&) {
            // What has been found so far is still reported.
        }
        has_model_failed = !ledger.failures().empty() || ledger.notices.doubts(report->model);
        ProblemResult closed = ledger.close();

        result.notices.add(closed.notices);
        for (Finding& finding : closed.findings) auditing.add(std::move(finding));
    }
    if (report->mutants.empty() && !interrupted())
        result.notices.add(
            has_model_failed
                ? fmt::format("no mutants were made, since {} itself fails", report->model)
                : fmt::format(
                      "no mutants could be made of {}; give a model in C, C++, Python or Java with --ref",
                      report->model),
            Notice::Kind::not_done);
    return outcome;
}

}  // namespace gauntlet
