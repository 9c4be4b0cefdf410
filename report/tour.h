// What `gauntlet tour` shows: one table for the solvers of several problems, and a faulty one being caught.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/terminal.h"
#include "timing/timing.h"

namespace gauntlet {

struct Tour {
    struct Stop {
        StressOutcome compared;
        TimingOutcome largest;  // of the same programs
    };

    std::vector<Stop> stops;
    std::optional<StressOutcome> caught;

    Standing standing() const;
};

std::string terminal_text(const Tour& tour, const Style& style);
std::string json_text(const Tour& tour);

}  // namespace gauntlet
