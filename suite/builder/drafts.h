// The inputs that the tests are chosen from. Each follows from the seed alone.
#pragma once

#include "cases/finding_store.h"
#include "cases/recipes.h"
#include "suite/builder/candidate.h"

namespace gauntlet::building {

// The problem's tests and its saved findings. Those tests that stay where they are come first, and are not
// written again.
Drafts stored_drafts(const Problem& problem, const FindingStore& store,
                     const std::function<bool(const Test&)>& stays);

class Drafter {
public:
    Drafter(const Programs& programs, const Scope& scope, std::size_t index, std::uint64_t seed);

    // The spec's edge cases, with each length capped at that size or at the scope's reach.
    Drafts edges(std::uint64_t size = UINT64_MAX) const;

    Draft small_random(std::uint64_t number) const;
    Draft large_random(std::uint64_t number) const;
    Draft uniform_random(std::uint64_t number) const;  // like the edge case `largest`; needs a spec

    // The next of `hack`'s inputs. They are made at once, on the worker of those recipes.
    Drafts slow(hacking::Recipes& recipes, std::size_t count, bool with_variants) const;

    // Where the spec has `cases`: inputs with many blocks, and one with every tiny block.
    Drafts many_cases() const;

    // The blocks of those candidates, in that order and in at most so many inputs.
    Drafts packed(const Candidates& parts, std::size_t most) const;

private:
    Draft drawn(const InputSpec& spec, std::string name, std::string why, std::uint64_t seed,
                Scale scale) const;
    Draft generated(std::uint64_t seed) const;
    Drafts packs_of(const std::vector<Input>& blocks, std::size_t most, const std::string& name,
                    const std::string& why) const;

    const Programs& programs_;
    const Scope& scope_;
    std::size_t index_;
    std::uint64_t seed_;
    std::shared_ptr<const Hints> hints_;
};

}  // namespace gauntlet::building
