// Joining the shards of one night.
#pragma once

#include <vector>

#include "nightly/archive.h"

namespace gauntlet {

// Stores the joined night in `out`, with its findings and baselines. The night is the one that most of the
// runs belong to. A run that cannot be read, belongs to another night or repeats a shard is left out and
// named in `refusals`; it is a UserError if none is left.
StoredNight merge_runs(const std::vector<fs::path>& runs, const fs::path& out);

}  // namespace gauntlet
