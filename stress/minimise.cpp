#include "stress/minimise.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "generators/read.h"
#include "generators/shrink/shrink.h"
#include "judge/cases.h"
#include "stress/input_shape.h"

namespace gauntlet {
namespace {

constexpr std::size_t small_input_tokens = 1000;
constexpr std::size_t repeats_for_flakiness = 3;

// When nothing smaller turns up any more, the user should not wait for the whole budget.
constexpr Seconds longest_stall{1.5};
constexpr std::size_t longest_stall_in_c = 30'000;
constexpr std::size_t longest_stall_otherwise = 300;

class Minimiser {
public:
    Minimiser(Sighting sighting, Jury& jury, const MinimiseOptions& options)
        : jury_(jury),
          options_(options),
          original_(sighting.failure),
          tokens_(token_count(original_.given.text)),
          result_{std::move(sighting)},
          how_{original_.lineup} {}

    Minimised run() {
        if (!can_shrink()) return result_;
        try {
            result_.sighting.flaky = !repeats();
            if (result_.sighting.flaky) return result_;
            choose_limits();
            shrink();
            settle();
        } catch (const Interrupted&) {
            // A timeout under the shortened limit proves nothing until it has been seen under the real one.
            if (how_.time_limit) best() = original_;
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
        if (verdict == Verdict::wa && !jury_.can_compare(original_.lineup)) return false;
        return verdict != Verdict::tle || tokens_ <= small_input_tokens || options_.large_timeouts;
    }

    bool fails_alike(const Round& round) const {
        if (original_.round.fault || round.fault)
            return original_.round.fault && round.fault &&
                   round.fault->program == original_.round.fault->program &&
                   round.fault->message == original_.round.fault->message;
        const Judgement& first = *original_.round.runs[original_.entrant];
        const std::optional<Judgement>& now = round.runs[original_.entrant];
        if (!now || now->verdict != first.verdict) return false;
        return first.verdict != Verdict::re ||
               (now->sanitized == first.sanitized && (first.sanitized || now->message == first.message));
    }

    bool needs_answers() const {
        const Verdict verdict = original_.verdict();
        return verdict == Verdict::wa || verdict == Verdict::differ || verdict == Verdict::je;
    }

    bool repeats() {
        if (original_.verdict() == Verdict::tle) return true;  // it has been repeated, alone
        const Play again{.lineup = original_.lineup,
                         .fresh = true,
                         .patience = needs_answers() ? std::vector<Patience>() : Play::ask_nobody(jury_)};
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
            return !entrant.build.program || entrant.build.program->family == Family::c;
        });
        longest_stall_ = is_all_c ? longest_stall_in_c : longest_stall_otherwise;
        // A timeout on a small input is a hang, which shows soon. A large one must stay well over the limit.
        if (original_.verdict() == Verdict::tle)
            how_.time_limit = limit * (tokens_ > small_input_tokens ? 1.5 : is_all_c ? 0.05 : 0.3);
        if (options_.repeatable && needs_answers()) return;

        // Without a spec or a validator, a reference that fails is the only sign of an invalid input.
        const bool is_guessing =
            (!jury_.problem().spec || jury_.problem().spec_is_inferred) && jury_.validators().empty();
        how_.patience = Play::ask_nobody(jury_);
        if (!needs_answers() && !is_guessing) return;
        const std::optional<std::size_t> answered_by = original_.round.answered_by;
        const Seconds usual = answered_by ? original_.round.runs[*answered_by]->run.cpu : limit;
        for (const std::size_t reference : jury_.references())
            how_.patience[reference] = {std::min(jury_.limits_of(reference).time, Seconds(0.05) + 4 * usual)};
    }

    void shrink() {
        const std::string& text = original_.given.text;
        const InputShape shape = shape_for_shrinking(text, jury_, options_.seed);
        if (!shape.remark.empty()) result_.remarks.push_back(shape.remark);
        if (!shape.spec && jury_.validators().empty()) return;
        start_ = last_gain_ = Clock::now();
        const ShrinkOracle oracle{
            [this](const std::vector<std::string>& candidates) { return first_failing(candidates); },
            [this] { return should_stop(); }, 64 * jury_.workshop().workers()};
        const Shrunk shrunk =
            shape.spec ? shrink_input(*shape.spec, std::get<Input>(read_input(*shape.spec, text)), oracle)
                       : shrink_text(text, oracle);
        if (!shrunk.finished && since(start_) > options_.budget && since(last_gain_) < options_.budget / 4)
            result_.remarks.push_back(
                fmt::format("shrinking was still gaining when its {} ran out; --shrink-for gives it more",
                            format_duration(options_.budget)));
        throw_if_interrupted();
    }

    bool should_stop() const {
        const bool is_stalled = options_.repeatable
                                    ? attempts_since_gain_ >= longest_stall_
                                    : since(last_gain_) > longest_stall && attempts_since_gain_ > 100;
        return interrupted() || since(start_) > options_.budget || is_stalled;
    }

