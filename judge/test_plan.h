// The tests that `judge` runs. Inputs are made when their turn comes, since the largest fill megabytes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/finding_store.h"

namespace gauntlet {

struct PlannedTest {
    std::string name;
    fs::path file;                                      // empty for a generated one
    bool needs_answer = false;                          // the user chose it, so it may not go unchecked
    std::function<std::optional<Case>(Referee&)> make;  // nothing if there turns out to be no such input
    std::string generator;                              // the program that prints it, if any
};

// The problem's samples and stored tests. An invalid one is a UserError.
std::vector<PlannedTest> stored_tests(const Problem& problem);

std::vector<PlannedTest> saved_findings(const FindingStore& store);

// The spec's edge cases at full size, the largest first, then a few inputs from each generator.
std::vector<PlannedTest> full_size_tests(const Jury& jury, std::uint64_t seed);

// The edge cases again, small enough for a brute force and within each solver's bounds.
std::vector<PlannedTest> small_tests(const Jury& jury, std::uint64_t seed);

// The different `up_to` bounds among the entrants, each with the name of the first that has it.
std::vector<std::pair<std::string, InputSpec>> bounded_specs(const Jury& jury);

}  // namespace gauntlet
