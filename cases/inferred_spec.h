// What to go by where a problem has no spec: a shape inferred from the inputs that are at hand.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cases/validation.h"

namespace gauntlet {

// The stored tests, then what the generators print in a short while.
std::vector<Case> example_inputs(const Worker& worker, std::uint64_t seed);

// A spec that the examples and the failing input keep to; nothing if no shape fits.
std::optional<InputSpec> spec_around(const std::vector<Case>& examples, const std::string& failing);

// `if_vouched` asks for a validator, which then has the last word on each input.
enum class Infer : std::uint8_t { never, if_vouched, always };

// Gives a problem that has only stored tests a spec inferred from them, if a shape fits. Never where the
// problem has rules that nothing would check.
void infer_missing_spec(Problem& problem, Infer when);

}  // namespace gauntlet
