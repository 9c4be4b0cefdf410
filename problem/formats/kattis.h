// Kattis / ICPC, legacy and 2025-09. Drafts between the two mix their keys, so both sets are always read.
#pragma once

#include "problem/formats/load.h"
#include "problem/formats/yaml_value.h"

namespace gauntlet {

// What the parts of the loader share.
struct Kattis {
    Problem& problem;
    Package& package;
    bool is_legacy = true;
    bool is_scoring = false;
    bool minimises = false;
    std::map<std::string, std::string> constants;  // by "{{name}}"
    std::optional<YamlValue> checker_flags;        // from problem.yaml

    std::string with_constants(std::string text) const;
    void warn(const std::vector<std::string>& warnings) const;
};

// A folder's entries in the format's order, less hidden ones. None if there is no such folder.
std::vector<fs::path> entries_of(const fs::path& folder);

struct ProgramHints {
    std::string language;  // the format's code for it
    std::string entry_point;
    bool is_submission = false;
};

// A file or a folder as a program.
Source kattis_program(const fs::path& path, std::string name, const ProgramHints& hints,
                      const Kattis& kattis);

// The flags of the default output validator. A UserError for a bad one.
Comparison kattis_comparison(const std::vector<std::string>& flags);

void read_kattis_tests(const Kattis& kattis);
Scoring read_kattis_scoring(const Kattis& kattis);
void read_kattis_submissions(const Kattis& kattis);

// test_group.yaml, or testdata.yaml as it was called.
YamlValue group_settings(const fs::path& folder, const Kattis& kattis);

// Whether the entry is a folder of tests.
bool is_test_folder(const fs::path& path);

}  // namespace gauntlet
