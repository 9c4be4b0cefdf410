// An interactive run. gauntlet relays between the two programs, which gives it the transcript, and lets it
// keep either one's failure from the other: so the first failure is known, and the same each time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/linux/sandbox.h"

namespace gauntlet {

struct Speaker {
    Sandbox& sandbox;
    const Command& command;
    std::vector<std::string> arguments;
    Limits limits;
};

// `accepted` tells whether the interactor, having ended that way, is content with the solution.
Conversation converse(const Speaker& solution, const Speaker& interactor,
                      const std::function<bool(const RunResult&)>& accepted);

}  // namespace gauntlet
