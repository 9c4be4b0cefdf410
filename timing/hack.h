// The search for the valid input on which a program is slowest.
#pragma once

#include <string>
#include <vector>

#include "judge/finding_store.h"

namespace gauntlet {

struct HackOptions {
    Seconds budget{10};  // for all programs together, without compiling
    std::uint64_t most_inputs = UINT64_MAX;
    std::uint64_t seed = 0;
    bool keeps_slowest = true;  // save the slowest input even if it breaks no limit
};

struct ProgramHack {
    std::string program;
    Verdict verdict = Verdict::ac;
    std::uint64_t inputs = 0;  // how many it ran on
    Seconds usual{0};          // on a random input of the largest size
    Seconds slowest{0};
    bool cut_short = false;  // the run was stopped, so it needs more than `slowest`
    std::string recipe;      // how the slowest input was made
    fs::path saved;
};

struct HackOutcome {
    std::string problem;
    Limits limits;
    std::uint64_t seed = 0;
    std::uint64_t cases = 0;  // inputs tried
    Seconds time{0};

    std::vector<ProgramHack> programs;
    std::vector<Finding> findings;  // a broken limit or a crash; no reference is asked
    std::vector<std::string> warnings;
    std::vector<std::string> objections;  // why this is no pass, where no finding says so
    Standing standing = Standing::passed;
};

// Attacks each of the jury's judged programs in turn, as worker 0; the other workers must be idle.
// A UserError if the problem has neither a spec nor a generator.
HackOutcome hack(Jury& jury, const FindingStore& store, const HackOptions& options);

}  // namespace gauntlet
