// From the runs of one item to the lines of a spec.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "generators/infer/field.h"

namespace gauntlet::inference {

using SpecLines = std::vector<std::string>;

// What the items before have left to the one at hand.
struct Scope {
    Bounds bounds = Bounds::as_seen;
    std::vector<Variable> variables;
    std::set<std::size_t> sizes;  // the variables that count something
    std::set<std::string> names;

    // The first of these that is free, or else the first with a number.
    std::string take_name(std::initializer_list<const char*> wishes);
    std::string text_of(const Count& count) const;
};

// Adds the item's variables to the scope.
SpecLines describe_item(const Item& item, const std::vector<Run>& runs, Scope& scope);

// "HEAD {", the lines indented, "}".
SpecLines block_of(const std::string& head, const SpecLines& body);

}  // namespace gauntlet::inference
