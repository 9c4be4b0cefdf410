// Guessing a spec from example inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

enum class Bounds : std::uint8_t {
    as_seen,  // the narrowest that the inputs allow, to shrink within what was seen
    rounded,  // a commented draft with round bounds, for the user to correct
    open,     // little more than the shape, to shrink with a validator at hand
};

// A spec that starts with this is a draft, until its user removes that line.
constexpr std::string_view draft_mark = "# Drafted from";

// The text of a spec that all these inputs satisfy, or nothing if no shape fits.
std::optional<std::string> infer_spec(const std::vector<std::string>& inputs, Bounds bounds);

}  // namespace gauntlet
