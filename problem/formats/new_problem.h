// Writing a new problem folder. No file that is already there is changed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problem/notice.h"
#include "runner/exec/run.h"

namespace gauntlet {

struct Sample {
    std::string name;
    std::string input;
    std::optional<std::string> answer;
};

struct NewProblem {
    fs::path folder;
    std::string title;
    Limits limits;
    std::vector<Sample> samples;
    FileIo files;
    bool is_interactive = false;
};

struct StartedProblem {
    std::vector<fs::path> written;
    std::vector<fs::path> kept;
    std::string spec;  // the text of its input.spec
    Notices notices;
};

// The spec is drafted from the samples, with those that the folder already has.
StartedProblem start_problem(const NewProblem& draft);

}  // namespace gauntlet
