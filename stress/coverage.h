// What a search has covered, so that a clean run can say how much it proves.
#pragma once

#include <string>
#include <vector>

#include "judge/round.h"

namespace gauntlet {

struct Coverage {
    std::uint64_t complete = 0;  // inputs run through every program and compared
    std::uint64_t partial = 0;   // compared, though beyond some program's bounds
    std::uint64_t uncompared = 0;
    std::vector<std::uint64_t> compared_by_entrant;

    std::vector<FieldRange> compared;
    std::vector<FieldRange> run;
    std::size_t longest_compared = 0;  // in bytes
    bool has_empty_answer = false;
    bool has_other_answer = false;

    // Whether it was complete.
    bool add(const Case& given, const Round& round, const std::vector<std::size_t>& lineup);
    void add(const Coverage& other);
};

// How far one field of the spec was tried.
struct FieldCoverage {
    FieldRange bounds;
    std::optional<FieldRange> compared;
    std::optional<FieldRange> run;
};

std::vector<FieldCoverage> by_field(const InputSpec& spec, const Coverage& coverage);

}  // namespace gauntlet
