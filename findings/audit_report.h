// How strong a test set is. What is wrong for certain also stands among the result's findings.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/passage.h"
#include "base/units.h"

namespace gauntlet {

struct AuditedMutant {
    enum class Fate : std::uint8_t {
        undecided,  // it passes the tests, and may well be right
        stopped,
        escaped,  // it passes the tests, and fails on another valid input
    };

    std::size_t line = 0;
    std::string slip;          // "missing modulo"
    std::size_t interest = 0;  // the lower, the more its escape tells about the tests
    Passage original;          // the whole lines, with the part that changes marked
    Passage changed;

    Fate fate = Fate::undecided;
    std::size_t test = 0;     // the smallest that stops it
    std::size_t finding = 0;  // of one that escaped
    fs::path source;          // likewise

    bool is_removal() const {
        return changed.marked.empty() || changed.marked == ";" || changed.marked == "pass";
    }
};

struct Unreached {
    enum class Kind : std::uint8_t { bound, edge_case, lines };

    Kind kind = Kind::bound;
    std::string what;  // "n = 100000", "all-equal", "model.cpp:12"
    std::string detail;
    std::size_t first_line = 0;
    std::size_t last_line = 0;
};

struct AuditedTest {
    std::string name;
    fs::path input;
    std::uint64_t bytes = 0;
    Seconds time{0};            // of the model
    bool is_redundant = false;  // all such tests can go together, and the audit would find the same
    std::string same_as;
};

struct NearLimit {
    std::string program;
    std::string test;  // its slowest
    Seconds time{0};
    bool is_meant_to_pass = false;
};

// The checker on damaged outputs, or the validators on inputs outside the spec.
struct JuryTrials {
    std::size_t tried = 0;
    std::vector<std::size_t> findings;
};

struct AuditReport {
    std::string model;
    fs::path model_path;
    std::string model_text;
    std::vector<AuditedMutant> mutants;  // in the order of the source
    std::vector<AuditedTest> tests;
    std::vector<Unreached> unreached;
    std::vector<NearLimit> near_limit;
    JuryTrials checker;
    JuryTrials validator;
    bool is_exhaustive = false;  // the undecided mutants have passed every valid input

    std::size_t count(AuditedMutant::Fate fate) const {
        return std::ranges::count(mutants, fate, &AuditedMutant::fate);
    }
};

}  // namespace gauntlet
