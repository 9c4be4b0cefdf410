// What a package says beyond the Problem that it loads into.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "problem/formats/package_cache.h"
#include "problem/formats/package_report.h"
#include "problem/formats/promise.h"
#include "problem/formats/scoring.h"
#include "problem/problem.h"

namespace gauntlet {

struct PackageTest {
    Test test;  // files that the package lacks have their places in the cache
    std::optional<Source> generator;
    std::vector<std::string> arguments;
    std::string generated_file;  // where the generator writes it, if not to standard output
    std::string input_sha256;    // empty unless the package pins it
    std::string answer_sha256;
};

// A test of the validators or, with an output, of the checker.
struct JuryTest {
    Test test;
    fs::path output;
    bool is_good = false;
    bool has_loose_line_ends = false;  // its CRLF only says that it was stored on Windows
};

// A program's folder whose `build` script must run before `built` exists.
struct ScriptedBuild {
    std::string name;
    fs::path folder;
    fs::path built;
};

struct TimingRule {
    bool is_stated = true;  // otherwise the limit follows from the submissions
    double above_accepted = 2;
    double below_too_slow = 1.5;
    Seconds resolution{0.1};
};

struct Package {
    std::string format;
    std::vector<PackageTest> tests;
    std::vector<JuryTest> jury_tests;
    std::vector<ScriptedBuild> scripted_builds;
    std::map<std::string, std::vector<Promise>> promises;  // by submission
    std::optional<Scoring> scoring;
    TimingRule timing;
    std::vector<Skipped> skipped;
    std::function<Source(Source)> as_submitted;  // adds what the judge would to a user's source
    bool judge_runs_pypy = false;                // for all Python 3
    PackageCache cache;
};

}  // namespace gauntlet
