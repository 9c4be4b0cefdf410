// One source that holds many mutants, and runs the one that its last argument names; 0 is the model itself.
//
// In C, C++ and Java each site that has slips becomes a choice among its changed copies and the original.
// A Python program makes the slip in its own text, and runs that.
#pragma once

#include <map>

#include "suite/mutants/slips.h"

namespace gauntlet {

struct SharedSource {
    struct Owner {
        std::size_t site = 0;
        std::optional<std::size_t> slip;  // set on the lines of its changed copy
    };

    std::string text;
    std::map<std::size_t, Owner> owners;  // by line, so that an error can be traced to its slip
};

// Slip i is picked by `argument_for(i, …)`, and the slips without a site are left out but in Python.
SharedSource shared_source(const SourceOutline& outline, const std::map<std::size_t, Slip>& slips);
std::string argument_for(std::size_t number, const Slip& slip);
constexpr const char* argument_for_model = "0";

// The model, made to write the number of each statement site to this file when it first gets there.
constexpr const char* reached_file = "gauntlet-reached";
std::string probed_source(const SourceOutline& outline);

}  // namespace gauntlet
