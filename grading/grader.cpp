#include "grading/grader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "cases/generator.h"
#include "findings/evidence.h"

namespace gauntlet {
namespace {

// A program's first timeouts may run on, to see what they needed. Later ones only until the verdict is sure.
constexpr std::size_t generous_timeouts = 2;
constexpr double generous_overtime = 4;
constexpr Seconds longest_overtime{10};

// Of the time limit, for a program that has been too slow as it declares.
constexpr double hurried_share = 0.1;

bool has_timed_out_for_sure(const ProgramResult& row) {
    return std::ranges::any_of(row.scores, [](const auto& cell) {
        return cell.second.verdict == Verdict::tle && cell.second.declared && cell.second.was_cut_short;
    });
}

Score score_of(std::size_t index, const Program& program, const Case& given, const Round& round) {
    if (round.fault) return {.verdict = Verdict::je, .message = round.fault->message};
    const Run& run = *round.runs[index];
    // A failure on an input that nothing vouches for is shown as a guess, and is no verdict.
    const bool counts = run.verdict == Verdict::ac
                            ? run.compared || (index == round.answered_by && program.solver.reference)
                            : round.can_blame(given);
    const Verdict verdict = counts ? run.verdict : Verdict::ac;
    return {verdict,
            program.expect_on(given).allowed.contains(verdict),
            counts,
            counts,
            false,
            run.result.cpu,
            run.result.wall,
            run.result.memory,
            run.result.ran_out_of_time(),
            run.message,
            run.feedback};
}

}  // namespace

TestResults results_of(const ProgramResult& program) {
    return [&program](const std::string& test) {
        const Score* cell = program.score(test);
        return cell != nullptr ? std::optional(TestResult{cell->verdict, cell->feedback}) : std::nullopt;
    };
}

Grader::Grader(const Programs& programs, const FindingStore& store, Tests tests, bool explains_declared,
               const Announce& announce)
    : programs_(programs),
      ledger_(programs, store,
              {.explains_declared = explains_declared,
               .longest_declared_saved = 0,
               .announce = announce ? [this, announce](const Finding& finding) { announce(finding, table()); }
                                    : decltype(LedgerOptions::announce)()}),
      tests_(std::move(tests)),
      pace_(programs, {.gives_second_chance = true}),
      hashes_(tests_.size()),
      timeouts_(programs.size()) {
    for (const Program& program : programs.all()) {
        if (program.is_judged) rows_.push_back({program.name()});
    }
}

void Grader::run(const Options& options) {
    Lineup apart;
    Lineup together;
    for (const std::size_t program : programs_.runnable()) {
        const bool is_slow = programs_[program].expect.allowed.contains(Verdict::tle);
        (is_slow && options.keeps_slow_ones_apart ? apart : together).push_back(program);
    }
    try {
        const auto judge_all = [&] {
            ledger_.workers().for_each(apart.size() + tests_.size(), [&](std::size_t task, Worker& worker) {
                if (task >= apart.size()) return judge_test(task - apart.size(), together, options, worker);
                for (std::size_t test = 0; test < tests_.size(); ++test)
                    judge_test(test, {apart[task]}, options, worker);
            });
        };
        judge_all();
        if (withdraw_differences()) judge_all();
    } catch (const Interrupted&) {
        // What has been judged so far is still reported.
    }
}

void Grader::judge_test(std::size_t test, const Lineup& programs, const Options& options, Worker& worker) {
    const CaseKind kind{.is_chosen = tests_[test].kind == PlannedTest::Kind::stored};
    if (rules_for(test, programs, kind, options).lineup.empty()) return;
    show_progress(fmt::format("judging test {} of {}: {}", test + 1, tests_.size(), tests_[test].name));
    const std::optional<Case> given = tests_[test].make(worker);
    if (!given) return;
    std::unique_lock lock(mutex_);
    hashes_[test] = hash64(given->text);
    if (repeats_earlier(test)) return;
    lock.unlock();

    Rules rules = rules_for(test, programs, kind, options);
    Round round = judge_case(worker, *given, rules);
    const auto was_hurried = [&](const SlowRun& slow) { return contains(rules.excused, slow.program); };
    // A hurried program is excused for its time only.
    if (std::ranges::any_of(round.too_slow, [&](const SlowRun& slow) {
            return was_hurried(slow) && slow.verdict == Verdict::mle;
        })) {
        rules.excused.clear();
        round = judge_case(worker, *given, rules);
    }
    std::erase_if(round.too_slow, was_hurried);
    pace_.learn(kind, rules, {&*given, 1}, {&round, 1});
    lock.lock();
    if (!rules.lineup.empty()) record(test, *given, round, rules);
}

// A program with a wrong answer is no witness against the others, so those take the tests again without it.
bool Grader::withdraw_differences() {
    const auto is_wrong = [](const ProgramResult& row) {
        return row.failures().contains(Verdict::wa) && row.failures().contains(Verdict::differ);
    };
    if (std::ranges::none_of(rows_, is_wrong)) return false;
    for (ProgramResult& row : rows_) {
        if (!is_wrong(row))
            std::erase_if(row.scores,
                          [](const auto& cell) { return cell.second.verdict == Verdict::differ; });
    }
    std::erase_if(first_failures_, [](const auto& first) { return first.second.second.is_among_peers(); });
    return true;
}

// Edge cases often coincide. The first in the plan stands for all, whichever ran first.
bool Grader::repeats_earlier(std::size_t test) const {
    return tests_[test].file.empty() &&
           std::count(hashes_.begin(), hashes_.begin() + test, hashes_[test]) > 0;
}

Rules Grader::rules_for(std::size_t test, const Lineup& programs, const CaseKind& kind,
                        const Options& options) const {
    const std::lock_guard lock(mutex_);
    Rules rules{.isolation = Isolation::fresh,
                .patience = pace_.patience(kind),
                .overtime = std::vector<Seconds>(programs_.size()),
                .audits_reference = true,
                .runs_every_group = options.runs_every_group};
    for (const std::size_t index : programs) {
        const Program& program = programs_[index];
        if (rows_[index].score(tests_[test].name) != nullptr ||
            (options.stops_at_timeout && timeouts_[index] > 0) ||
            (options.wanted && !options.wanted(program, tests_[test])))
            continue;
        rules.lineup.push_back(index);
        const Seconds limit = programs_.limits_of(index).time;
        if (options.may_time_out_again && has_timed_out_for_sure(rows_[index]) &&
            options.may_time_out_again(program, rows_[index], tests_[test].name)) {
            rules.excused.push_back(index);
            rules.patience[index] = {hurried_share * limit};
        }
        Seconds& overtime = rules.overtime[index] = decisive_overtime * limit;
        if (timeouts_[index] < generous_timeouts && program.expect.sound() && !program.solver.passes)
            overtime = std::max(overtime, std::min(generous_overtime * limit, longest_overtime));
        if (program.expect.required.contains(Verdict::tle) &&
            rows_[index].slowest() < options.too_slow_margin * limit)
            overtime = std::max(overtime, (options.too_slow_margin - 1) * limit);
    }
    return rules;
}

void Grader::record(std::size_t test, const Case& given, const Round& round, const Rules& rules) {
    ledger_.coverage.add(given, round, rules.lineup);
    require_answer(given, round, rules.lineup, programs_, ledger_.notices);
    for (const std::size_t program : rules.lineup) {
        if (!round.fault && !round.runs[program]) continue;
        const Score& score = rows_[program].scores[tests_[test].name] =
            score_of(program, programs_[program], given, round);
        rows_[program].memory = std::max(rows_[program].memory, score.memory);
        timeouts_[program] += score.verdict == Verdict::tle ? 1 : 0;
    }
    for (Failure& failure : failures_in(given, round, rules, programs_)) {
        const std::tuple key(round.fault ? SIZE_MAX : failure.program, failure.verdict(), failure.weight);
        if (!first_failures_.contains(key) && test + 1 < tests_.size())
            ledger_.tell_early(failure, "judging");
        if (!first_failures_.contains(key) || test < first_failures_.at(key).first)
            first_failures_.insert_or_assign(key, std::pair(test, std::move(failure)));
    }
}

void Grader::fill_table(ProblemResult& result) const {
    for (std::size_t test = 0; test < tests_.size(); ++test) {
        const std::string& name = tests_[test].name;
        const bool has_run =
            std::ranges::any_of(rows_, [&](const ProgramResult& row) { return row.score(name) != nullptr; });
        if (has_run ? repeats_earlier(test) : !programs_.runnable().empty()) continue;
        result.checks.push_back(name);
        for (std::size_t program = 0; program < rows_.size(); ++program) {
            ProgramResult& row = result.programs[program];
            row.memory = rows_[program].memory;
            if (!programs_[program].build.executable && programs_[program].build.lack.empty())
                row.scores[name] = {Verdict::ce, programs_[program].expect.allowed.contains(Verdict::ce)};
            if (const Score* score = rows_[program].score(name)) row.scores[name] = *score;
        }
    }
    result.cases = result.checks.size();
}

ProblemResult Grader::table() const {
    ProblemResult result{.limits = programs_.problem().limits, .programs = rows_};
    fill_table(result);
    return result;
}

void Grader::hold_to_declarations(ProblemResult& result) const {
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const ProgramResult& row = result.programs[index];
        const Expectation& expect = programs_[index].expect;
        if (expect.sound() || expect.met_by(row.failures()) || row.failures().contains(Verdict::je) ||
            result.notices.doubts(row.name))
            continue;
        const bool lacked_answers =
            std::ranges::any_of(row.scores, [](const auto& cell) { return cell.second.is_unchecked(); });
        const std::string what = !row.failures().empty()
                                     ? fmt::format("got {}", name_of(result.overall(row).verdict))
                                 : lacked_answers ? "was not caught; some tests had no answer"
                                                  : "passed every test";
        result.notices.add(fmt::format("{} should get {}, but {}", row.name, expect.text(), what),
                           Notice::Kind::not_as_declared, row.name);
    }
}

ProblemResult Grader::finish() {
    std::map<std::string, Variety> varieties;
    for (std::size_t test = 0; test < tests_.size(); ++test) {
        if (hashes_[test] && tests_[test].kind == PlannedTest::Kind::generated)
            varieties[tests_[test].maker].add(*hashes_[test]);
    }
    for (const auto& [generator, variety] : varieties) variety.report(generator, ledger_.notices);
    if (std::ranges::count(tests_, PlannedTest::Kind::full_size, &PlannedTest::kind) > 0) {
        report_capped_size(programs_.problem(), Notice::Kind::not_done, ledger_.notices);
        require_large_inputs(ledger_.coverage, ledger_.notices);
    }
    for (auto& [key, first] : first_failures_) ledger_.add(std::move(first.second));
    ledger_.coverage.slow_references = pace_.too_slow();

    ProblemResult result = ledger_.close();
    fill_table(result);
    if (interrupted()) return result;
    hold_to_declarations(result);
    require_test_cases(result, "", 1, advice_on_comparing(programs_, result.coverage));
    return result;
}

}  // namespace gauntlet
