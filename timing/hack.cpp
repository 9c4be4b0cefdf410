#include "timing/hack.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cases/recipes.h"
#include "findings/evidence.h"
#include "judge/pace.h"
#include "timing/stopwatch.h"

namespace gauntlet {
namespace {

// So many recipes in a row that give nothing new show that there is nothing new.
constexpr int most_blanks = 300;

// About as many as a spec has edge cases.
constexpr std::uint64_t fewest_telling_inputs = 12;
constexpr const char* hack_check = "hack";

struct Attempt {
    hacking::Recipe recipe;
    Case given;
    Seconds cpu = Seconds::max();  // the least so far
};

class Attack {
public:
    Attack(Ledger& ledger, std::size_t program, const HackOptions& options)
        : ledger_(ledger),
          stopwatch_(ledger.workers().first()),
          program_(program),
          name_(ledger.programs()[program].name()),
          options_(options),
          limit_(ledger.programs().limits_of(program).time),
          pace_(ledger.programs(), {}) {}

    void run(Seconds budget) {
        const Clock::time_point end = after(budget);
        hacking::Recipes recipes(stopwatch_.worker(), program_, ledger_.programs()[program_].solver.up_to,
                                 options_.seed, options_.checks_answers);
        std::vector<Test> saved = ledger_.store().saved();
        for (int blanks = 0; blanks < most_blanks || !recipes.is_varying();) {
            const bool is_spent = Clock::now() >= end || result_.inputs >= options_.most_inputs;
            if (is_beyond_doubt_ || (is_spent && (usual_ || blanks >= most_blanks))) break;
            throw_if_interrupted();
            hacking::Recipe recipe{.seed = options_.seed};
            std::optional<Case> given;
            if (usual_ && !saved.empty()) {
                given = revalidated(saved.back(), stopwatch_.worker());
                saved.pop_back();
            } else {
                recipe = recipes.next(slowest_ ? slowest_->recipe
                                               : hacking::Recipe{.seed = derive_seed(options_.seed, blanks)});
                given = recipes.make(recipe);
                if (given) given->name = recipe.text(ledger_.programs().problem());
            }
            blanks = given && try_out({recipe, std::move(*given)}) ? 0 : blanks + 1;
        }
        if (failure_) return;
        require_evidence(Clock::now() >= end);
        // The slowest was picked for its time, so it is measured afresh beside the usual one.
        if (slowest_ && slowest_->given.text != usual_->given.text && !outlasts(*slowest_, *usual_))
            slowest_ = usual_;
    }

    SlowestInput finish() {
        if (usual_) result_.usual = usual_->cpu;
        if (failure_) {
            result_.recipe = failure_->given.name;
            if (const std::optional<Run>& run = failure_->round.runs[program_]) {
                result_.time = run->result.ending == Ending::stalled ? run->result.wall : run->result.cpu;
                result_.cut_short = run->result.ran_out_of_time();
            }
            ledger_.add(*failure_);
        } else if (slowest_) {
            if (slowest_->given.text == usual_->given.text) result_.usual = slowest_->cpu;
            result_.time = slowest_->cpu;
            result_.recipe = slowest_->given.name;
            if (options_.keeps_slowest)
                result_.saved = ledger_.store().keep_slowest(name_, slowest_->given.text);
        }
        return result_;
    }

private:
    void require_evidence(bool is_time_up) {
        if (result_.inputs == 0)
            return ledger_.notices.add("no valid input was found for " + name_, Notice::Kind::not_done);
        if (result_.inputs < fewest_telling_inputs && is_time_up)
            ledger_.notices.add(
                fmt::format("there was time for only {} of {}, which is too few; give a longer --for",
                            counted(result_.inputs, "input"), name_),
                Notice::Kind::few_cases, name_);
        const Problem& problem = ledger_.programs().problem();
        if (problem.spec_is_guess && problem.generators.empty())
            ledger_.notices.add(
                "a guessed spec does not know the largest input; describe the inputs with --input",
                Notice::Kind::not_done);
        if (!problem.generates_from_spec() &&
            result_.inputs < std::min(fewest_telling_inputs, options_.most_inputs) && !is_time_up)
            ledger_.notices.add(
                fmt::format("the generator printed only {}; it should take its seed from its first argument",
                            counted(result_.inputs, "different input")),
                Notice::Kind::cannot_fail);
        if (options_.checks_answers && ledger_.coverage.of(program_).test_cases == 0) {
            ledger_.coverage.slow_references = pace_.too_slow();
            ledger_.notices.add(fmt::format("no answer of {} was checked: {}", name_,
                                            advice_on_comparing(ledger_.programs(), ledger_.coverage)),
                                Notice::Kind::not_done, name_);
        }
    }

    // False if there was nothing to learn from it.
    bool try_out(Attempt attempt) {
        if (!ledger_.programs()[program_].can_answer(attempt.given) ||
            !seen_.insert(hash64(attempt.given.text)).second)
            return false;
        show_progress(fmt::format("{}: {} tried, the slowest {}", name_, counted(result_.inputs, "input"),
                                  format_duration(slowest_ ? slowest_->cpu : Seconds(0))));
        ++result_.inputs;
        if (!measure(attempt, options_.checks_answers)) return true;
        if (!usual_) {
            measure(attempt);  // the first run was cold
            usual_ = slowest_ = std::move(attempt);
        } else if (is_slower(attempt, *slowest_) && outlasts(attempt, *slowest_)) {
            slowest_ = std::move(attempt);
        }
        return true;
    }

