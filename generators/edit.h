// Changing an Input: edit its columns, directly or with these helpers, then recount and check it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "generators/input.h"

namespace gauntlet {

// Gives one occurrence of an array, string, matrix or edge list other values, of any number. The caller
// keeps `rows`, and the fields that follow each edge, in step.
void replace_values(Input& input, NodeId node, std::size_t occurrence, Values values);

// Sets each scalar that gives a length, a number of rows or a count (as n, n-1, 2*n+1 and the like, also for
// trees and parents) to what the columns hold. Where two uses of one scalar disagree, the first wins.
void recount(const InputSpec& spec, Input& input);

// The rule that the input breaks, or nothing if it is valid. Brings hidden fields up to date. Where a text
// can be read in several ways, `input` becomes what the reader makes of it.
std::optional<std::string> check_input(const InputSpec& spec, Input& input);
// The same, but faster where the answer is no.
bool passes_check(const InputSpec& spec, Input& input);

}  // namespace gauntlet
