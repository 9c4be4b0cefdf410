// Random inputs. Each input, and each field in it, is drawn in a style of its own.
#pragma once

#include <cstdint>
#include <vector>

#include "generators/input.h"

namespace gauntlet {

// Soft caps: the spec's lower bounds and conditions win over both. A size whose least is above the cap
// is drawn from that least to an eighth more.
struct Scale {
    std::uint64_t size = UINT64_MAX;  // on every length and count, and on their nested product above 48
    int bits = 64;                    // on the magnitude of the other values
    // With `cases`: as many independent cases as the spec allows, up to 1,000, and `size` caps each by
    // itself.
    bool many_cases = false;
};

// Numbers from the submissions' sources, to be tried as values and as lengths.
struct Hints {
    std::vector<std::int64_t> constants;
};

// Throws a UserError that names a line of the spec if no input can be found.
Input generate(const InputSpec& spec, std::uint64_t seed, Scale scale, const Hints& hints = {});

// The Scale::size from which on nothing is capped, other than by spec_limits::length.
std::uint64_t largest_size(const InputSpec& spec);

}  // namespace gauntlet