    static bool is_slower(const Attempt& one, const Attempt& other) {
        return one.cpu > 1.08 * other.cpu + Seconds(0.0002);
    }

    // Side by side, since the machine's pace drifts.
    bool outlasts(Attempt& one, Attempt& other) {
        if (one.cpu > 3 * other.cpu) return measure(one) && is_slower(one, other);
        other.cpu = Seconds::max();
        for (int round = 0; round < 2; ++round) {
            if (!measure(other) || !measure(one) || !is_slower(one, other)) return false;
        }
        return true;
    }

    // False if the program failed.
    bool measure(Attempt& attempt, bool asks_reference = false) {
        const Rules rules = stopwatch_.rules_for(
            {program_}, asks_reference ? pace_.patience({}) : ledger_.programs().asking_no_reference());
        Round round = judge_case(stopwatch_.worker(), attempt.given, rules);
        pace_.learn({}, rules, {&attempt.given, 1}, {&round, 1});
        if (asks_reference) ledger_.coverage.add(attempt.given, round, rules.lineup);
        // A timeout that is only just one may not show again, so it is repeated, and the search goes on for a
        // clearer one.
        if (is_close_timeout(round)) round = judge_case(stopwatch_.worker(), attempt.given, rules);
        if (!round.has_failure()) {
            if (round.runs[program_]) attempt.cpu = std::min(attempt.cpu, round.runs[program_]->result.cpu);
            return round.runs[program_].has_value();
        }
        if (!round.fault && !round.answered_by && !round.may_be_outside_problem) {
            show_small_inputs_to_references();
            ask_whether_inside(stopwatch_.worker(), attempt.given, round);
            if (round.is_outside_problem) return false;
        }
        is_beyond_doubt_ = !is_close_timeout(round) || !usual_;
        if (!failure_ || is_beyond_doubt_ || round.runs[program_]->result.cpu > failure_->run().result.cpu)
            failure_ = failures_in(attempt.given, round, rules, ledger_.programs()).front();
        return false;
    }

    // They tell whether a reference turns inputs down, which it may be too slow to say of a large one.
    void show_small_inputs_to_references() {
        const Programs& programs = ledger_.programs();
        if (programs.references().empty() || std::exchange(has_shown_small_inputs_, true)) return;
        Pace pace(programs, {});
        for (const PlannedTest& test : small_tests(programs, options_.seed)) {
            const std::optional<Case> given = test.make(stopwatch_.worker());
            if (!given) continue;
            const Rules rules{.isolation = Isolation::fresh, .patience = pace.patience({})};
            const Round round = judge_case(stopwatch_.worker(), *given, rules);
            pace.learn({}, rules, {&*given, 1}, {&round, 1});
        }
    }

    bool is_close_timeout(const Round& round) const {
        const std::optional<Run>& run = round.runs[program_];
        return !round.fault && run && run->verdict == Verdict::tle && run->result.succeeded() &&
               run->result.cpu < 1.3 * limit_;
    }

    Ledger& ledger_;
    timing::Stopwatch stopwatch_;
    std::size_t program_;
    std::string name_;
    const HackOptions& options_;
    Seconds limit_;
    Pace pace_;
    SlowestInput result_;
    std::set<std::uint64_t> seen_;
    std::optional<Attempt> usual_;
    std::optional<Attempt> slowest_;
    std::optional<Failure> failure_;
    bool is_beyond_doubt_ = false;
    bool has_shown_small_inputs_ = false;
};

}  // namespace

Outcome hack(const Programs& programs, const FindingStore& store, const HackOptions& options) {
    if (!programs.problem().generates())
        throw UserError(
            "there are no inputs to vary; describe them with --input 'int n in 1..2e5; int a[n] in 1..1e9', "
            "or give --gen or -p");
    Ledger ledger(programs, store);
    report_capped_size(programs.problem(), Notice::Kind::not_done, ledger.notices);
    require_reach(ledger, options.seed);
    const Clock::time_point start = Clock::now();
    const Lineup lineup = programs.runnable();
    std::map<std::size_t, SlowestInput> slowest;
    for (std::size_t at = 0; at < lineup.size() && !interrupted(); ++at) {
        Attack attack(ledger, lineup[at], options);
        try {
            attack.run((options.budget - since(start)) / (lineup.size() - at));
        } catch (const Interrupted&) {
            // The slowest input so far is still reported.
        }
        slowest[lineup[at]] = attack.finish();
    }

    const Seconds time = since(start);
    ProblemResult result = ledger.close(hack_check);
    result.cases = 0;
    for (const auto& [index, input] : slowest) {
        ProgramResult& program = result.programs[index];
        program.slowest_input = input;
        program.scores[hack_check].cpu = input.time;
        result.cases += input.inputs;
        const auto finding = std::ranges::find(result.findings, program.name, &Finding::program);
        if (finding != result.findings.end()) program.slowest_input.saved = finding->saved;
    }
    return {Outcome::Command::hack, {std::move(result)}, options.seed, time};
}

}  // namespace gauntlet