    std::optional<std::size_t> first_failing(const std::vector<std::string>& candidates) {
        show_progress(
            fmt::format("shrinking: {} left", counted(best_tokens_ > 0 ? best_tokens_ : tokens_, "token")));
        const std::size_t count =
            options_.repeatable
                ? std::min(candidates.size(), longest_stall_ - std::min(longest_stall_, attempts_since_gain_))
                : candidates.size();
        // Quick runs go in chunks, since handing each to a launcher would cost more than the run.
        const std::size_t chunk =
            std::clamp<std::size_t>(static_cast<std::size_t>(Seconds(0.0005) / attempt_time_), 1, 32);
        std::atomic<std::size_t> lowest = count;
        std::optional<Failure> found;
        std::mutex mutex;
        parallel_for((count + chunk - 1) / chunk, jury_.workshop().workers(),
                     [&](std::size_t index, std::size_t worker) {
                         const std::size_t first = index * chunk;
                         if (first > lowest || since(start_) > options_.budget) return;
                         const Clock::time_point start = Clock::now();
                         const std::size_t size = std::min(chunk, count - first);
                         auto failing = try_candidates(std::span(candidates).subspan(first, size),
                                                       jury_.referee(worker));
                         const std::lock_guard lock(mutex);
                         if (!failing)
                             attempt_time_ = (attempt_time_ + since(start) / static_cast<double>(size)) / 2;
                         if (!failing || first + failing->first > lowest) return;
                         lowest = first + failing->first;
                         found = std::move(failing->second);
                     });
        attempts_since_gain_ = found ? 0 : attempts_since_gain_ + count;
        if (!found) return std::nullopt;
        keep_if_smaller(std::move(*found));
        return lowest;
    }

    // The shrinker may step through an input that is no smaller, to get out of a corner.
    void keep_if_smaller(Failure failure) {
        const std::size_t tokens = token_count(failure.given.text);
        if (best_tokens_ > 0 &&
            std::pair(tokens, failure.given.text.size()) > std::pair(best_tokens_, best().given.text.size()))
            return;
        best_tokens_ = tokens;
        best() = std::move(failure);
        last_gain_ = Clock::now();
    }

    std::optional<std::pair<std::size_t, Failure>> try_candidates(std::span<const std::string> texts,
                                                                  Referee& referee) const {
        std::vector<Case> cases;
        for (const std::string& text : texts) cases.push_back({text});
        const bool needs_ranges = std::ranges::any_of(
            jury_.entrants(), [](const Entrant& entrant) { return !entrant.solver.up_to.empty(); });
        std::vector<std::size_t> places;
        for (std::size_t at = 0; at < cases.size(); ++at) {
            if (needs_ranges) read_with_spec(*jury_.problem().spec, cases[at], "");
            if (!is_valid(cases[at], referee)) continue;
            if (places.size() < at) cases[places.size()] = std::move(cases[at]);
            places.push_back(at);
        }
        for (std::size_t done = 0; done < places.size();) {
            for (Round& round : referee.play(std::span(cases).subspan(done, places.size() - done), how_)) {
                const std::size_t at = done++;
                if (!fails_alike(round)) continue;
                Play fresh = how_;
                fresh.fresh = true;
                const bool is_sure = !needs_answers() && round.runs[original_.entrant]->run.fresh;
                if (!is_sure) round = referee.play_one(cases[at], fresh);
                if (fails_alike(round))
                    return std::pair(places[at],
                                     Failure::of(original_.entrant, how_.lineup, cases[at], round));
            }
        }
        return std::nullopt;
    }

    static bool is_valid(const Case& given, Referee& referee) {
        try {
            return referee.jury().validators().empty() || !ask_validators({&given, 1}, referee).front();
        } catch (const JuryError&) {
            return false;  // a validator need not survive all that a text shrinker tries
        }
    }

    // The last word is that of a fresh run under the real limits.
    void settle() {
        if (best().given.text == original_.given.text) return;
        const Play real{.lineup = original_.lineup,
                        .fresh = true,
                        .alone = true,
                        .patience = needs_answers() ? std::vector<Patience>() : Play::ask_nobody(jury_)};
        const Case given = best().given;
        Round round = jury_.referee(0).play_one(given, real);
        how_.time_limit.reset();
        best() = fails_alike(round)
                     ? Failure::of(original_.entrant, original_.lineup, given, std::move(round))
                     : original_;
    }

    Jury& jury_;
    const MinimiseOptions& options_;
    const Failure original_;
    const std::size_t tokens_;
    Minimised result_;
    Play how_;
    Clock::time_point start_;
    Clock::time_point last_gain_;
    std::size_t best_tokens_ = 0;
    std::size_t attempts_since_gain_ = 0;
    std::size_t longest_stall_ = 0;
    Seconds attempt_time_{0.001};
};

}  // namespace

Minimised minimise(Sighting sighting, Jury& jury, const MinimiseOptions& options) {
    return Minimiser(std::move(sighting), jury, options).run();
}

}  // namespace gauntlet
