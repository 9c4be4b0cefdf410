#include "stress/minimise.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "generators/read.h"
#include "generators/shrink/shrink.h"
#include "stress/input_shape.h"
#include "stress/likeness.h"

namespace gauntlet {
namespace {

constexpr std::size_t small_input_tokens = 1000;
constexpr std::size_t repeats_for_flakiness = 3;

// When the passes are done and nothing smaller turns up, the user should not wait for the whole budget.
constexpr Seconds longest_stall{1};
constexpr std::size_t repeatable_stall_otherwise = 300;
constexpr std::size_t repeatable_stall_in_c = 5000;

class Minimiser {
public:
    Minimiser(Sighting sighting, Jury& jury, const MinimiseOptions& options)
        : jury_(jury),
          options_(options),
          original_(sighting.failure),
          tokens_(token_count(original_.given.text)),
          likeness_(original_, jury),
          result_{std::move(sighting)},
          how_{original_.lineup},
          best_tokens_(tokens_) {}

    Minimised run() {
        if (is_large_timeout())
            result_.remarks.emplace_back(
                "a timeout on a large input is slow to shrink; `gauntlet shrink` does it");
        if (is_large_timeout() || !can_shrink()) return result_;
        try {
            result_.sighting.flaky = !repeats();
            if (result_.sighting.flaky) return result_;
            choose_limits();
            settle(shrink());
        } catch (const Interrupted&) {
            // A timeout under another limit proves nothing until it has been seen under the real one.
            if (how_.time_limit && *how_.time_limit < jury_.problem().limits.time) best() = original_;
        }
        if (best().given.text == original_.given.text) return result_;
        result_.tokens_before = tokens_;
        result_.sighting.file.clear();
        return result_;
    }

private:
    Failure& best() { return result_.sighting.failure; }

    bool can_shrink() const {
        const Verdict verdict = original_.verdict();
        if (result_.sighting.flaky || (original_.round.fault && !original_.round.fault->reference))
            return false;
        // A stored answer is for that input alone.
        return verdict != Verdict::wa || jury_.can_compare(original_.lineup);
    }

    bool is_large_timeout() const {
        return original_.verdict() == Verdict::tle && tokens_ > small_input_tokens &&
               !options_.large_timeouts;
    }

    bool repeats() {
        if (original_.verdict() == Verdict::tle) return true;  // it has been repeated, alone
        const Play again{
            .lineup = original_.lineup,
            .fresh = true,
            .patience = likeness_.needs_answers() ? std::vector<Patience>() : Play::ask_nobody(jury_)};
        const Clock::time_point start = Clock::now();
        for (std::size_t repeat = 0; repeat < repeats_for_flakiness && since(start) < Seconds(1); ++repeat) {
            const Round round = jury_.referee(0).play_one(original_.given, again);
            // A wild pointer may crash in more ways than one, and a reference may be near its limit.
            if (!is_suspect(round) && round.too_slow.empty()) return false;
        }
        return true;
    }

    void choose_limits() {
        const Seconds limit = jury_.problem().limits.time;
        const bool is_all_c = std::ranges::all_of(jury_.entrants(), [](const Entrant& entrant) {
            return !entrant.build.executable || entrant.build.executable->family == Family::c;
        });
        repeatable_stall_ = is_all_c ? repeatable_stall_in_c : repeatable_stall_otherwise;
        // A timeout on a small input is a hang, which shows soon. A large one must stay well over the limit.
        if (original_.verdict() == Verdict::tle)
            how_.time_limit = limit * (tokens_ > small_input_tokens ? 1.5 : is_all_c ? 0.05 : 0.3);
        if (options_.repeatable && likeness_.needs_answers()) return;

        // Without a spec or a validator, a reference that fails is the only sign of an invalid input.
        const bool is_guessing =
            (!jury_.problem().spec || jury_.problem().spec_is_inferred) && jury_.validators().empty();
        how_.patience = Play::ask_nobody(jury_);
        if (!likeness_.needs_answers() && !is_guessing) return;
        const std::optional<std::size_t> answered_by = original_.round.answered_by;
        const Seconds usual = answered_by ? original_.round.runs[*answered_by]->run.cpu : limit;
        for (const std::size_t reference : jury_.references())
            how_.patience[reference] = {std::min(jury_.limits_of(reference).time, Seconds(0.05) + 4 * usual)};
    }

