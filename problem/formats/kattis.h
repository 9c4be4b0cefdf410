// Kattis / ICPC, legacy and 2025-09. Drafts between the two mix their keys, so both sets are always read.
#pragma once

#include "problem/formats/load.h"
#include "problem/formats/yaml_value.h"

namespace gauntlet {

// What is added to each submission in one language.
struct IncludedFiles {
    fs::path folder;  // with the constants filled in
    FileTree files;
    fs::path data;            // those that a run finds in its own folder; empty if there are none
    std::string driver;       // the one that is started, if any
    std::string name_wanted;  // by which the driver imports the package's own submissions
};

// What the parts of the loader share.
struct Kattis {
    Problem& problem;
    Package& package;
    bool is_legacy = true;
    bool is_scoring = false;
    bool minimises = false;
    bool has_custom_score = false;                 // legacy's `validation: custom score`
    std::map<std::string, std::string> constants;  // by "{{name}}"
    std::optional<YamlValue> checker_flags;        // from problem.yaml

    std::map<std::string, IncludedFiles> included;  // by the name of their folder in include/

    std::string with_constants(std::string text) const;
    void warn(const std::vector<std::string>& warnings) const;
};

// A folder's entries in the format's order, less hidden ones. None if there is no such folder.
std::vector<fs::path> entries_of(const fs::path& folder);

struct ProgramHints {
    std::string language;  // the format's code for it
    std::optional<YamlValue> entry_point;
};

enum class Role : std::uint8_t { submission, input_validator, output_validator };

// A file or a folder as a program.
Source kattis_program(const fs::path& path, std::string name, Role role, const ProgramHints& hints,
                      const Kattis& kattis);

void read_included_files(Kattis& kattis);

// For Package::as_submitted, once the package's own submissions are read.
std::function<Source(Source)> kattis_submitter(const Kattis& kattis);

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
