#include "suite/builder/build_tests.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cases/validation.h"
#include "findings/ledger.h"
#include "judge/oracles/oracles.h"
#include "problem/test_files.h"
#include "problem/test_names.h"
#include "suite/builder/exploration.h"

namespace gauntlet {
namespace {

using building::Candidate;
using building::Pick;

std::vector<const char*> places_of_tests(SetLayout layout) {
    if (layout == SetLayout::kattis) return {"data/sample", "data/secret"};
    return {layout == SetLayout::polygon ? "tests" : ""};
}

// Tests that lie in the folder join the problem's.
void gather_tests(const fs::path& folder, SetLayout layout, Problem& problem) {
    for (const char* part : places_of_tests(layout)) {
        for (const Test& test :
             is_folder(folder / part) ? tests_in(folder / part, "") : std::vector<Test>()) {
            const auto is_same = [&](const Test& other) {
                std::error_code ignored;
                return fs::equivalent(other.input, test.input, ignored);
            };
            if (std::ranges::none_of(problem.tests, is_same)) problem.tests.push_back(test);
        }
    }
}

// What an earlier run wrote is made again, and so is left out. But a test of which the user has changed one
// file is theirs, and so is a package that is now the problem itself. Returns the changed tests.
std::set<fs::path> sort_out_tests(building::Folder& folder, Problem& problem) {
    if (problem.package && building::Folder(problem.folder).has_package()) {
        if (is_within(folder.path(), problem.folder)) folder.give_up_all();
        return {};
    }
    std::erase_if(problem.tests, [&](const Test& test) {
        return building::is_written_by_gauntlet(test.input) &&
               (test.answer.empty() || building::is_written_by_gauntlet(test.answer));
    });
    std::set<fs::path> changed;
    for (const Test& test : problem.tests) {
        if (folder.give_up(test.input)) changed.insert(test.input);
        if (!test.answer.empty()) folder.give_up(test.answer);
    }
    return changed;
}

// Whether all the problem's tests stay where they are, or only those in the folder. A new package must be
// whole, so for it a problem folder's tests are only candidates.
bool all_tests_stay(SetLayout layout, const Problem& problem) {
    return (problem.package || layout == SetLayout::plain) &&
           !std::ranges::all_of(problem.tests, gauntlet::is_sample, &Test::name);
}

// Where no declared reference copes with every input, the best of the sound solvers gives answers too.
void settle_reference(Problem& problem) {
    const auto best = std::ranges::min_element(problem.solvers, {}, [](const Solver& solver) {
        return std::tuple(!solver.expect.sound(), !solver.up_to.empty(), solver.slow, !solver.reference,
                          !solver.is_flawless());
    });
    if (best == problem.solvers.end() || !best->expect.sound())
        refuse("no program can give the answers; name the model solution with --ref", problem.notices);
    best->reference = true;
    // A lone model is judged against a second run of itself.
    if (problem.solvers.size() == 1) problem.solvers.front().is_named_reference = true;
}

void require_valid_inputs(const Problem& problem) {
    if (problem.generates() && !has_only_guesses(problem)) return;
    refuse(
        problem.spec_is_guess
            ? "the spec is only a guess, so its inputs may be invalid; confirm it, or give a validator with "
              "--validator"
            : "there are no inputs to choose from; describe them with --input 'int n in 1..100; int a[n] in "
              "1..1e9', or give --gen or -p",
        problem.notices);
}

// The last word on each test comes from fresh processes: the strict validator, the references, and every
// solver that is not meant to be too slow there.
class FinalCheck {
public:
    explicit FinalCheck(Ledger& ledger) : ledger_(ledger), programs_(ledger.programs()) {}

    // Gives each its final answer. Those that turn out to have none, or to be invalid, are removed.
    void run(std::vector<Pick>& picks) {
        std::vector<std::vector<Failure>> failures(picks.size());
        ledger_.workers().for_each(picks.size(), [&](std::size_t at, Worker& worker) {
            show_progress(fmt::format("checking test {} of {}", at + 1, picks.size()));
            Case& given = picks[at].candidate->given;
            given.name = picks[at].name;
            if (given.file.empty()) given.answer.reset();
            if (const std::optional<std::string> reason = why_invalid(given, given.name, worker, true)) {
                worker.notices.add("a test is left out, since it is not strictly valid: " + *reason,
                                   Notice::Kind::not_done);
                given.answer.reset();
            } else {
                failures[at] = judge(given, worker);
            }
        });
        for (std::vector<Failure>& some : failures) add(std::move(some));
        std::erase_if(picks, [](const Pick& pick) { return !pick.candidate->given.answer; });
    }

