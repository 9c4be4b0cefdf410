#include <fmt/core.h>

#include <functional>
#include <utility>

#include "base/text.h"
#include "generators/infer/field.h"
#include "generators/walk/graph.h"

namespace gauntlet::inference {
namespace {

constexpr std::int64_t most_vertices = 5'000'000;

// The graphs of all the inputs.
class Graphs {
public:
    explicit Graphs(int base) : base_(base) {}

    // Whether the ends are vertices at all.
    bool add(std::vector<std::int64_t> ends, std::int64_t vertices) {
        const auto is_vertex = [&](std::int64_t end) { return base_ <= end && end < base_ + vertices; };
        if (vertices < 1 || vertices > most_vertices || !std::ranges::all_of(ends, is_vertex)) return false;
        edge_count_ += ends.size() / 2;
        graphs_.emplace_back(std::move(ends), vertices);
        return true;
    }

    int base() const { return base_; }
    std::size_t edge_count() const { return edge_count_; }

    bool obey(GraphRules rules) const {
        rules.complete();
        return always([&](const specs::EdgeList& edges) { return !graph_fault(edges, rules); });
    }

    template <class Order>
    bool ends_are(Order order) const {
        return always([&](const specs::EdgeList& edges) {
            for (std::size_t edge = 0; edge < edges.size(); ++edge)
                if (!order(edges.from(edge), edges.to(edge))) return false;
            return true;
        });
    }

    bool first_reaches_last() const {
        return always([](const specs::EdgeList& edges) {
            std::uint64_t work = 0;
            return specs::Adjacency(edges, specs::Adjacency::Way::forward)
                .reaches(0, edges.vertices - 1, work);
        });
    }

private:
    template <class Test>
    bool always(const Test& test) const {
        return std::ranges::all_of(graphs_, [&](const auto& graph) {
            return test({graph.first, graph.second, base_});
        });
    }

    int base_;
    std::vector<std::pair<std::vector<std::int64_t>, std::int64_t>> graphs_;
    std::size_t edge_count_ = 0;
};

// Nothing unless the first two tokens of each line are vertices, as many as the variable says.
std::optional<Graphs> graphs_of(const Field& field, std::size_t variable, int base) {
    Graphs graphs(base);
    for (const Occurrence& each : field.seen) {
        std::vector<std::int64_t> ends;
        for (const Line& line : each.run->lines)
            for (const Token& end : line.tokens.first(2)) ends.push_back(end.is_int() ? end.value : -1);
        if (!graphs.add(std::move(ends), each.variable(variable))) return std::nullopt;
    }
    return graphs;
}

std::string modifiers_of(const Field& field, const Graphs& graphs) {
    const bool many = graphs.edge_count() >= 30;
    const bool ordered = graphs.ends_are(std::less{}) || graphs.ends_are(std::greater{});
    const bool forest = field.states(many) && graphs.obey({.acyclic = true});
    const bool dag =
        !forest && field.states(many && !ordered) && graphs.obey({.directed = true, .acyclic = true});
    const bool simple_arcs = graphs.obey({.simple = true, .directed = true});
    std::string text = dag || (simple_arcs && !graphs.obey({.simple = true})) ? " directed" : "";
    if (simple_arcs)
        text += " simple";
    else if (graphs.obey({.loopless = true}))
        text += " loopless";
    if (graphs.obey({.connected = true})) text += " connected";
    if (forest || dag) text += " acyclic";
    if (!forest && field.states(many) && graphs.obey({.bipartite = true})) text += " bipartite";
    return text;
}

// Pairs with little structure are queries or ranges, which plain fields describe better.
bool look_like_edges(const Graphs& graphs) {
    return graphs.obey({.connected = true}) ||
           (graphs.obey({.loopless = true}) && !graphs.ends_are(std::less{}));
}

void add_direction_rules(const Field& field, const Graphs& graphs, const std::string& vertices,
                         Statement& statement) {
    const auto for_each_edge = [&](const std::string& condition) {
        statement.rules.push_back(fmt::format("repeat {} as j1 {{ require {} }}", field.lengths[0],
                                              replaced(condition, "@", field.name + "[j1]")));
    };
    if (graphs.ends_are(std::less_equal{})) for_each_edge("@[1] <= @[2]");
    if (graphs.ends_are(std::greater_equal{})) for_each_edge("@[1] >= @[2]");
    for (const std::size_t end : {0, 1})
        if (const auto number = numbering_of(field, end, "j1"))
            for_each_edge(fmt::format("@[{}] == {}", end + 1, *number));
    if (graphs.first_reaches_last() && !graphs.obey({.connected = true, .acyclic = true}))
        statement.rules.push_back(fmt::format("require reaches({}, {}, {}{})", field.name, graphs.base(),
                                              vertices, graphs.base() == 0 ? "-1" : ""));
}

bool describe_graphs(const Field& field, const Graphs& graphs, const std::string& vertices,
                     bool counted_by_vertices, Statement& statement) {
    const char* from = graphs.base() == 0 ? " from 0" : "";
    if (counted_by_vertices && graphs.obey({.connected = true, .acyclic = true}))
        statement.fields.push_back(fmt::format("tree {} on {}{}", field.name, vertices, from));
    else if (field.states(!counted_by_vertices) && look_like_edges(graphs))
        statement.fields.push_back(
            fmt::format("graph {} on {}{}{}", field.declared(), vertices, modifiers_of(field, graphs), from));
    else
        return false;
    if (field.states(false)) add_direction_rules(field, graphs, vertices, statement);
    return true;
}

}  // namespace

bool describe_edges(const Field& field, const Count& count, Statement& statement) {
    for (std::size_t variable = 0; variable < field.visible.size(); ++variable) {
        const Variable& vertices = field.visible[variable];
        if (vertices.name.empty() || vertices.is_word) continue;
        std::optional<Graphs> graphs = graphs_of(field, variable, 1);
        if (!graphs) graphs = graphs_of(field, variable, 0);
        if (graphs && describe_graphs(field, *graphs, vertices.name, count.variables == std::vector{variable},
                                      statement))
            return true;
    }
    return false;
}

bool describe_parents(const Field& field, Statement& statement) {
    const std::string& length = field.lengths[0];
    if (!length.ends_with("-1") || !field.all_cells([](const Token& cell) { return cell.is_int(); }))
        return false;
    const Sequences values = values_of(field);
    const int base = range_of(values).low == 0 ? 0 : 1;
    Graphs trees(base);
    for (const std::vector<std::int64_t>& parents : values) {
        std::vector<std::int64_t> ends;
        for (std::int64_t at = 0; at < std::ssize(parents); ++at)
            ends.insert(ends.end(), {parents[at], base + at + 1});
        if (!trees.add(std::move(ends), std::ssize(parents) + 1)) return false;
    }
    if (!trees.obey({.acyclic = true})) return false;
    statement.fields.push_back(
        fmt::format("parents {} on {}{}{}", field.name, length.substr(0, length.size() - 2),
                    trees.ends_are(std::less{}) ? "" : " unordered", base == 0 ? " from 0" : ""));
    return true;
}

}  // namespace gauntlet::inference
