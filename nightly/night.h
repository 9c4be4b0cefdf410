// A night as it is stored: a plan, and for each shard the steps that it has taken.
//
// A step is a few seconds of one activity on one problem. It counts once its line is in the journal, and
// not before; what comes next follows from those lines alone. So a run that is killed goes on where it was.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cases/schedule.h"
#include "findings/outcome.h"

namespace gauntlet {

// In the order of their first turns.
enum class Activity : std::uint8_t { replay, stress, faults, checked, limits, timing, hack };

constexpr Activity all_activities[] = {Activity::replay,  Activity::stress, Activity::faults,
                                       Activity::checked, Activity::limits, Activity::timing,
                                       Activity::hack};

std::string name_of(Activity activity);
Activity parse_activity(std::string_view name);  // or a UserError

constexpr std::uint64_t most_shards = 10'000;

struct PlannedProblem {
    std::string name;
    fs::path folder;               // empty for a built-in one
    std::string fingerprint;       // of its programs, spec and limits; empty if it cannot be loaded
    std::string key;               // the name of its folders in OUT/findings and OUT/baselines
    std::string data_fingerprint;  // of its tests, validators and settings; empty in a night of format 1

    bool is_same_version(const PlannedProblem& other) const {
        return fingerprint == other.fingerprint &&
               (data_fingerprint.empty() || other.data_fingerprint.empty() ||
                data_fingerprint == other.data_fingerprint);
    }
};

struct NightPlan {
    std::uint64_t seed = 0;
    std::uint64_t shards = 1;
    Budget budget;  // the time of each shard; the cases of each problem, over all shards
    std::set<Activity> skipped;
    std::vector<PlannedProblem> problems;
    std::vector<std::string> build_options;  // as typed
    fs::path started_in;
};

struct NightStep {
    std::size_t problem = 0;
    Activity activity = Activity::replay;
    bool counts = true;     // if not, it was cut short: only its findings stand, and it is taken again
    bool is_last = false;   // the activity has nothing more to try
    bool is_fatal = false;  // nor has any other: the problem is broken
    Seconds spent{0};
    std::uint64_t first_number = 0;  // it drew this shard's case numbers from here on,
    std::uint64_t numbers = 0;       // and at most so many from any one stream
    std::string trouble;             // the fault of the machine that cut it short
    ProblemResult result;
};

struct ShardLog {
    std::uint64_t shard = 1;  // from 1
    std::string id;           // tells two runs of one shard apart
    std::int64_t started = 0;
    std::vector<NightStep> steps;
    bool ended = false;

    Seconds spent() const;
};

struct Night {
    NightPlan plan;
    std::vector<ShardLog> logs;
    bool is_merged = false;             // it stands for all shards, so those that it lacks are missing
    std::vector<std::string> refusals;  // what the merge left out, and why
};

// What the shard's steps on that problem add up to.
ProblemResult progress_of(const ShardLog& log, std::size_t problem);

Outcome outcome_of(const Night& night);

}  // namespace gauntlet
