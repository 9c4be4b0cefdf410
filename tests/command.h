// The fixture of the end-to-end tests: a folder of their own, and the built gauntlet run as a user would run
// it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/files.h"
#include "base/units.h"
#include "runner/test_tools.h"
#include "tests/document.h"

namespace gauntlet {

using ::testing::HasSubstr;
using ::testing::Not;

using Words = std::vector<std::string>;

struct Printed {
    int status = -1;  // 128 + the signal, if one ended it
    std::string out;
    std::string err;

    Document json() const;  // fails the test unless `out` is one document
    std::string all() const { return out + err; }
};

std::ostream& operator<<(std::ostream& stream, const Printed& printed);

// A process in the background. It is killed if the test does not wait for it.
class Process {
public:
    Process(const Words& words, const fs::path& folder, const Words& environment);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int id() const { return id_; }
    void signal(int number) const;
    std::string errors_so_far() const;
    Printed wait();

private:
    TemporaryFolder streams_;
    int id_ = 0;
};

class CommandTest : public ::testing::Test {
protected:
    CommandTest();

    static fs::path executable();
    static fs::path data(const std::string& name);  // in tests/data

    // Commands run in here. Their temporary folder is scratch(), and all tests share one compile cache.
    const fs::path& folder() const { return folder_; }
    const fs::path& scratch() const { return scratch_; }

    // Both return the name, which is a path from folder().
    std::string write(const std::string& name, std::string_view text) const;
    std::string copy(const std::string& data_name, const std::string& name = "") const;
    std::string read(const fs::path& name) const { return read_file(folder_ / name); }

    Printed gauntlet(const Words& arguments) const { return start(arguments).wait(); }
    Process start(Words arguments) const;

    // Any other program, found on PATH; and a line for bash, on whose PATH gauntlet is.
    Printed execute(const Words& words) const { return Process(words, folder_, environment).wait(); }
    Printed shell(const std::string& line) const;

    // Runs `judge --json` on one input, and returns the document.
    Document judge_one(const std::string& program, std::string_view input, std::string_view answer,
                       const Words& options = {}) const;
    std::string verdict(const std::string& program, std::string_view input, std::string_view answer,
                        const Words& options = {}) const;

    Words environment;  // NAME=value, over that of the test itself

private:
    TemporaryFolder root_;
    fs::path folder_;
    fs::path scratch_;
};

Words operator+(Words first, const Words& second);

// Whether `condition` came true before a generous deadline.
bool eventually(const std::function<bool()>& condition);

}  // namespace gauntlet
