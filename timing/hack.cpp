#include "timing/hack.h"

#include <fmt/core.h>

#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "timing/recipes.h"
#include "timing/stopwatch.h"

namespace gauntlet {
namespace timing {
namespace {

// So many recipes in a row that give nothing new show that there is nothing new.
constexpr int most_blanks = 300;
// About as many as a spec has edge cases.
constexpr std::uint64_t fewest_telling_inputs = 12;

struct Attempt {
    Recipe recipe;
    std::string name;
    Case given;
    Seconds cpu{0};  // the least so far
};

class Attack {
public:
    Attack(const Stopwatch& stopwatch, std::size_t entrant)
        : stopwatch_(stopwatch),
          jury_(stopwatch.jury()),
          entrant_(entrant),
          limit_(jury_.limits_of(entrant).time) {
        result_.program = jury_.entrants()[entrant].name();
    }

    void run(const FindingStore& store, const HackOptions& options, Seconds budget) {
        const Clock::time_point end = after(budget);
        Recipes recipes(stopwatch_.referee(), entrant_, options.seed);
        std::vector<Test> saved = store.saved();
        for (int blanks = 0; blanks < most_blanks || !recipes.is_varying();) {
            const bool is_spent = Clock::now() >= end || result_.inputs >= options.most_inputs;
            if (is_beyond_doubt_ || (is_spent && (usual_ || blanks >= most_blanks))) break;
            throw_if_interrupted();
            std::optional<Attempt> attempt;
            if (usual_ && !saved.empty()) {
                if (std::optional<Case> given = revalidated(saved.back(), stopwatch_.referee()))
                    attempt = {{.seed = options.seed}, saved.back().name, std::move(*given)};
                saved.pop_back();
            } else if (Recipe recipe = recipes.next(
                           slowest_ ? slowest_->recipe : Recipe{.seed = derive_seed(options.seed, blanks)});
                       std::optional<Case> given = recipes.cook(recipe)) {
                attempt = {recipe, recipe.text(jury_.problem()), std::move(*given)};
            }
            blanks = attempt && try_out(std::move(*attempt)) ? 0 : blanks + 1;
        }
        if (!mishap_ && usual_ && result_.inputs < fewest_telling_inputs && Clock::now() >= end)
            jury_.warn(fmt::format("there was time for only {} of {}, which shows little; --for gives more",
                                   counted(result_.inputs, "input"), result_.program));
        // The slowest was picked for its time, so it is measured afresh beside the usual one.
        if (!mishap_ && slowest_ && slowest_->given.text != usual_->given.text &&
            !outlasts(*slowest_, *usual_))
            slowest_ = usual_;
    }

    const std::optional<Mishap>& mishap() const { return mishap_; }

