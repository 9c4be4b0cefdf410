// A failure seen in a search is only a suspicion until fresh processes have shown it again.
#pragma once

#include <vector>

#include "judge/finding.h"

namespace gauntlet {

struct Sighting {
    Failure failure;
    bool flaky = false;
    std::uint64_t position = 0;  // in the order of the search's cases
    std::string origin;
    fs::path file;  // of a stored input
};

bool is_suspect(const Round& round);

// The failures in a fresh round. Programs that differ from each other are one sighting.
std::vector<Sighting> sightings_in(const Case& given, const Round& round, const Lineup& lineup);

// Plays the case again, and replaces `round` by that truth.
std::vector<Sighting> confirm(const Case& given, Round& round, Play how, Referee& referee);

}  // namespace gauntlet