    void run_on(Case given) { add(judge(given, ledger_.workers().first())); }

    bool are_answers_in_doubt() const { return is_in_doubt_; }

private:
    std::vector<Failure> judge(Case& given, Worker& worker) {
        Rules rules{
            .isolation = Isolation::fresh, .second_build = Variant::hardened, .audits_reference = true};
        for (const std::size_t program : programs_.runnable()) {
            if (!programs_[program].expect.allowed.contains(Verdict::tle)) rules.lineup.push_back(program);
        }
        const Round round = judge_case(worker, given, rules);
        std::vector<Failure> failures = failures_in(given, round, rules, programs_);
        const std::lock_guard lock(mutex_);
        ledger_.coverage.add(given, round, rules.lineup);
        if (const std::string* answer = round.answer(given)) {
            given.answer = std::string(*answer);
        } else if (!round.fault) {
            worker.notices.add(
                fmt::format("the test {} is left out, since no reference answered it again", given.name),
                Notice::Kind::not_done);
        }
        return failures;
    }

    // One finding for each program. A slow or a faulty solver casts no doubt on the answers.
    void add(std::vector<Failure> failures) {
        for (Failure& failure : failures) {
            if (failure.weight == Weight::declared) continue;
            const bool is_slow = failure.verdict() == Verdict::tle || failure.verdict() == Verdict::mle;
            is_in_doubt_ |= failure.round.fault || (!is_slow && programs_[failure.program].expect.sound());
            if (blamed_.insert(failure.round.fault ? SIZE_MAX : failure.program).second)
                ledger_.add(std::move(failure));
        }
    }

    Ledger& ledger_;
    const Programs& programs_;
    std::mutex mutex_;
    std::set<std::size_t> blamed_;
    bool is_in_doubt_ = false;
};

std::vector<building::ChosenTest> as_chosen(const std::vector<Pick>& picks, const Problem& problem) {
    std::vector<building::ChosenTest> tests;
    for (const Pick& pick : picks) {
        const Case& given = pick.candidate->given;
        const bool is_sample = pick.candidate->kind == Candidate::Kind::sample;
        const bool has_group =
            !problem.groups.empty() && keeps_to(problem.groups[pick.scope].up_to, given.ranges);
        tests.push_back(
            {&given, pick.name, pick.why, is_sample, has_group ? &problem.groups[pick.scope] : nullptr});
    }
    return tests;
}

}  // namespace

Outcome build_tests(Problem problem, Executor& executor, BuildOptions build, const FindingStore& store,
                    const TestsOptions& options) {
    building::Folder folder(options.into);
    folder.require_writable();
    gather_tests(folder.path(), options.layout, problem);
    const std::set<fs::path> changed = sort_out_tests(folder, problem);
    settle_reference(problem);
    require_valid_inputs(problem);
    building::MeteredExecutor metered(executor);
    const Programs programs(problem, problem.solvers, metered, build);
    Ledger ledger(programs, store, {.shrinking = ShrinkOptions{.seed = options.seed}});
    building::Exploration exploration(ledger.workers(), metered, options, ledger.notices);
    const Clock::time_point start = Clock::now();
    const bool all_stay = all_tests_stay(options.layout, problem);
    exploration.run(building::stored_drafts(
        problem, store, [&](const Test& test) { return all_stay || is_within(test.input, folder.path()); }));

    TestSet set{folder.path()};
    FinalCheck check(ledger);
    std::vector<Pick> picks;
    if (const std::optional<Case>& broken = exploration.pool().breaks_jury()) {
        check.run_on(*broken);
        if (!check.are_answers_in_doubt())
            ledger.notices.add("the reference failed once, but not when that input ran again",
                               Notice::Kind::unsure);
    } else {
        picks = exploration.best(folder.count_of_tests(), set);
        check.run(picks);
        // A changed input may have kept its old answer.
        for (const Candidate* candidate : exploration.pool().all()) {
            if (changed.contains(candidate->given.file)) check.run_on(candidate->given);
        }
        throw_if_interrupted();
        set.is_written = !check.are_answers_in_doubt();
    }
    if (set.is_written)
        set.tests = building::write_tests(as_chosen(picks, programs.problem()), programs, options.layout,
                                          folder, ledger.notices);

    const Seconds time = since(start);
    Outcome outcome{Outcome::Command::tests, {ledger.close("tests")}, options.seed, time};
    outcome.problem().cases = exploration.pool().tried();
    outcome.problem().test_set = std::move(set);
    return outcome;
}

}  // namespace gauntlet