    std::string shrink() {
        const std::string& text = original_.given.text;
        const InputShape shape = shape_for_shrinking(text, jury_, options_.seed);
        if (!shape.remark.empty()) result_.remarks.push_back(shape.remark);
        if (!shape.spec && jury_.validators().empty()) return text;
        deadline_ = after(options_.budget);
        last_gain_ = Clock::now();
        const ShrinkTest oracle{[this](const std::vector<ShrinkCandidate>& candidates) {
                                    std::vector<std::string> texts;
                                    for (const ShrinkCandidate& each : candidates) texts.push_back(each.text);
                                    return first_failing(texts);
                                },
                                [this] { return should_stop(); }, 64 * jury_.workshop().workers(),
                                [this] {
                                    is_settled_ = true;
                                    note_gain();
                                }};
        const Shrunk shrunk =
            shape.spec ? shrink_input(*shape.spec, std::get<Input>(read_input(*shape.spec, text)), oracle)
                       : shrink_text(text, oracle);
        throw_if_interrupted();
        if (!shrunk.settled && Clock::now() > deadline_ && since(last_gain_) < options_.budget / 4) {
            result_.remarks.push_back(
                fmt::format("shrinking was still gaining when its {} ran out; --shrink-for gives it more",
                            format_duration(options_.budget)));
        }
        return shrunk.text;
    }

    void note_gain() {
        last_gain_ = Clock::now();
        attempts_since_gain_ = 0;
    }

    bool should_stop() const {
        const bool is_stalled = options_.repeatable ? attempts_since_gain_ >= repeatable_stall_
                                                    : since(last_gain_) > longest_stall;
        return interrupted() || Clock::now() > deadline_ || (is_settled_ && is_stalled);
    }

    std::optional<std::size_t> first_failing(std::span<const std::string> candidates) {
        show_progress(fmt::format("shrinking: {} left", counted(best_tokens_, "token")));
        if (options_.repeatable && is_settled_)
            candidates = candidates.first(std::min(
                candidates.size(), repeatable_stall_ - std::min(repeatable_stall_, attempts_since_gain_)));
        // Fresh runs are dear, so only what Ctrl-C would leave behind gets one now: the first of each length.
        const auto is_shorter = [this](const std::string& text) { return token_count(text) < best_tokens_; };
        std::optional<Likeness::Match> match = likeness_.first_match(candidates, how_, deadline_, is_shorter);
        attempts_since_gain_ += match ? match->index + 1 : candidates.size();
        if (!match) return std::nullopt;
        // The shrinker also steps through inputs that are no smaller, to get out of a corner.
        const std::string& text = match->failure.given.text;
        const std::pair length(token_count(text), text.size());
        if (length < shortest_) note_gain();
        shortest_ = std::min(shortest_, length);
        if (length.first < best_tokens_) {
            best_tokens_ = length.first;
            best() = std::move(match->failure);
        }
        return match->index;
    }

    // The last word is that of a fresh run under the real limits.
    void settle(const std::string& shrunk) {
        if (shrunk == original_.given.text && best().given.text == shrunk) return;
        std::optional<Failure> failure = likeness_.confirmed(shrunk);
        if (!failure && shrunk != best().given.text) failure = likeness_.confirmed(best().given.text);
        best() = failure.value_or(original_);
    }

    Jury& jury_;
    const MinimiseOptions& options_;
    const Failure original_;
    const std::size_t tokens_;
    Likeness likeness_;
    Minimised result_;
    Play how_;
    std::size_t best_tokens_;
    std::pair<std::size_t, std::size_t> shortest_{tokens_, original_.given.text.size()};  // tokens, bytes
    Clock::time_point deadline_;
    Clock::time_point last_gain_;
    std::size_t attempts_since_gain_ = 0;
    std::size_t repeatable_stall_ = 0;
    bool is_settled_ = false;
};

}  // namespace

Minimised minimise(Sighting sighting, Jury& jury, const MinimiseOptions& options) {
    return Minimiser(std::move(sighting), jury, options).run();
}

}  // namespace gauntlet
