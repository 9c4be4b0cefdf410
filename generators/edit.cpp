#include "generators/edit.h"

#include "generators/language/arithmetic.h"
#include "generators/language/expressions.h"

namespace gauntlet {
namespace {

class Recounter {
public:
    Recounter(const Syntax& syntax, Input& input)
        : syntax_(syntax),
          input_(input),
          seen_(syntax.nodes.size()),
          settled_(syntax.nodes.size()),
          counters_(syntax.nodes.size()) {}

    void block(NodeId id) {
        for (const NodeId child : syntax_.nodes[id].children) visit(child);
    }

private:
    void visit(NodeId id) {
        const Node& node = syntax_.nodes[id];
        const Column& column = input_.columns[id];
        const std::size_t index = seen_[id]++;
        if (node.kind == Kind::either && index < column.values.size() &&
            static_cast<std::size_t>(column.values[index]) < node.children.size())
            block(node.children[column.values[index]]);
        if (index >= column.ends.size()) return;
        std::size_t length = column.length(index) / (node.kind == Kind::edges ? 2 : 1);
        if (node.rank == 2) {
            if (index >= column.rows.size()) return;
            solve(node.rows, column.rows[index]);
            if (column.rows[index] == 0) return;
            length /= column.rows[index];
        }
        if (node.length != absent && node.max_length == absent) solve(node.length, static_cast<Wide>(length));
        for (counters_[id] = 0; node.is_loop() && counters_[id] < length; ++counters_[id]) block(id);
    }

    void set(NodeId field, std::size_t place, Wide value) {
        std::vector<std::int64_t>& values = input_.columns[field].values;
        if (place >= values.size() || syntax_.nodes[field].kind != Kind::number) return;
        settled_[field].resize(values.size());
        if (!settled_[field][place]) values[place] = specs::clamped_64(value);
        settled_[field][place] = true;
    }

    // Undoes sums and products with constants until a field is left.
    void solve(ExprId id, Wide value) {
        const Expr& expr = syntax_.exprs[id];
        if (expr.op == Op::field) return set(expr.node, seen_[expr.node] - 1, value);
        if (expr.op == Op::element && expr.window == absent && expr.args.size() == 1) {
            const Expr& index = syntax_.exprs[expr.args[0]];
            const Column& column = input_.columns[expr.node];
            const std::size_t which = seen_[expr.node] - 1;
            if (index.op == Op::counter && which < column.ends.size() &&
                counters_[index.node] < column.length(which))
                set(expr.node, column.start(which) + counters_[index.node], value);
        }
        if (expr.op != Op::add && expr.op != Op::subtract && expr.op != Op::multiply) return;
        const std::optional<Wide> left = specs::constant(syntax_, expr.args[0]);
        const std::optional<Wide> known = left ? left : specs::constant(syntax_, expr.args[1]);
        if (!known) return;
        const ExprId rest = expr.args[left ? 1 : 0];
        if (expr.op == Op::add) solve(rest, specs::saturated_add(value, -*known));
        if (expr.op == Op::subtract) solve(rest, specs::saturated_add(*known, left ? -value : value));
        if (expr.op == Op::multiply && *known != 0 && value % *known == 0) solve(rest, value / *known);
    }

    const Syntax& syntax_;
    Input& input_;
    std::vector<std::size_t> seen_;
    std::vector<std::vector<bool>> settled_;  // for each value
    std::vector<std::size_t> counters_;       // from 0
};

}  // namespace

void replace_values(Input& input, NodeId node, std::size_t occurrence, Values values) {
    Column& column = input.columns[node];
    const std::vector<std::int64_t> copy(values.begin(), values.end());  // they may lie in this column
    const std::size_t start = column.start(occurrence);
    const std::size_t length = column.length(occurrence);
    const auto first = column.values.begin() + static_cast<std::ptrdiff_t>(start);
    column.values.insert(column.values.erase(first, first + static_cast<std::ptrdiff_t>(length)),
                         copy.begin(), copy.end());
    for (std::size_t at = occurrence; at < column.ends.size(); ++at) column.ends[at] += copy.size() - length;
}

void recount(const InputSpec& spec, Input& input) {
    Recounter(spec.syntax(), input).block(0);
}

}  // namespace gauntlet
