// The search for the valid input on which a program is slowest.
#pragma once

#include <cstdint>

#include "cases/finding_store.h"
#include "findings/outcome.h"

namespace gauntlet {

struct HackOptions {
    Seconds budget{10};  // for all programs together, without compiling
    std::uint64_t most_inputs = UINT64_MAX;
    std::uint64_t seed = 0;
    bool keeps_slowest = true;    // save the slowest input even if it breaks no limit
    bool checks_answers = false;  // by the references
};

// Attacks each of the judged programs in turn. A UserError if the problem has neither a spec nor a generator.
Outcome hack(const Programs& programs, const FindingStore& store, const HackOptions& options);

}  // namespace gauntlet
