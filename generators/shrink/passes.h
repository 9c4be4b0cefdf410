// The passes. Each proposes one kind of simpler input until it runs out of ideas or is tired.
#pragma once

#include "generators/shrink/shrinker.h"

namespace gauntlet::shrinking {

// From this many values on, an input is worth leaving for a much smaller one before it is worked on.
constexpr std::size_t large_input = 1000;

// keep_neighbours.cpp and sample_smaller.cpp: for large inputs only.
void keep_neighbours(Shrinker& shrinker);
bool sample_smaller(Shrinker& shrinker, const Input& source, std::size_t largest_level = SIZE_MAX);

// drop_passes.cpp: fewer cases, repeats, elements, rows, letters, edges and vertices.
void trim_ends(Shrinker& shrinker);
void drop_chunks(Shrinker& shrinker);
void drop_runs(Shrinker& shrinker);
void drop_pairs(Shrinker& shrinker);
void drop_and_make_up(Shrinker& shrinker);
void drop_at_extremes(Shrinker& shrinker);

// bulk_passes.cpp: many values at once.
void flatten_values(Shrinker& shrinker);
void scale_values(Shrinker& shrinker);

// value_passes.cpp: one value, or all that are equal to it.
void lower_equal_values(Shrinker& shrinker);
void lower_each_value(Shrinker& shrinker);
void try_special_values(Shrinker& shrinker);

// pair_passes.cpp: two values that depend on each other.
void lower_pairs(Shrinker& shrinker);
void trade_digits(Shrinker& shrinker);

// letter_passes.cpp
void replace_letters(Shrinker& shrinker);
void shorten_substrings(Shrinker& shrinker);
void simplify_words(Shrinker& shrinker);

// shape_passes.cpp
void simplify_branches(Shrinker& shrinker);
void trim_as_path(Shrinker& shrinker);
void simplify_shapes(Shrinker& shrinker);
void sort_positions(Shrinker& shrinker);

// descend.cpp: the passes in the order that pays, over and over until none helps.
void descend(Shrinker& shrinker);
void descend_briefly(Shrinker& shrinker);

// escape.cpp: a seeded search for what no pass reaches.
void try_small_inputs(Shrinker& shrinker);
void escape(Shrinker& shrinker);

}  // namespace gauntlet::shrinking
