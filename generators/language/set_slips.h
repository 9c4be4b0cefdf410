// Sets of characters that could be read as they stand, but were almost surely meant otherwise.
#pragma once

#include <optional>
#include <string>

namespace gauntlet::specs {

// For the text between the quotes: what to write instead, and how to write the set that it spells.
std::optional<std::string> slip_in_set(const std::string& set);

// Likewise for a range in a set, which must keep to digits, small letters or capitals, or be all of !-~.
std::optional<std::string> slip_in_range(char first, char last);

}  // namespace gauntlet::specs
