// One input as typed values. It mirrors the spec's tree with one column a node. A column holds all
// occurrences of its node, in the order of the text, so no value costs an allocation of its own.
//
//   node                 values                          ends                        rows
//   scalar               one an occurrence               -                           -
//   array, perm, parents all, one after another          where each occurrence ends  -
//   string               the characters                  likewise                    -
//   matrix, grid         row after row                   likewise                    of each occurrence
//   tree, graph          u, v, u, v, …                   likewise (two an edge)      -
//   repeat               -                               repeats so far, after each  -
//   either               the branch taken, from 0        -                           -
//
// A child of a loop occurs once a repeat (or edge), and a child of a branch once each time that it is taken.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "generators/input_spec.h"

namespace gauntlet {

using Values = std::span<const std::int64_t>;

struct Column {
    std::vector<std::int64_t> values;
    std::vector<std::uint32_t> ends;
    std::vector<std::uint32_t> rows;

    std::size_t occurrences() const { return ends.empty() ? values.size() : ends.size(); }

    // These three are for columns that have `ends`.
    std::size_t start(std::size_t occurrence) const { return occurrence == 0 ? 0 : ends[occurrence - 1]; }
    std::size_t length(std::size_t occurrence) const { return ends[occurrence] - start(occurrence); }
    Values at(std::size_t occurrence) const {
        return {values.data() + start(occurrence), length(occurrence)};
    }

    bool operator==(const Column&) const = default;
};

class Input {
public:
    std::vector<Column> columns;  // by NodeId

    bool operator==(const Input&) const = default;
};

// How many values, letters and repeats an input holds: what it costs to handle.
std::size_t size_of(const Input& input);

// Needs columns that agree on how often each node occurs, but not a valid input.
std::string print_input(const InputSpec& spec, const Input& input);

struct FieldRange {
    std::string name;
    std::int64_t low = 0;
    std::int64_t high = 0;
    bool is_size = false;
};

// The least and greatest value of each int and real field, and length of each string of free length.
// Fields of one name count as one. Those with no value are left out.
// Reals are rounded up, so that `high` is within a whole bound only if every value is.
std::vector<FieldRange> field_ranges(const InputSpec& spec, const Input& input);

// The widest values that each of those fields can take; of a real, the whole numbers among them.
std::vector<FieldRange> field_bounds(const InputSpec& spec);

}  // namespace gauntlet