    ProgramHack finish(const FindingStore& store, bool keeps_slowest) {
        if (usual_) result_.usual = usual_->cpu;
        if (mishap_) {
            result_.verdict = mishap_->failure.verdict();
            result_.recipe = mishap_->input_name;
            if (const std::optional<Judgement>& judgement = mishap_->failure.round.runs[entrant_]) {
                result_.slowest =
                    judgement->run.ending == Ending::stalled ? judgement->run.wall : judgement->run.cpu;
                result_.cut_short = judgement->run.ran_out_of_time();
            }
        } else if (slowest_) {
            if (slowest_->given.text == usual_->given.text) result_.usual = slowest_->cpu;
            result_.slowest = slowest_->cpu;
            result_.recipe = slowest_->name;
            if (keeps_slowest) result_.saved = store.keep_slowest(result_.program, slowest_->given.text);
        }
        return result_;
    }

private:
    // False if there was nothing to learn from it.
    bool try_out(Attempt attempt) {
        if (!jury_.entrants()[entrant_].can_answer(attempt.given.ranges) ||
            !seen_.insert(hash64(attempt.given.text)).second)
            return false;
        show_progress(fmt::format("{}: {} tried, the slowest {}", result_.program,
                                  counted(result_.inputs, "input"),
                                  format_duration(slowest_ ? slowest_->cpu : Seconds(0))));
        ++result_.inputs;
        attempt.cpu = Seconds::max();
        if (!measure(attempt)) return true;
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

    // A failure only counts if the referee sees it again.
    bool measure(Attempt& attempt) {
        Judgement judgement = stopwatch_.run(entrant_, attempt.given, limit_);
        if (judgement.verdict != Verdict::ac) {
            Play how = stopwatch_.play_of({entrant_});
            how.patience = Play::ask_nobody(jury_);
            Round round = stopwatch_.referee().play_one(attempt.given, how);
            if (round.fault || round.failed(entrant_)) {
                accuse(attempt, std::move(round));
                return false;
            }
            if (judgement.verdict != Verdict::tle)
                jury_.warn(
                    fmt::format("{} failed once, but not again: {}", result_.program, judgement.message));
            judgement = std::move(*round.runs[entrant_]);
        }
        attempt.cpu = std::min(attempt.cpu, judgement.run.cpu);
        return true;
    }

    // A timeout that is only just one may not show again, so the search goes on for a clearer one.
    void accuse(const Attempt& attempt, Round round) {
        const bool is_close = !round.fault && round.runs[entrant_]->verdict == Verdict::tle &&
                              round.runs[entrant_]->run.succeeded() &&
                              round.runs[entrant_]->run.cpu < 1.3 * limit_;
        is_beyond_doubt_ = !is_close || !usual_;
        if (mishap_ && is_close &&
            round.runs[entrant_]->run.cpu < mishap_->failure.round.runs[entrant_]->run.cpu)
            return;
        mishap_ = {Failure::of(entrant_, {entrant_}, attempt.given, std::move(round)), attempt.name};
    }

    const Stopwatch& stopwatch_;
    Jury& jury_;
    std::size_t entrant_;
    Seconds limit_;
    ProgramHack result_;
    std::set<std::uint64_t> seen_;
    std::optional<Attempt> usual_;
    std::optional<Attempt> slowest_;
    std::optional<Mishap> mishap_;
    bool is_beyond_doubt_ = false;
};

}  // namespace
}  // namespace timing

HackOutcome hack(Jury& jury, const FindingStore& store, const HackOptions& options) {
    const Problem& problem = jury.problem();
    if (!problem.generates())
        throw UserError(
            "there are no inputs to vary; describe them with --input 'int n in 1..2e5; int a[n] in 1..1e9', "
            "or give --gen or -p");
    HackOutcome outcome{.problem = problem.name, .limits = problem.limits, .seed = options.seed};
    const Clock::time_point start = Clock::now();
    const Lineup lineup = jury.runnable();
    std::vector<timing::Mishap> mishaps;
    for (std::size_t at = 0; at < lineup.size() && !interrupted(); ++at) {
        const timing::Stopwatch stopwatch(jury);
        timing::Attack attack(stopwatch, lineup[at]);
        try {
            attack.run(store, options, (options.budget - since(start)) / (lineup.size() - at));
        } catch (const Interrupted&) {
            // The slowest input so far is still reported.
        }
        if (attack.mishap()) mishaps.push_back(*attack.mishap());
        outcome.programs.push_back(attack.finish(store, options.keeps_slowest));
        outcome.cases += outcome.programs.back().inputs;
    }
    outcome.time = since(start);
    outcome.findings = timing::findings_of(mishaps, jury, store);
    outcome.standing = standing_of(outcome.findings);
    for (ProgramHack& program : outcome.programs) {
        for (const Finding& finding : outcome.findings) {
            if (finding.program == program.program) program.saved = finding.saved;
        }
        if (program.inputs > 0) continue;
        outcome.objections.push_back(fmt::format("no valid input was found for {}", program.program));
        outcome.standing = worse(outcome.standing, Standing::unproven);
    }
    outcome.warnings = jury.warnings();
    return outcome;
}

}  // namespace gauntlet
