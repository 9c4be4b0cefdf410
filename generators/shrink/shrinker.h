// The state that all passes share: the failing input at hand, the best so far, and how to try another.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generators/mutate/mutator.h"
#include "generators/shrink/simplicity.h"
#include "generators/shrink/trials.h"

namespace gauntlet::shrinking {

using namespace mutating;

// A valid input.
struct Specimen {
    Input input;
    std::string text;  // left empty if it is huge
    Complexity complexity;
    std::size_t size = 0;

    bool simpler_than(const Specimen& other) const;
};

using SpecimenPtr = std::shared_ptr<const Specimen>;

// A proposal, which need be neither valid nor simpler: the Shrinker sees to both.
using Candidate = std::optional<Input>;

class Shrinker : public Mutator {
public:
    using Make = std::function<Candidate(std::size_t)>;  // must be pure
    using Wanted = std::function<bool(const Specimen&)>;

    Shrinker(const InputSpec& spec, Input failing, Trials& trials);

    Trials& trials() { return trials_; }

    // A success replaces the input at hand, and with it all that input() and values() have returned.
    const Input& input() const { return current_->input; }
    const std::vector<std::int64_t>& values(NodeId id) const { return input().columns[id].values; }
    SpecimenPtr current() const { return current_; }
    SpecimenPtr best() const { return best_; }
    void move_to(SpecimenPtr specimen) { current_ = std::move(specimen); }

    SpecimenPtr examined(Candidate candidate) const;  // null if it is invalid, or the input at hand

    ShrinkCandidate with_text(const SpecimenPtr& specimen) const;

    // Too large to sort its values, or to try them one by one.
    bool is_huge() const;

    // Moves to the first candidate that is simpler and fails, and returns its index.
    std::optional<std::size_t> first_simpler(std::size_t count, const Make& make);
    bool attempt(const std::function<Candidate()>& make);

    // As first_simpler, but goes on from the same index after each success.
    void sweep(const std::function<std::size_t()>& count, const Make& make);

    // Moves to the candidate with the least point in low..high-1 that fails; `high` is the input at hand.
    // A frugal search, as any on a large input is, gives up if neither end of that range fails.
    void least(Wide low, Wide high, const std::function<Candidate(Wide)>& make, bool frugal = false);

    // Moves to the first candidate not seen before that is wanted and fails, simpler or not.
    bool wander(std::size_t count, const Make& make, const Wanted& wanted);

    // If the candidate fails and is no larger, runs `passes` from there, and stays only if that was a gain.
    void detour(const std::function<Candidate()>& make, const std::function<void()>& passes);

    // A pass is tired, and must end, once its candidates have held about `effort` values in all. The count
    // starts again with each shorter input. So a pass tries many candidates on a small input, and few on a
    // large one.
    void set_effort(std::size_t effort) { effort_ = effort; }
    void refresh() { fresh_at_ = trials_.considered(); }
    bool tired() { return patience() == 0; }

private:
    std::size_t patience();
    std::optional<std::size_t> first_wanted(std::size_t count, const Make& make, const Wanted& wanted,
                                            Trials::Known known);
    std::optional<std::size_t> first_of_all(std::size_t count, const Make& make);

    Trials& trials_;
    SpecimenPtr current_;
    SpecimenPtr best_;
    std::size_t effort_ = 0;
    std::size_t fresh_at_ = 0;
};

}  // namespace gauntlet::shrinking
