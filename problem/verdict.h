// Verdicts, and those that a solver declares that it must get.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "runner/exec/run.h"

namespace gauntlet {

enum class Verdict : std::uint8_t { ac, wa, tle, mle, ole, re, ce, je, differ };

std::string_view name_of(Verdict verdict);

// One that a program can be declared to get, or a UserError.
Verdict parse_verdict(std::string_view name);

// AC for a run that ended well, whatever it printed.
Verdict verdict_of(const RunResult& run, const Limits& limits);

struct Expectation {
    std::set<Verdict> required;  // it must get one of these somewhere
    std::set<Verdict> allowed;   // the failures that it may have

    // From the list in a problem.toml: with AC in it, the program need not fail.
    static Expectation any_of(std::set<Verdict> verdicts);

    bool sound() const { return allowed.empty(); }
    bool met_by(const std::set<Verdict>& failures) const;
    std::string text() const;  // "AC", "WA or RE"
};

}  // namespace gauntlet
