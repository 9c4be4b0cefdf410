// Questions about an edge list. Its vertices are base..base+vertices-1.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/input.h"

namespace gauntlet::specs {

struct EdgeList {
    Values ends;  // u, v, u, v, …
    std::int64_t vertices = 0;
    int base = 1;

    std::size_t size() const { return ends.size() / 2; }
    std::uint32_t from(std::size_t edge) const { return static_cast<std::uint32_t>(ends[2 * edge] - base); }
    std::uint32_t to(std::size_t edge) const { return static_cast<std::uint32_t>(ends[2 * edge + 1] - base); }
};

struct GraphFault {
    std::size_t edge = 0;  // the number of edges where no single one is to blame
    const char* rule = "";
};

// With `partial`, more edges are still to come.
std::optional<GraphFault> graph_fault(const EdgeList& edges, const GraphRules& rules, bool partial = false);

// Vertices count from 0 here.
class Adjacency {
public:
    enum class Way : std::uint8_t { forward, backward, both };

    Adjacency() = default;
    Adjacency(const EdgeList& edges, Way way);

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const std::uint32_t> next_to(std::uint32_t vertex) const {
        return {targets_.data() + starts_[vertex], starts_[vertex + 1] - starts_[vertex]};
    }

    // Adds the vertices that it had to look at to `work`.
    bool reaches(std::uint32_t from, std::uint32_t to, std::uint64_t& work);

private:
    Way way_ = Way::forward;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> targets_;
    // One search, which later questions about the same source take up where it stopped.
    std::vector<std::uint32_t> mark_;
    std::vector<std::uint32_t> queue_;
    std::size_t expanded_ = 0;
    std::uint32_t search_ = 0;
};

}  // namespace gauntlet::specs
