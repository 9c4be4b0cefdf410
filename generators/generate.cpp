#include "generators/generate.h"

#include <algorithm>

#include "generators/draw/attempts.h"
#include "generators/spec_limits.h"

namespace gauntlet {

Input generate(const InputSpec& spec, std::uint64_t seed, Scale scale, const Hints& hints) {
    Input input;
    specs::Drawer drawer(spec, hints);
    specs::draw_random(drawer, seed, scale, input);
    return input;
}

std::uint64_t largest_size(const InputSpec& spec) {
    return std::min<std::uint64_t>(spec.analysis().nodes[0].volume, spec_limits::length);
}

}  // namespace gauntlet
