// Changing an Input: edit its columns, directly or with these helpers, then recount and check it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "generators/input.h"

namespace gauntlet {

// How often a field, repeat or either occurs.
std::size_t occurrence_count(const InputSpec& spec, const Input& input, NodeId node);

// Gives one occurrence of an array, string, matrix or edge list other values, of any number. The caller
// keeps `rows`, and the fields that follow each edge, in step.
void replace_values(Input& input, NodeId node, std::size_t occurrence, Values values);

// Removes `count` repeats of a loop, or edges of a tree or graph, with all that they hold.
// `first` counts from 0 over all occurrences of the loop.
void erase_repeats(const InputSpec& spec, Input& input, NodeId loop, std::size_t first, std::size_t count);

// Sets each scalar that gives a length, a number of rows or a count (as n, n-1, 2*n+1 and the like, also for
// trees and parents) to what the columns hold. Where two uses of one scalar disagree, the first wins.
void recount(const InputSpec& spec, Input& input);

// The rule that the input breaks, or nothing if it is valid. Brings hidden fields up to date.
std::optional<std::string> check_input(const InputSpec& spec, Input& input);

}  // namespace gauntlet
