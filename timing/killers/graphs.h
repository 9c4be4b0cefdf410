// Edge lists against union-find and shortest paths. Each keeps to the slot's rules and its number of edges,
// or leaves the slot as it is.
#pragma once

#include "timing/killers/slots.h"

namespace gauntlet::killers {

struct Chain {
    bool from_one_end = true;  // 1–2, 1–3, 1–4, …, so that each union starts at the deepest; or 1–2, 2–3, …
    bool swaps_ends = false;
    bool descends = false;
};

// Makes one long chain of a union-find without ranks, then asks for its deepest vertices. Weights rise
// along the list, so that sorting by them keeps the order.
void put_chain(const EdgeSlot& slot, const Chain& chain);

// A light path from the first vertex. Each vertex on it offers a slightly shorter way to a hub, behind which
// lies the rest of the graph; a search that is not ordered by distance goes through all that for each offer.
void put_shortcuts(const EdgeSlot& slot);

// A long grid with light edges across and random ones along, against SPFA with a cleverer queue.
void put_grid(const EdgeSlot& slot, std::int64_t rows, std::uint64_t seed);

}  // namespace gauntlet::killers
