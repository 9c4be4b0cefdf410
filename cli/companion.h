// The JSON document that the browser extension Competitive Companion sends for a problem.
#pragma once

#include "problem/formats/new_problem.h"

namespace gauntlet {

struct SentProblem {
    NewProblem draft;
    std::size_t batch_size = 1;  // how many problems the click sends
};

// The draft's folder is a direct child of `parent`, whatever the problem is called. Throws a UserError.
SentProblem read_companion(const std::string& document, const fs::path& parent);

}  // namespace gauntlet
