#include "judge/packages/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "judge/cases.h"
#include "judge/packages/audit.h"
#include "judge/packages/time_limit.h"

namespace gauntlet {
namespace {

// The audit has validated them, or will not be asked to.
std::vector<PlannedTest> plan_of(const Problem& problem) {
    std::vector<PlannedTest> tests;
    for (const PackageTest& entry : problem.package->tests) {
        // The problem's copy knows whether the user has chosen another checker.
        const auto own = std::ranges::find(problem.tests, entry.test.input, &Test::input);
        const Test& test = own == problem.tests.end() ? entry.test : *own;
        tests.push_back({test.name, test.input, true, [test](Referee& referee) {
                             return std::optional(read_case(test, referee.jury().problem()));
                         }});
    }
    return tests;
}

void fix_time_limit(Problem& problem, Seconds limit) {
    problem.limits.time = limit;
    problem.time_limit_is_open = false;
    problem.options.insert(problem.options.end(), {{"--time-limit"}, {duration_argument(limit)}});
}

// Every test has its answer, so no program is needed but those that are judged.
Scoreboard judge_some(Problem problem, const std::vector<Solver>& programs, Workshop& workshop,
                      const JuryOptions& options, const FindingStore& store, PackageReport* audit) {
    const JudgingRules rules{problem.package->timing.below_too_slow, problem.time_limit_is_open};
    if (problem.time_limit_is_open) problem.limits.time = open_time_limit;
    problem.solvers = programs;
    for (Solver& solver : problem.solvers) solver.reference = false;
    Jury jury(problem, problem.solvers, workshop, options);
    if (audit != nullptr) audit_tests(jury, *audit);
    return judge_all(jury, plan_of(problem), store, rules);
}

Seconds derived_limit(const Scoreboard& board, const Problem& problem, const Workshop& workshop) {
    throw_if_interrupted();
    const std::optional<Seconds> limit = margin_of(board, *problem.package).suggested;
    if (limit && board.standing != Standing::broken)
        remember_time_limit(problem, workshop.compiler().languages(), *limit);
    return limit.value_or(problem.limits.time);
}

std::string no_limit_warning(Seconds limit) {
    return fmt::format("the package states no time limit, and no submission gives one; {} is a guess",
                       format_duration(limit));
}

// The first board has run without the limit, which its submissions need not keep on every test.
void hold_to_limit(Scoreboard& board, const Limits& limits) {
    board.limits = limits;
    for (Row& row : board.rows) {
        for (std::optional<Cell>& cell : row.cells) {
            if (!cell || cell->cpu <= limits.time || cell->verdict == Verdict::je) continue;
            cell->verdict = Verdict::tle;
            cell->feedback = {};
        }
    }
}

// A board leaves out the tests that nobody ran.
void list_all_tests(const Package& package, Scoreboard& board) {
    for (std::size_t at = 0; at < package.tests.size(); ++at) {
        const std::string& name = package.tests[at].test.name;
        if (at < board.tests.size() && board.tests[at] == name) continue;
        board.tests.insert(board.tests.begin() + at, name);
        for (Row& row : board.rows) row.cells.emplace(row.cells.begin() + at);
    }
}

void append(Scoreboard more, const Package& package, Scoreboard& board) {
    list_all_tests(package, board);
    list_all_tests(package, more);
    std::ranges::move(more.rows, std::back_inserter(board.rows));
    std::ranges::move(more.findings, std::back_inserter(board.findings));
    std::ranges::move(more.objections, std::back_inserter(board.objections));
    for (std::string& warning : more.warnings) {
        if (std::ranges::count(board.warnings, warning) == 0) board.warnings.push_back(std::move(warning));
    }
    board.standing = worse(board.standing, more.standing);
    group_by_cause(board.findings);
}

Outcomes outcomes_of(const Row& row, const std::map<std::string, std::size_t>& columns) {
    return [&row, &columns](const std::string& test) -> std::optional<TestOutcome> {
        if (!columns.contains(test)) return std::nullopt;
        const std::optional<Cell>& cell = row.cells[columns.at(test)];
        return cell ? std::optional(TestOutcome{cell->verdict, cell->feedback}) : std::nullopt;
    };
}

// The first promise that the row breaks, unless the board already says so.
void hold_to_promises(const Row& row, const ProgramScore* score, const Package& package, Scoreboard& board) {
    const auto promises = package.promises.find(row.program);
    if (promises == package.promises.end() || !row.compiled || row.failures().contains(Verdict::je)) return;
    const auto is_about_it = [&](const std::string& text) { return text.starts_with(row.program + " "); };
    for (const Promise& promise : promises->second) {
        std::optional<std::string> breach = breach_of(promise, row, board.tests);
        if (!breach && score != nullptr) breach = breach_of(promise, *score, *package.scoring);
        if (!breach) continue;
        std::erase_if(board.objections, is_about_it);
        board.objections.push_back(row.program + " " + *breach);
        board.standing = worse(board.standing, Standing::failed);
        return;
    }
}

void review(const Package& package, PackageReport report, Scoreboard& board) {
    report.format = package.format;
    std::map<std::string, std::size_t> columns;
    for (const std::string& test : board.tests) columns.emplace(test, &test - board.tests.data());
    for (const Row& row : board.rows) {
        if (board.standing == Standing::interrupted) break;
        const ProgramScore* score = nullptr;
        try {
            if (package.scoring && row.compiled)
                score = &report.scores.emplace_back(
                    score_of(row.program, *package.scoring, outcomes_of(row, columns)));
        } catch (const JuryError& error) {
            board.objections.push_back(fmt::format("JE in the score of {}: {}", row.program, error.what()));
            board.standing = worse(board.standing, Standing::broken);
        }
        hold_to_promises(row, score, package, board);
    }
    board.package = std::move(report);
}

}  // namespace

Scoreboard check_package(Problem problem, Workshop& workshop, JuryOptions options,
                         const FindingStore& store) {
    const Package& package = *problem.package;
    options.generates = false;
    options.explains_declared = false;
    // Each jury program runs once a test, which a fast launcher's set-up would not repay.
    if (options.launch == LaunchMode::automatic) options.launch = LaunchMode::plain;
    PackageReport report{.limit_is_derived = problem.time_limit_is_open, .skipped = package.skipped};
    std::vector<Solver> first;
    std::vector<Solver> rest;
    for (const Solver& solver : problem.solvers)
        (!problem.time_limit_is_open || bounds_limit_below(solver, package) ? first : rest).push_back(solver);

    Scoreboard board = judge_some(problem, first, workshop, options, store, &report);
    if (problem.time_limit_is_open) {
        fix_time_limit(problem, derived_limit(board, problem, workshop));
        if (!margin_of(board, package).suggested)
            board.warnings.push_back(no_limit_warning(problem.limits.time));
        hold_to_limit(board, problem.limits);
        if (!rest.empty())
            append(judge_some(problem, rest, workshop, options, store, nullptr), package, board);
    }
    report.margin = margin_of(board, package);
    std::ranges::move(margin_warnings(report.margin, problem.limits.time, package.timing),
                      std::back_inserter(board.warnings));
    if (std::ranges::none_of(board.rows, [](const Row& row) { return row.expect.sound(); })) {
        board.objections.emplace_back("no accepted submission could be run");
        board.standing = worse(board.standing, Standing::unproven);
    }
    review(package, std::move(report), board);
    return board;
}

void review_by_package(const Jury& jury, Scoreboard& board) {
    Package package = *jury.problem().package;
    // The user's file may have the name of a submission.
    for (const Entrant& entrant : jury.entrants()) {
        const Solver* own = jury.problem().find_solver(entrant.name());
        if (own == nullptr || own->source.path != entrant.solver.source.path)
            package.promises.erase(entrant.name());
    }
    review(package, {}, board);
}

void settle_time_limit(Problem& problem, Workshop& workshop) {
    if (!problem.time_limit_is_open) return;
    std::optional<Seconds> limit = recall_time_limit(problem, workshop.compiler().languages());
    if (!limit) {
        std::vector<Solver> programs = problem.solvers;
        std::erase_if(programs,
                      [&](const Solver& solver) { return !bounds_limit_below(solver, *problem.package); });
        const TemporaryFolder unused;
        const Scoreboard board =
            judge_some(problem, programs, workshop,
                       {.launch = LaunchMode::plain, .checked_builds = false, .generates = false},
                       FindingStore(unused.path(), problem), nullptr);
        limit = derived_limit(board, problem, workshop);
        if (!margin_of(board, *problem.package).suggested) problem.notes.push_back(no_limit_warning(*limit));
    }
    fix_time_limit(problem, *limit);
}

}  // namespace gauntlet
