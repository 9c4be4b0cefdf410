// Making cases from files and from generator programs, and holding them to the spec and the validators.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/referee.h"

namespace gauntlet {

Case case_of(const InputSpec& spec, const Input& input);

// Sets the case's ranges. If the spec does not allow it, returns why, as a message with `origin` and a caret.
std::optional<std::string> read_with_spec(const InputSpec& spec, Case& given, const std::string& origin,
                                          bool strict = false);

struct Objection {
    std::string message;
    bool by_filter = false;  // by a `require program` of the spec
};

// What the first validator that objects has to say, for each case. A validator that crashes or hangs is a
// JuryError.
std::vector<std::optional<Objection>> ask_validators(std::span<const Case> cases, Referee& referee);

// Why the spec or a validator refuses it.
std::optional<std::string> why_invalid(Case& given, const std::string& origin, Referee& referee,
                                       bool strict = false);

Case read_case(const Test& test, const Problem& problem);

// The generator's arguments with "{seed}" and ranges such as "[1..10]" filled in. Throws a UserError.
std::vector<std::string> generator_arguments(const std::string& pattern, std::uint64_t seed);

struct GeneratedCases {
    std::vector<Case> cases;  // for the first seeds, less those that --max or a filter leaves out
    std::size_t seeds_used = 0;
    std::optional<JuryFault> fault;  // on the last seed used
    std::string faulty_input;
};

GeneratedCases run_generator(std::size_t generator, std::span<const std::uint64_t> seeds, Referee& referee);

// One case, unless it is left out. A failure is a JuryError.
std::optional<Case> generated_case(std::size_t generator, std::uint64_t seed, Referee& referee);

// Seeds of generator programs lie below this.
constexpr std::uint64_t generator_seed_count = std::uint64_t{1} << 31U;

}  // namespace gauntlet
