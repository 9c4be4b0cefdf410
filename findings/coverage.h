// What a run has covered, so that a clean one can say how much it proves.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/round.h"

namespace gauntlet {

// How far one field of the spec was tried.
struct FieldCoverage {
    FieldRange bounds;
    std::optional<FieldRange> compared;
    std::optional<FieldRange> run;
};

struct Coverage {
    struct Count {
        std::uint64_t inputs = 0;
        std::uint64_t test_cases = 0;  // each block of a `cases` is one
    };

    std::uint64_t complete = 0;  // generated inputs that ran through every program and were compared
    std::uint64_t partial = 0;   // compared, though not for every program
    std::uint64_t uncompared = 0;
    std::uint64_t stored = 0;  // compared
    std::vector<Count> by_program;
    std::vector<FieldRange> compared;
    std::vector<FieldRange> run;
    std::vector<FieldRange> outside;   // of the inputs that the reference turned down
    std::size_t longest_compared = 0;  // in bytes
    std::set<std::uint64_t> answers;   // the hashes of up to two different ones
    bool has_empty_answer = false;
    bool has_other_output = false;

    std::vector<FieldRange> bounds;  // of the spec, unless it is a guess
    std::string every_input_within;  // the bounds up to which no input was left out
    std::vector<std::string> slow_references;

    void add(const Case& given, const Round& round, const Lineup& lineup);
    void add(const Coverage& other);

    Count of(std::size_t program) const {
        return program < by_program.size() ? by_program[program] : Count();
    }
    std::uint64_t inputs() const { return complete + partial + uncompared; }
    std::vector<FieldCoverage> fields() const;
};

}  // namespace gauntlet
