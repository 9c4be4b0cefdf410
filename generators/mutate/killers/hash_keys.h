// Keys that collide in hash tables whose hash of an integer is the integer.
#pragma once

#include "generators/mutate/slots.h"

namespace gauntlet::mutating {

// A table with one chain a bucket, as std::unordered_map is.
struct ChainedTable {
    std::int64_t buckets = 1;
    std::int64_t reached_at = 0;  // it grows to this size with that many keys
};

// The sizes that this machine's unordered_map goes through, the most promising for the demand first.
std::vector<ChainedTable> growing_tables(const Demand& demand);
ChainedTable reserved_table(std::size_t keys);

// Keys that bring the table to that size, then as many as can be in one bucket, then those again.
Numbers colliding_keys(const Demand& demand, const ChainedTable& table);

// CPython's dict and set, which probe one table of 2^bits slots in a fixed order.
struct ProbedTable {
    int bits = 0;
    bool is_set = false;
};

// The most promising first.
std::vector<ProbedTable> python_tables(const Demand& demand, bool is_set);

// Keys that fill a long stretch of that order, then keys that must walk all of it.
Numbers long_probe_keys(const Demand& demand, const ProbedTable& table);

// Values whose prefix sums are such keys. The range must hold 1, and values must be free to repeat.
Numbers long_probe_steps(const Demand& demand, const ProbedTable& table);

// What the prefix sums of those values may be.
Demand sums_of(const Demand& demand);

}  // namespace gauntlet::mutating
