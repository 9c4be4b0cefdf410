// Which step is next. Every activity gets a first turn on every problem; the rest of the time goes to the
// one that is furthest behind its share.
#pragma once

#include <optional>
#include <set>

#include "nightly/night.h"

namespace gauntlet {

struct Assignment {
    std::size_t problem = 0;
    Activity activity = Activity::replay;
    std::uint64_t turn = 0;  // how many steps of this kind have counted
    Budget budget;
    std::uint64_t first_number = 0;
};

// Nothing once the shard is done with all problems but those `set_aside`.
std::optional<Assignment> next_assignment(const NightPlan& plan, const ShardLog& log,
                                          const std::set<std::size_t>& set_aside = {});

// The activities that some problem never got a turn of, as "timing, hack"; or nothing.
std::string never_started(const NightPlan& plan, const ShardLog& log);

}  // namespace gauntlet
