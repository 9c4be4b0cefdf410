#include "generators/generate.h"

#include <algorithm>

#include "generators/draw/attempts.h"
#include "generators/spec_limits.h"

namespace gauntlet {

InputGenerator::InputGenerator(InputSpec spec, Hints hints)
    : drawer_(std::make_unique<specs::Drawer>(std::move(spec), std::move(hints))) {}
InputGenerator::InputGenerator(InputGenerator&&) noexcept = default;
InputGenerator& InputGenerator::operator=(InputGenerator&&) noexcept = default;
InputGenerator::~InputGenerator() = default;

void InputGenerator::generate(std::uint64_t seed, Scale scale, Input& input) {
    specs::draw_random(*drawer_, seed, scale, input);
}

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
