// Where every pass is stuck, a smaller failing input may still lie elsewhere. This looks for one among
// all small inputs, among random ones, and among mutants; and it starts over from failing inputs
// that are no simpler, since those often shrink to another end.
#include <algorithm>
#include <array>

#include "base/hash.h"
#include "generators/enumerate.h"
#include "generators/generate.h"
#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"

namespace gauntlet::shrinking {
namespace {

// The search ends after this many candidates without a shorter input; fewer as inputs outgrow `small_size`.
constexpr std::size_t most_candidates = 40'000;
constexpr std::size_t small_size = 40;
constexpr std::size_t round_length = 200;
constexpr std::size_t most_enumerated = 3000;
constexpr std::size_t most_hints = 32;
constexpr std::array<int, 8> bit_counts{1, 2, 3, 4, 6, 16, 64, 64};

class SmallDraws {
public:
    explicit SmallDraws(const Shrinker& shrinker) : shrinker_(shrinker) {
        const Input& input = shrinker.input();
        for (const NodeId node : shrinker.outline().amounts)
            for (const std::int64_t value : input.columns[node].values)
                if (hints_.constants.size() < most_hints) hints_.constants.push_back(value);
        for (const Axis& axis : shrinker.outline().axes)
            for (std::size_t at = 0; at < input.columns[axis.node].occurrences(); ++at)
                longest_ = std::max(longest_, extent_of(input, axis.node, at));
    }

    // With no size much beyond `longest`, or beyond `stretch` times the longest of the input at hand.
    Candidate draw(Rng& rng, std::size_t longest, std::size_t stretch = 1) const {
        const Scale scale{1 + rng.below(std::min(longest, stretch * longest_) + 2), rng.pick(bit_counts)};
        const bool hinted = rng.one_in(2);
        const Hints none;
        return try_generate(shrinker_.spec(), rng.next(), scale, hinted ? hints_ : none);
    }

private:
    const Shrinker& shrinker_;
    Hints hints_;
    std::size_t longest_ = 1;
};

// Whether the spec has small inputs, and they can be drawn.
bool has_small_inputs(const SmallDraws& draws) {
    Rng rng(0);
    const Candidate tiny = draws.draw(rng, 0);
    return tiny && size_of(*tiny) <= 10 * small_size;
}

void try_every_small_input(Shrinker& shrinker) {
    std::vector<SpecimenPtr> simpler;
    Enumerator enumerator(shrinker.spec());
    for (std::size_t count = 0; count < most_enumerated && !shrinker.trials().stopped(); ++count) {
        Candidate next = enumerator.next();
        if (!next) break;
        SpecimenPtr specimen = shrinker.examined(std::move(next));
        if (specimen && specimen->simpler_than(*shrinker.current())) simpler.push_back(std::move(specimen));
    }
    std::ranges::sort(simpler, [](const auto& one, const auto& other) { return one->simpler_than(*other); });
    const auto listed = [&](std::size_t at) { return simpler[at]->input; };
    if (shrinker.wander(simpler.size(), listed, [](const Specimen&) { return true; })) descend(shrinker);
}

class Escape {
public:
    explicit Escape(Shrinker& shrinker)
        : shrinker_(shrinker),
          draws_(shrinker),
          can_draw_(has_small_inputs(draws_)),
          walker_(shrinker.best()) {}

    void run() {
        if (can_draw_) try_every_small_input(shrinker_);
        Trials& trials = shrinker_.trials();
        std::size_t last_gain = trials.considered();
        for (std::size_t round = 0; trials.considered() - last_gain < budget() && !trials.stopped();
             ++round) {
            const SpecimenPtr best = shrinker_.best();
            if (walker_->complexity.tokens > best->complexity.tokens) walker_ = best;
            shrinker_.move_to(best);
            if (round % 2 == 0)
                jump_down();
            else
                start_over(can_draw_ && round % 4 == 1);
            if (!shrinker_.best()->complexity.is_shorter_than(best->complexity)) continue;
            shrinker_.move_to(shrinker_.best());
            descend(shrinker_);
            walker_ = shrinker_.best();
            last_gain = trials.considered();
        }
        shrinker_.move_to(shrinker_.best());
        descend(shrinker_);
    }

private:
    std::size_t budget() const {
        return most_candidates * small_size / std::max(small_size, shrinker_.best()->size);
    }

    template <class Draw>
    bool search(const Draw& draw, const Shrinker::Wanted& wanted) {
        const std::uint64_t seed = ++searches_;
        const auto candidate = [&](std::size_t at) {
            Rng rng(derive_seed(seed, at));
            return draw(rng);
        };
        return shrinker_.wander(std::min(round_length, budget()), candidate, wanted);
    }

    void jump_down() {
        const SpecimenPtr best = shrinker_.best();
        search(
            [&](Rng& rng) {
                if (can_draw_ && rng.one_in(3)) return draws_.draw(rng, small_size);
                const Input& base = (rng.one_in(2) ? best : walker_)->input;
                return shrinker_.varied(base, rng.pick(std::array{0, 1, 1, 1, 2, 2, 3}), rng);
            },
            [&](const Specimen& specimen) { return specimen.complexity.is_shorter_than(best->complexity); });
    }

    void start_over(bool from_scratch) {
        const std::size_t largest = 3 * shrinker_.best()->size + 8;
        const bool found = search(
            [&](Rng& rng) {
                if (from_scratch) return draws_.draw(rng, small_size, 2);
                return shrinker_.varied(walker_->input, static_cast<int>(rng.between(-3, 0)), rng);
            },
            [&](const Specimen& specimen) { return specimen.size <= largest; });
        if (!found) return;
        descend_briefly(shrinker_);
        if (shrinker_.current()->complexity.tokens <= shrinker_.best()->complexity.tokens)
            walker_ = shrinker_.current();
    }

    Shrinker& shrinker_;
    SmallDraws draws_;
    bool can_draw_;
    SpecimenPtr walker_;  // a failing input with as few tokens as the best, which drifts away from it
    std::uint64_t searches_ = 0;
};

}  // namespace

// A large input is slow to work on, and often fails for a reason that a small random one shows too.
void try_small_inputs(Shrinker& shrinker) {
    const SpecimenPtr start = shrinker.current();
    if (start->size < large_input) return;
    const SmallDraws draws(shrinker);
    if (!has_small_inputs(draws)) return;
    const auto drawn = [&](std::size_t at) {
        Rng rng(at);
        return draws.draw(rng, at);
    };
    shrinker.wander(small_size, drawn,
                    [&](const Specimen& specimen) { return specimen.simpler_than(*start); });
}

void escape(Shrinker& shrinker) {
    if (!shrinker.trials().stopped()) Escape(shrinker).run();
}

}  // namespace gauntlet::shrinking
