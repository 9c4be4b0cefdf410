// The facts, sorted by the field or line that they belong to. Where the statement is silent, the samples
// speak.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "generators/statement/reading.h"

namespace gauntlet::statement {

struct Traits {
    std::string label;       // its name in the spec
    std::vector<Term> lows;  // of a string, those of its length
    std::vector<Term> highs;
    Span span = unknown_span();
    std::string letters;
    std::vector<std::string> choices;
    std::set<std::string> properties;
    std::set<std::string> graph;  // on the first end of an edge
    std::optional<Term> least;    // where no formula gives a number
    std::string long_pattern;     // of the positive values, for a number beyond 64 bits
    int digits = 0;
    bool is_permutation = false;
};

struct Sorted {
    std::vector<Traits> traits;
    std::vector<Term> conditions;                // those that are no bounds
    std::vector<std::vector<FieldId>> together;  // each differs from repeat to repeat
    std::vector<std::string> doubts;
};

// Throws a UserError unless it holds, and the facts then make no draft.
void insist(bool holds);

// Throws a UserError for a fact that does not suit its field.
Sorted sort_facts(const Layout& layout, const std::vector<Fact>& facts);

// write.cpp. Throws a UserError for what no spec can say.
std::string write_spec(const Layout& layout, const Sorted& sorted, bool is_directed);

}  // namespace gauntlet::statement
