#include "generators/mutate/estimate.h"

#include "generators/language/arithmetic.h"

namespace gauntlet::mutating {
namespace {

std::optional<Wide> latest_length(const Column& column) {
    return column.ends.empty() ? std::nullopt : std::optional<Wide>(column.length(column.ends.size() - 1));
}

std::optional<Wide> latest_element(const Column& column, std::optional<Wide> place) {
    if (!place || *place < 1 || *place > latest_length(column).value_or(0)) return std::nullopt;
    return column.at(column.ends.size() - 1)[static_cast<std::size_t>(*place - 1)];
}

// Only the `len` of one occurrence, and not that over the repeats of a block.
std::optional<Wide> latest_tally(const Syntax& syntax, const Tally& tally, const Input& so_far) {
    const Window window = syntax.windows[tally.windows[0]];
    const Node& field = syntax.nodes[window.field];
    if (tally.fold != Fold::len || field.parent != window.scope) return std::nullopt;
    const std::optional<Wide> length = latest_length(so_far.columns[window.field]);
    return length && field.kind == Kind::edges ? *length / 2 : length;
}

}  // namespace

std::optional<Wide> estimate(const Syntax& syntax, ExprId id, const Input& so_far,
                             const std::vector<std::int64_t>& counters) {
    if (id == absent) return std::nullopt;
    const Expr& expr = syntax.exprs[id];
    const auto argument = [&](std::size_t at) { return estimate(syntax, expr.args[at], so_far, counters); };
    switch (expr.op) {
        case Op::number: return expr.number;
        case Op::counter: return counters[expr.node];
        case Op::field: {
            const std::vector<std::int64_t>& values = so_far.columns[expr.node].values;
            return expr.is_text || values.empty() ? std::nullopt : std::optional<Wide>(values.back());
        }
        case Op::element:
            if (expr.window != absent || expr.args.size() != 1) return std::nullopt;
            return latest_element(so_far.columns[expr.node], argument(0));
        case Op::length: {
            const Expr& text = syntax.exprs[expr.args[0]];
            return text.op == Op::field ? latest_length(so_far.columns[text.node]) : std::nullopt;
        }
        case Op::tally: return latest_tally(syntax, syntax.tallies[expr.tally], so_far);
        case Op::choose: {
            const std::optional<Wide> condition = argument(0);
            return condition ? argument(*condition != 0 ? 1 : 2) : std::nullopt;
        }
        default: break;
    }
    if (expr.op < Op::negate) return std::nullopt;
    const std::optional<Wide> left = argument(0);
    const std::optional<Wide> right = expr.args.size() > 1 ? argument(1) : 0;
    return left && right ? specs::apply(expr.op, *left, *right) : std::nullopt;
}

}  // namespace gauntlet::mutating
