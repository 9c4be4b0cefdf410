// Orders on which a textbook quicksort always picks one of the least values as its pivot.
//
// The idea is McIlroy's: run the sort on values that are not decided yet, and make each one that it looks at
// for a pivot the next smallest. Undecided values are all greater than the pivot, so a partition moves only
// the few decided ones, and one level takes constant time here though it takes linear time in the real sort.
#pragma once

#include <string>
#include <vector>

#include "generators/mutate/slots.h"

namespace gauntlet::mutating {

struct Quicksort {
    enum class Pivot : std::uint8_t {
        middle,
        median,         // of the first, the middle and the last
        sorted_median,  // those three are put in order first
    };
    // Where the pivot is put before the partition.
    enum class Parking : std::uint8_t { none, first, last, before_last };
    enum class Partition : std::uint8_t {
        hoare,      // two scans that meet; the pivot stays in one of the parts
        wirth,      // the same with `while (i <= j)`
        lomuto,     // any scheme that ends by swapping the parked pivot into its place
        filter,     // into new lists, keeping the order
        three_way,  // Dijkstra's
    };

    Pivot pivot = Pivot::middle;
    Parking parking = Parking::none;
    Partition partition = Partition::hoare;
    bool rounds_up = false;  // the middle of an even number of values

    std::string name() const;
};

// The most common first.
std::vector<Quicksort> textbook_quicksorts();

// A permutation of 0..count-1.
Numbers worst_order(const Quicksort& sort, std::size_t count);

}  // namespace gauntlet::mutating
