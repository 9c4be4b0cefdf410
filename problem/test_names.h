// The names that tools give to the files of a test.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"

namespace gauntlet {

enum class TestLayout : std::uint8_t {
    none,
    plain,        // X.in with X.ans or X.out; CP Editor's are a_1.in
    competitest,  // a_input0.txt with a_output0.txt
    cf_tool,      // in1.txt with ans1.txt
    polygon,      // 01 with 01.a
    folders,      // in/X with out/X
};

// A file's name, split at its last number.
struct NumberedName {
    explicit NumberedName(const fs::path& file);

    std::string before;  // the whole name if it has no number
    std::string digits;
    std::string after;
};

// What the name of an input says. No file is looked at.
struct TestName {
    explicit TestName(const fs::path& input);

    TestLayout layout = TestLayout::none;
    std::vector<fs::path> answers;  // where its answer may be; the first that exists counts
    std::string owner;              // the stem of the program that an editor keeps it for, if any
};

bool is_named_as_input(const fs::path& file);

// By the name of a test, such as samples/1.
bool is_sample(const std::string& test);

}  // namespace gauntlet
