// Making cases from typed inputs and from files, and holding them to the spec and the validators.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/worker.h"

namespace gauntlet {

// The input is one of the problem's spec, or of that spec within narrower bounds.
Case case_of(const Problem& problem, Input input);

Case read_case(const Test& test, const Problem& problem);

// Gives the case its typed input. If the spec does not allow it, returns why, with `origin` and a caret.
std::optional<std::string> read_with_spec(const InputSpec& spec, Case& given, const std::string& origin,
                                          bool strict = false);

struct Refusal {
    std::string message;
    bool by_filter = false;  // by a `require program` of the spec
};

// For each case, what the first validator that refuses it says. A validator that crashes or hangs is a
// JuryError.
std::vector<std::optional<Refusal>> ask_validators(std::span<Case> cases, const Worker& worker);

// Removes the cases that a validator refuses.
void keep_valid(std::vector<Case>& cases, const Worker& worker);
std::optional<Case> if_valid(Case given, const Worker& worker);

// Why the spec or a validator refuses it. A spec that is only a guess refuses nothing.
std::optional<std::string> why_invalid(Case& given, const std::string& origin, const Worker& worker,
                                       bool strict = false);

}  // namespace gauntlet
