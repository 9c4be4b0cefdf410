// The proof that a night can fail: each program that is known to be faulty must be caught afresh.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "judge/packages/check.h"
#include "nightly/outcomes.h"
#include "nightly/stage.h"

namespace gauntlet {
namespace {

// A declared fault is no news, so its input is kept only while that costs next to nothing.
constexpr std::size_t longest_input_kept = 1024;
constexpr std::size_t most_inputs_kept = 50;

// The findings were saved in a scratch store; those worth it move to the problem's own.
void keep(std::vector<Finding>& findings, const FindingStore& scratch, const FindingStore& store) {
    for (Finding& finding : findings) {
        if (!is_within(finding.saved, scratch.folder())) continue;
        finding.saved.clear();
        finding.replay.resize(finding.replay.size() - 2);
        const bool is_cheap =
            finding.input->size() <= longest_input_kept && store.saved().size() < most_inputs_kept;
        if (finding.declared && !is_cheap) finding.replay.clear();
        store.save(finding);
    }
}

void hunt(Stage& stage, std::vector<Solver> programs, bool sanitize) {
    const std::string check = name_of(sanitize ? Activity::checked : Activity::stress);
    const auto expectation = [&](const Solver& solver) {
        return sanitize ? *solver.expect_sanitized : solver.expect;
    };
    const auto drop_settled = [&] {
        std::erase_if(programs, [&](const Solver& solver) {
            const Score* score = stage.step().result.program(printable(solver.source.name)).score(check);
            return score != nullptr &&
                   (score->is_failure() || expectation(solver).required.contains(score->verdict));
        });
    };
    for (const Solver& solver : programs) {
        if (sanitize && solver.expect.sound())
            stage.step().result.program(printable(solver.source.name)).expected =
                expectation(solver).text() + " if checked";
    }
    const TemporaryFolder folder;
    const FindingStore scratch(folder.path(), stage.problem());

    if (!programs.empty() && stage.generates_full_size()) {
        StressOptions options = stage.search_options();
        options.shard = {};
        options.seed = stage.step_seed();
        options.shrink_budget = std::min(options.shrink_budget, Seconds(1));
        StressOutcome outcome = stress(stage.convene(programs, sanitize), scratch, options);
        keep(outcome.findings, scratch, stage.store());
        stage.add(scores_of(outcome, check), outcome.findings);
        drop_settled();
    }
    if (programs.empty() || stage.step().is_fatal) return;

    Jury& jury = stage.convene(programs, sanitize);
    std::vector<PlannedTest> tests = stored_tests(stage.problem());
    std::ranges::move(saved_findings(stage.store()), std::back_inserter(tests));
    if (stage.generates_full_size())
        std::ranges::move(full_size_tests(jury, stage.step_seed()), std::back_inserter(tests));
    const Scoreboard board = judge_all(jury, tests, stage.store());
    stage.add(scores_of(board, check), board.findings);
    for (const Row& row : board.rows) {
        const std::set<Verdict> failures = row.failures();
        if (stage.step().is_fatal || row.expect.met_by(failures) ||
            !std::ranges::includes(row.expect.allowed, failures))
            continue;
        const bool lacked_answers =
            std::ranges::any_of(row.cells, [](const auto& cell) { return cell && cell->unchecked; });
        stage.step().result.complaints.push_back(
            {Standing::failed,
             fmt::format("{} should get {}{}, but was not caught{}", printable(row.program),
                         row.expect.text(), sanitize ? " in a checked build" : "",
                         lacked_answers ? "; no sound solver could answer the largest inputs" : "")});
    }
}

// A package says itself what each submission must get on which of its tests.
void hold_to_promises(Stage& stage) {
    Problem problem = stage.problem();
    problem.solvers = stage.solvers([](const Solver&) { return true; });
    const Scoreboard board = check_package(problem, stage.workshop(), stage.jury_options(), stage.store());
    ProblemRecord result = scores_of(board, name_of(Activity::limits));
    for (const std::string& objection : board.objections)
        result.complaints.push_back({std::min(board.standing, Standing::broken), abridged(objection)});
    stage.add(result, board.findings);
}

}  // namespace

void catch_declared_faults(Stage& stage) {
    if (stage.problem().package) return hold_to_promises(stage);
    hunt(stage, stage.solvers([](const Solver& solver) { return !solver.expect.sound(); }), false);
    if (stage.plan().skipped.contains(Activity::checked) || stage.step().is_fatal) return;
    hunt(stage, stage.solvers([](const Solver& solver) { return !solver.is_clean_under_sanitizers(); }),
         true);
}

}  // namespace gauntlet
