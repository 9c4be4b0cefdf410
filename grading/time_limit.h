// The time limit that follows from a package's submissions, and the margins around it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "findings/outcome.h"
#include "problem/formats/package.h"

namespace gauntlet {

// How long a submission may run while the limit is still unknown.
constexpr Seconds open_time_limit{30};

// On that test, or with none named on any.
bool bounds_limit_below(const Solver& solver, const Package& package, const std::string& test = "");

// The least multiple of the rule's resolution that leaves its room above `slowest`.
Seconds limit_above(Seconds slowest, const TimingRule& rule);

TimeMargin margin_of(const ProblemResult& table, const Package& package);

// Where the limit in force leaves less room than the format asks for.
std::vector<std::string> margin_warnings(const TimeMargin& margin, Seconds limit, const TimingRule& rule);

// A derived limit is kept in the cache until a test, a submission or a language changes.
std::optional<Seconds> recall_time_limit(const Problem& problem, const Languages& languages);
void remember_time_limit(const Problem& problem, const Languages& languages, Seconds limit);

}  // namespace gauntlet
