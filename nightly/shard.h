// Working through one shard of a night, from its start or from where it stopped.
#pragma once

#include "nightly/activities.h"
#include "nightly/archive.h"

namespace gauntlet {

// Not yet in a journal.
StoredNight new_night(const fs::path& out, NightPlan plan, std::uint64_t shard);

// Takes steps until the budget is spent. After an interrupt or a full disk, the outcome says so, and has all
// findings, also those that could not be stored.
Outcome work_through(StoredNight& stored, Journal& journal, const NightMachine& machine);

}  // namespace gauntlet
