// Filling a scoreboard: each test is played on a free worker, and the results are put in order at the end.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/hash.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "judge/scoreboard.h"
#include "judge/variety.h"

namespace gauntlet {
namespace {

// A program's first timeouts may run on, to see what they needed. Later ones only until the verdict is sure.
constexpr std::size_t generous_timeouts = 2;
constexpr double generous_overtime = 4;

constexpr Seconds longest_overtime{10};

class Judging {
public:
    Judging(Jury& jury, const std::vector<PlannedTest>& tests, JudgingRules rules)
        : jury_(jury),
          rules_(rules),
          tests_(tests),
          lineup_(jury.runnable()),
          hashes_(tests.size()),
          timeouts_(jury.entrants().size()),
          slow_sizes_(jury.entrants().size()) {
        for (const Entrant& entrant : jury.entrants()) {
            if (entrant.judged)
                rows_.push_back({entrant.name(), entrant.expect, entrant.solver.slow,
                                 entrant.build.executable.has_value()});
        }
        for (Row& row : rows_) row.cells.resize(tests.size());
    }

    void run() {
        try {
            parallel_for(
                lineup_.empty() ? 0 : tests_.size(), jury_.workshop().workers(),
                [&](std::size_t test, std::size_t worker) { judge_test(test, jury_.referee(worker)); });
        } catch (const Interrupted&) {
            // What has been judged so far is still reported.
        }
    }

    Scoreboard finish(const FindingStore& store) {
        Scoreboard board{.problem = jury_.problem().name, .limits = jury_.problem().limits};
        fill_table(board);
        add_findings(store, board);
        board.standing = standing_of(board.findings);
        for (const Row& row : board.rows) object_to(row, board);
        for (const auto& [test, reason] : unanswered_) {
            board.objections.push_back(reason);
            board.standing = worse(board.standing, Standing::unproven);
        }
        object_to_stuck_generators(board);
        if (has_empty_answer_ && !has_other_answer_) jury_.warn(empty_outputs_warning());
        board.warnings = jury_.warnings();
        return board;
    }

private:
    void judge_test(std::size_t test, Referee& referee) {
        show_progress(fmt::format("judging test {} of {}: {}", test + 1, tests_.size(), tests_[test].name));
        std::optional<Case> given = tests_[test].make(referee);
        if (!given || !is_new(test, *given)) return;
        const Round round = referee.play_one(*given, plan(tests_[test]));

        const std::lock_guard lock(mutex_);
        for (const SlowReference& slow : round.too_slow)
            slow_sizes_[slow.entrant].push_back(given->text.size());
        if (const std::string* answer = round.answer(*given);
            answer != nullptr && jury_.interactor() == nullptr)
            (trimmed(*answer).empty() ? has_empty_answer_ : has_other_answer_) = true;
        for (const std::size_t entrant : lineup_) {
            has_other_answer_ |= round.runs[entrant] && !trimmed(round.runs[entrant]->run.output).empty();
            record(test, entrant, *given, round);
        }
    }

    // Edge cases often coincide. The first in the plan stands for all, whichever ran first.
    bool is_new(std::size_t test, const Case& given) {
        const std::lock_guard lock(mutex_);
        hashes_[test] = hash64(given.text);
        return !repeats_earlier(test);
    }

    bool repeats_earlier(std::size_t test) const {
        return tests_[test].file.empty() &&
               std::count(hashes_.begin(), hashes_.begin() + test, hashes_[test]) > 0;
    }

    bool owes_margin(std::size_t entrant) const {
        return jury_.entrants()[entrant].judged && rows_[entrant].expect.required.contains(Verdict::tle) &&
               (rows_[entrant].slowest() == nullptr ||
                rows_[entrant].slowest()->cpu < rules_.too_slow_margin * jury_.limits_of(entrant).time);
    }

    Play plan(const PlannedTest& test) {
        const std::lock_guard lock(mutex_);
        Play how{.lineup = lineup_, .fresh = true, .excuses_references = false};
        for (std::size_t entrant = 0; entrant < jury_.entrants().size(); ++entrant) {
            const Seconds limit = jury_.limits_of(entrant).time;
            const bool is_generous =
                timeouts_[entrant] < generous_timeouts && jury_.entrants()[entrant].expect.sound();
            how.overtime.push_back(
                std::max(decisive_overtime * limit,
                         is_generous ? std::min(generous_overtime * limit, longest_overtime) : Seconds(0)));
            if (owes_margin(entrant))
                how.overtime.back() = std::max(how.overtime.back(), (rules_.too_slow_margin - 1) * limit);
            if (rules_.stops_at_timeout && timeouts_[entrant] > 0) std::erase(how.lineup, entrant);
            const std::vector<std::size_t>& slow = slow_sizes_[entrant];
            const bool gives_up = test.file.empty() && slow.size() >= 2;
            how.patience.push_back(
                {test.needs_answer ? patience_on_chosen_tests * limit : limit,
                 gives_up ? std::max<std::size_t>(std::ranges::min(slow) / 8, 1000) : SIZE_MAX});
        }
        return how;
    }

