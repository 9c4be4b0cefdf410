// What a Mutator needs to know of a spec: which fields follow which size.
#pragma once

#include <cstddef>
#include <vector>

#include "generators/input.h"
#include "generators/mutate/selection.h"

namespace gauntlet::mutating {

// Something along which an input can get shorter.
struct Axis {
    NodeId node = absent;
    std::vector<Links> links;  // the ways of dropping that differ here
};

struct Outline {
    explicit Outline(const Syntax& syntax);

    // By node: the fields that its length, its rows and its vertices mention.
    std::vector<std::vector<NodeId>> length_axes;
    std::vector<std::vector<NodeId>> row_axes;
    std::vector<std::vector<NodeId>> vertex_axes;
    std::vector<NodeId> index_into;  // by node: the size or number that bounds its values, or absent

    std::vector<NodeId> label_counts;  // the fields that say how many vertices or indices there are

    std::vector<Axis> axes;        // in the order that pays: cases, then from the last to the first
    std::vector<NodeId> amounts;   // the int and real fields that are no sizes
    std::vector<NodeId> numbers;   // all that holds numbers: also sizes, permutations, parents and edges
    std::vector<NodeId> letters;   // strings and grids over an alphabet
    std::vector<NodeId> texts;     // also words from a list
    std::vector<NodeId> contents;  // numbers and letters, without the scalars that are sizes
    std::vector<NodeId> loops;
    std::vector<NodeId> eithers;
};

std::size_t least_extent(const Node& axis);

// How many positions that occurrence of an axis has; 0 if it is gone, or too many to list.
std::size_t extent_of(const Input& input, NodeId axis, std::size_t occurrence);

}  // namespace gauntlet::mutating
