// What to go by where a problem has no spec: a shape inferred from the inputs that are at hand.
#pragma once

#include <optional>
#include <string>

#include "judge/jury.h"

namespace gauntlet {

struct InputShape {
    std::optional<InputSpec> spec;  // the failing input fits it
    std::string remark;             // for the user, unless validity is certain
};

// No spec if a validator is there to decide, or if no shape fits.
InputShape shape_for_shrinking(const std::string& failing, Jury& jury, std::uint64_t seed);

// `if_vouched` asks for a validator, which then has the last word on each input.
enum class Guess : std::uint8_t { always, if_vouched };

// Gives a problem that has only stored tests a spec inferred from them, if a shape fits. Never where the
// problem has rules that nothing would check: an input that breaks them could accuse a right program.
void infer_missing_spec(Problem& problem, Guess guess);

}  // namespace gauntlet