    void record(std::size_t test, std::size_t entrant, const Case& given, const Round& round) {
        std::optional<Cell>& cell = rows_[entrant].cells[test];
        if (round.fault) {
            cell = Cell{.verdict = Verdict::je, .message = round.fault->message};
        } else if (const std::optional<Judgement>& judgement = round.runs[entrant]) {
            const bool is_checked = judgement->compared || (entrant == round.answered_by &&
                                                            jury_.entrants()[entrant].solver.reference);
            cell = Cell{judgement->verdict,    judgement->verdict == Verdict::ac && !is_checked,
                        judgement->run.cpu,    judgement->run.wall,
                        judgement->run.memory, judgement->message,
                        judgement->feedback,   judgement->run.ran_out_of_time()};
            timeouts_[entrant] += judgement->verdict == Verdict::tle ? 1 : 0;
        }
        if (cell && cell->unchecked && tests_[test].needs_answer) {
            unanswered_[test] =
                fmt::format("{} has no answer: no .out or .ans file lies beside it, and {}",
                            display_path(tests_[test].file),
                            round.too_slow.empty() ? "no reference covers it"
                                                   : "the reference ran out of time or memory");
        }
        if (!cell || cell->verdict == Verdict::ac) return;
        const std::pair key(round.fault ? SIZE_MAX : entrant, cell->verdict);
        if (!first_failures_.contains(key) || test < first_failures_.at(key).first)
            first_failures_.insert_or_assign(key,
                                             std::pair(test, Failure::of(entrant, lineup_, given, round)));
    }

    void fill_table(Scoreboard& board) {
        board.rows = rows_;
        for (Row& row : board.rows) row.cells.clear();
        for (std::size_t test = 0; test < tests_.size(); ++test) {
            const bool has_run =
                std::ranges::any_of(rows_, [&](const Row& row) { return row.cells[test].has_value(); });
            if (!has_run && hashes_[test] && tests_[test].needs_answer && !interrupted())
                jury_.warn(fmt::format("{} is beyond the bounds of every program, and was not run",
                                       tests_[test].name));
            if ((!has_run && !lineup_.empty()) || (has_run && repeats_earlier(test))) continue;
            board.tests.push_back(tests_[test].name);
            for (std::size_t at = 0; at < rows_.size(); ++at)
                board.rows[at].cells.push_back(rows_[at].compiled ? rows_[at].cells[test]
                                                                  : Cell{.verdict = Verdict::ce});
        }
    }

    void add_findings(const FindingStore& store, Scoreboard& board) {
        std::vector<Failure> failures;
        std::vector<std::size_t> tests;
        for (auto& [key, first] : first_failures_) {
            tests.push_back(first.first);
            failures.push_back(std::move(first.second));
        }
        board.findings = explain(failures, jury_);
        for (std::size_t at = 0; at < tests.size(); ++at) {
            Finding& finding = board.findings[at];
            finding.origin = "on " + tests_[tests[at]].name;
            finding.saved = tests_[tests[at]].file;
            // A fault that its program declares is no news, and would only fill the store.
            if (!finding.declared || !finding.saved.empty()) store.save(finding);
            if (finding.saved.empty()) finding.replay.clear();
            if (finding.verdict != failures[at].verdict())
                withdraw_wrong_answers(failures[at].entrant, tests_[tests[at]].name, board);
        }
        std::ranges::move(compile_errors(jury_), std::back_inserter(board.findings));
        group_by_cause(board.findings);
    }

    // The reference has turned out to be at fault there.
    static void withdraw_wrong_answers(std::size_t entrant, const std::string& test, Scoreboard& board) {
        const std::size_t column = std::ranges::find(board.tests, test) - board.tests.begin();
        if (column < board.tests.size()) board.rows[entrant].cells[column]->verdict = Verdict::je;
    }

    void object_to_stuck_generators(Scoreboard& board) const {
        std::map<std::string, Variety> varieties;
        for (std::size_t test = 0; test < tests_.size(); ++test) {
            if (hashes_[test] && !tests_[test].generator.empty())
                varieties[tests_[test].generator].add_hash(*hashes_[test]);
        }
        for (const auto& [generator, variety] : varieties) {
            if (!variety.is_stuck() || board.standing != Standing::passed) continue;
            board.objections.push_back(stuck_generator_objection(generator));
            board.standing = Standing::unproven;
        }
    }

    void object_to(const Row& row, Scoreboard& board) const {
        if (board.standing == Standing::interrupted) return;
        if (row.failures().empty() && !row.expect.required.empty()) {
            board.objections.push_back(
                fmt::format("{} should get {}, but passed every test", row.program, row.expect.text()));
            board.standing = worse(board.standing, Standing::failed);
        } else if (row.failures().empty() && row.compared() == 0) {
            board.objections.push_back(fmt::format(
                "no answer of {} could be checked; give --ref, or tests with answers", row.program));
            board.standing = worse(board.standing, Standing::unproven);
        } else if (!row.expect.met_by(row.failures()) && !row.expect.sound()) {
            board.objections.push_back(fmt::format("{} should get {}, but got {}", row.program,
                                                   row.expect.text(), name_of(row.verdict())));
            board.standing = worse(board.standing, Standing::failed);
        }
    }

    Jury& jury_;
    JudgingRules rules_;
    const std::vector<PlannedTest>& tests_;
    Lineup lineup_;
    std::mutex mutex_;
    std::vector<Row> rows_;
    std::vector<std::optional<std::uint64_t>> hashes_;
    std::vector<std::size_t> timeouts_;
    std::vector<std::vector<std::size_t>> slow_sizes_;
    std::map<std::pair<std::size_t, Verdict>, std::pair<std::size_t, Failure>> first_failures_;
    std::map<std::size_t, std::string> unanswered_;
    bool has_empty_answer_ = false;
    bool has_other_answer_ = false;
};

}  // namespace

Scoreboard judge_all(Jury& jury, const std::vector<PlannedTest>& tests, const FindingStore& store,
                     JudgingRules rules) {
    Judging judging(jury, tests, rules);
    judging.run();
    return judging.finish(store);
}

std::string empty_outputs_warning() {
    return "every answer was empty; if the programs read and write files, name them: --file-io "
           "input.txt,output.txt";
}

}  // namespace gauntlet
