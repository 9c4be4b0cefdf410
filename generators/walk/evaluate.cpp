// What an expression is worth where the pass stands. Aggregates are in tallies.cpp.
#include <algorithm>

#include "generators/language/arithmetic.h"
#include "generators/walk/state.h"

namespace gauntlet::specs {

Wide State::faulted(const char* reason) {
    if (fault == nullptr) fault = reason;
    return 0;
}

Wide State::compute(const Expr& expr) {
    ++work;
    switch (expr.op) {
        case Op::counter: return counter(expr.node);
        case Op::tally: return tally(expr.tally);
        case Op::element: {
            const Values found = element(expr, indices_of(expr));
            return found.empty() ? 0 : found[0];
        }
        case Op::passage: return has_way(expr);
        case Op::of_row: {
            const Wide counted = expr.args.size() > 1 ? key_value(expr.args[1]) : 0;
            return fold_row(static_cast<Fold>(expr.number), text(expr.args[0]), counted);
        }
        case Op::key: return key_of(parts_of(expr));
        case Op::length: return static_cast<Wide>(text(expr.args[0]).size());
        case Op::compare: return compare_values(text(expr.args[0]), text(expr.args[1]));
        case Op::both: return value(expr.args[0]) != 0 && value(expr.args[1]) != 0;
        case Op::either: return value(expr.args[0]) != 0 || value(expr.args[1]) != 0;
        case Op::choose: return value(expr.args[value(expr.args[0]) != 0 ? 1 : 2]);
        default: break;
    }
    const Wide left = value(expr.args[0]);
    const Wide right = expr.args.size() > 1 ? value(expr.args[1]) : 0;
    if (expr.op == Op::reaches) return reaches(expr.node, left, right);
    const std::optional<Wide> result = apply(expr.op, left, right);
    return result ? *result : faulted(arithmetic_fault(expr.op, right));
}

Values State::text(ExprId id) {
    const Expr& expr = syntax.exprs[id];
    if (expr.op == Op::field) return latest(expr.node);
    if (expr.op == Op::element) return element(expr, indices_of(expr));
    if (expr.op == Op::choose) return text(expr.args[value(expr.args[0]) != 0 ? 1 : 2]);
    return expr.characters;
}

Wide State::key_value(ExprId id) {
    return syntax.exprs[id].is_text ? key_of(text(id)) : value(id);
}

std::vector<std::int64_t> State::parts_of(const Expr& key) {
    if (syntax.exprs[key.args[0]].is_text) {
        const Values word = text(key.args[0]);
        return {word.begin(), word.end()};
    }
    std::vector<std::int64_t> parts;
    for (const ExprId arg : key.args) {
        const Wide part = value(arg);
        parts.push_back(clamped_64(fits_64(part) ? part : faulted("a term beyond 64 bits")));
    }
    return parts;
}

Maze State::maze(const Expr& passage) {
    const Values cells = latest(passage.node);
    const std::int64_t rows = column(passage.node).rows[seen(passage.node) - 1];
    const std::int64_t width = rows == 0 ? 0 : std::ssize(cells) / rows;
    if (passage.args.size() <= 3) work += cells.size();
    if (passage.args.size() == 1) {
        Maze whole{cells, static_cast<std::size_t>(width), text(passage.args[0]), {}, {}, true};
        const auto first =
            std::ranges::find_if(cells, [&](std::int64_t letter) { return !whole.is_wall(letter); });
        if (first != cells.end()) whole.starts.push_back(first - cells.begin());
        return whole;
    }
    // Each end is a letter, or a row and a column.
    const auto end = [&](std::size_t which) {
        std::vector<std::uint32_t> found;
        if (passage.args.size() == 3) {
            const std::int64_t letter = text(passage.args[1 + which])[0];
            for (std::uint32_t cell = 0; cell < cells.size(); ++cell)
                if (cells[cell] == letter) found.push_back(cell);
            return found;
        }
        const Wide row = value(passage.args[1 + 2 * which]);
        const Wide place = value(passage.args[2 + 2 * which]);
        if (Range{1, rows}.holds(row) && Range{1, width}.holds(place))
            found.push_back((row - 1) * width + place - 1);
        else
            faulted("an index out of range");
        return found;
    };
    return {cells, static_cast<std::size_t>(width), text(passage.args[0]), end(0), end(1)};
}

bool State::has_way(const Expr& passage) {
    const Maze asked = maze(passage);
    MazeView& view = mazes_[passage.args[0]];
    if (view.seen != seen(passage.node)) {
        view = {seen(passage.node), regions_of(asked)};
        work += asked.cells.size();
    }
    return has_open_route(asked, view.regions);
}

Indices State::indices_of(const Expr& expr) {
    Indices indices{};
    for (std::size_t at = 0; at < expr.args.size(); ++at) indices[at] = value(expr.args[at]);
    return indices;
}

Values State::element(const Expr& expr, const Indices& indices) {
    std::size_t used = 0;
    // Takes the next index, as a place from 0 among `count`.
    const auto pick = [&](std::size_t count, std::size_t& place) {
        const Wide index = indices[used++];
        place = static_cast<std::size_t>(index - 1);
        if (index >= 1 && index <= static_cast<Wide>(count)) return true;
        faulted("an index out of range");
        return false;
    };
    std::size_t which = seen(expr.node) - 1;
    if (expr.window != absent) {
        const std::size_t first = window_start(expr.window);
        if (!pick(seen(expr.node) - first, which)) return {};
        which += first;
    }
    Values part = occurrence(expr.node, which);
    const Node& field = node(expr.node);
    std::size_t place = 0;
    if (field.rank == 2 || field.kind == Kind::edges) {
        const std::size_t rows = field.rank == 2 ? column(expr.node).rows[which] : part.size() / 2;
        if (!pick(rows, place)) return {};
        part = part.subspan(place * (part.size() / rows), part.size() / rows);
    }
    if (used == expr.args.size()) return part;
    return pick(part.size(), place) ? part.subspan(place, 1) : Values{};
}

Adjacency& State::adjacency(NodeId graph, bool backward) {
    graphs_.resize(2 * syntax.nodes.size());
    const Node& field = node(graph);
    backward = backward && field.graph.directed;
    GraphView& view = graphs_[2 * graph + (backward ? 1 : 0)];
    if (view.seen != seen(graph)) {
        const EdgeList edges{latest(graph), static_cast<std::int64_t>(value(field.vertices)), field.base};
        using Way = Adjacency::Way;
        const Way way = backward ? Way::backward : field.graph.directed ? Way::forward : Way::both;
        view = {seen(graph), Adjacency(edges, way)};
        work += edges.size() + edges.vertices;
    }
    return view.adjacency;
}

bool State::reaches(NodeId graph, Wide from, Wide to) {
    Adjacency& view = adjacency(graph);
    const Range vertices{node(graph).base, node(graph).base + static_cast<std::int64_t>(view.size()) - 1};
    if (!vertices.holds(from) || !vertices.holds(to)) return faulted("a vertex out of range") != 0;
    return view.reaches(static_cast<std::uint32_t>(from - vertices.low),
                        static_cast<std::uint32_t>(to - vertices.low), work);
}

}  // namespace gauntlet::specs
