// Inputs with two words on which a polynomial hash collides.
#include <memory>

#include "cases/source.h"
#include "generators/mutate/killers/hash_collisions.h"

namespace gauntlet {

void add_collisions(Sources& sources) {
    constexpr std::uint64_t fillings = 3;  // of the rest of each input
    const Problem& problem = sources.programs.problem();
    if (!problem.generates_from_spec()) return;
    const auto collisions = std::make_shared<const HashCollisions>(problem.bounded_spec(), sources.hints);
    if (collisions->count() == 0) return;
    sources.add({.scale = {.size = 2000},
                 .weight = 0.06,
                 .length = fillings * collisions->count(),
                 .second_build = Variant::hardened},
                [=](std::uint64_t number, std::uint64_t seed) {
                    return collisions->input(number % collisions->count(), seed);
                });
}

}  // namespace gauntlet
