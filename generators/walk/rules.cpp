// Bounds, conditions and hidden fields.
#include "generators/walk/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "generators/language/arithmetic.h"
#include "generators/language/expressions.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

// The text of the spec from `offset` to the end of that statement.
std::string statement_at(const Syntax& syntax, std::size_t offset) {
    std::size_t end = offset;
    int braces = 0;
    for (bool quoted = false; end < syntax.text.size(); ++end) {
        const char letter = syntax.text[end];
        if (letter == '"' && syntax.text[end - 1] != '\\') quoted = !quoted;
        if (letter == '\n' || letter == '\r') break;
        if (quoted) continue;
        braces += letter == '{' ? 1 : letter == '}' ? -1 : 0;
        if (letter == ';' || letter == '#' || braces < 0) break;
    }
    return printable(shortened(trimmed(std::string_view(syntax.text).substr(offset, end - offset)), 100));
}

// Such as "n" or "sum(a)"; empty for a part of a condition that is not worth showing.
std::string operand_name(const Syntax& syntax, const Expr& part) {
    constexpr std::array folds = {"sum", "prod", "len", "count", "unique", "min", "max", "gcd"};
    const auto call = [&](Fold fold, const std::string& field) {
        if (fold == Fold::sorted) return std::string();
        return fmt::format("{}({}{})", folds[static_cast<std::size_t>(fold)], field.empty() ? "…" : field,
                           fold == Fold::count ? ", …" : "");
    };
    if (part.op == Op::field || part.op == Op::counter) {
        const Node& field = syntax.nodes[part.node];
        return field.store == absent ? field.name : syntax.nodes[field.store].name;
    }
    if (part.op == Op::of_row)
        return call(static_cast<Fold>(part.number),
                    syntax.nodes[syntax.exprs[part.args[0]].node].name + "[…]");
    if (part.op != Op::tally) return "";
    const Tally& tally = syntax.tallies[part.tally];
    const std::string& field = syntax.nodes[syntax.windows[tally.windows[0]].field].name;
    return tally.store != absent && !syntax.is_of_bag(tally) ? field : call(tally.fold, field);
}

}  // namespace

bool in_order(Order order, int comparison) {
    switch (order) {
        case Order::increasing: return comparison < 0;
        case Order::decreasing: return comparison > 0;
        case Order::nondecreasing: return comparison <= 0;
        case Order::nonincreasing: return comparison >= 0;
        default: return true;
    }
}

const char* order_name(Order order) {
    constexpr std::array names = {"", "increasing", "decreasing", "nondecreasing", "nonincreasing"};
    return names[static_cast<std::size_t>(order)];
}

bool Rules::no_fault(NodeId id) {
    if (fault == nullptr) return true;
    const char* reason = std::exchange(fault, nullptr);
    return fail(id, 0, [&] {
        return fmt::format("line {} of the spec has {}: {}", place_of(syntax.text, node(id).offset).line,
                           reason, statement_at(syntax, node(id).offset));
    });
}

bool Rules::compute_bounds(NodeId id, Range& bounds) {
    const Node& field = node(id);
    const Wide low = field.low == absent ? INT64_MIN : value(field.low);
    const Wide high = field.high == absent ? INT64_MAX : value(field.high);
    bounds = low > INT64_MAX || high < INT64_MIN ? Range{1, 0} : Range{clamped_64(low), clamped_64(high)};
    return fault == nullptr || no_fault(id);
}

bool Rules::shape_of(NodeId id, Shape& shape) {
    const Node& field = node(id);
    const auto size = [&](ExprId expr) { return expr == absent ? 1 : clamped_64(value(expr)); };
    shape.rows = size(field.rows);
    shape.vertices = size(field.vertices);
    shape.length.low = shape.length.high = size(field.length);
    if (field.max_length != absent)
        shape.length = {std::max<std::int64_t>(shape.length.low, 0), size(field.max_length)};
    if (field.length == absent) shape.length = {0, spec_limits::length};
    const std::int64_t least = std::min({shape.rows, shape.vertices, shape.length.low, shape.length.high});
    const Wide most =
        std::max<Wide>({shape.rows, shape.vertices, shape.length.low, Wide{shape.rows} * shape.length.low});
    // The bounds of no values need not make sense.
    const bool is_empty = least < 0 || shape.rows == 0 || shape.length.high == 0;
    if (!(is_empty ? no_fault(id) : bounds_of(id, shape.values))) return false;
    if (least >= 0 && most <= spec_limits::length && !shape.length.empty()) return true;
    violation.is_too_large = least >= 0 && most > spec_limits::length;
    return fail(id, 0, [&] {
        const std::string what = field.is_field() ? field.name : "a repeat";
        if (least < 0) return fmt::format("{} would have a size of {}", what, least);
        if (shape.length.empty())
            return fmt::format("{} has no length in {}..{}", what, shape.length.low, shape.length.high);
        return fmt::format("{} would have a size of {}, but the limit is {}", what, decimal(most),
                           with_commas(spec_limits::length));
    });
}

bool Rules::check_length(NodeId id, const char* what, Range allowed, std::int64_t actual) {
    return allowed.holds(actual) || fail(id, 0, [&] {
               const std::string wanted = allowed.low == allowed.high
                                              ? std::to_string(allowed.low)
                                              : fmt::format("{}..{}", allowed.low, allowed.high);
               return fmt::format("{} has {}, but must have {}",
                                  node(id).is_field() ? node(id).name : "the loop", counted(actual, what),
                                  wanted);
           });
}

bool Rules::check_repeats(NodeId id, const Shape& shape, std::int64_t repeats) {
    return check_length(id, "repeat", shape.length, repeats);
}

bool Rules::check_condition(NodeId id) {
    const bool holds = value(node(id).condition) != 0;
    if (!no_fault(id)) return false;
    return holds || fail(id, 0, [&] {
               return fmt::format("line {} of the spec is not satisfied: {}{}",
                                  place_of(syntax.text, node(id).offset).line,
                                  statement_at(syntax, node(id).offset), shown_operands(node(id).condition));
           });
}

// Such as "a[3]"; empty for a whole row.
std::string Rules::element_name(const Expr& element) {
    const Node& field = node(element.node);
    const std::size_t indices =
        (field.kind == Kind::edges ? 2 : field.rank) + (element.window == absent ? 0 : 1);
    if (element.is_text || element.args.size() != indices) return "";
    std::string name = field.name;
    for (const ExprId index : element.args) name += fmt::format("[{}]", decimal(value(index)));
    return name;
}

// Such as " (n is 3, sum(a) is 12)".
std::string Rules::shown_operands(ExprId condition) {
    std::vector<std::string> parts;
    any_part(syntax, condition, [&](const Expr& part) {
        const std::string name = part.op == Op::element ? element_name(part) : operand_name(syntax, part);
        if (name.empty() || part.is_text) return false;
        const Wide worth = value(static_cast<ExprId>(&part - syntax.exprs.data()));
        const std::string said = fmt::format("{} is {}", name, decimal(worth, part.digits));
        if (std::exchange(fault, nullptr) == nullptr && std::ranges::find(parts, said) == parts.end())
            parts.push_back(said);
        return parts.size() == 6;
    });
    return parts.empty() ? "" : " (" + joined(parts, ", ") + ")";
}

std::string Rules::shown_item(const Node& change) {
    const Expr& item = syntax.exprs[change.low];
    if (item.op != Op::key) return decimal(value(change.low), change.digits);
    const std::vector<std::int64_t> parts = parts_of(item);
    if (syntax.exprs[item.args[0]].is_text) return "'" + printable(shortened(as_text(parts), 40)) + "'";
    std::vector<std::string> numbers;
    numbers.reserve(parts.size());
    for (const std::int64_t part : parts) numbers.push_back(decimal(part));
    return "(" + joined(numbers, ", ") + ")";
}

bool Rules::add_hidden(NodeId id) {
    const Node& field = node(id);
    if (field.condition != absent && value(field.condition) == 0)
        return no_fault(id) && fail(id, 0, [&] {
                   return fmt::format("{} is not in {} here, so it cannot be removed", shown_item(field),
                                      node(field.store).name);
               });
    const Wide term = value(field.low);
    if (syntax.exprs[field.low].op == Op::key && !items_.contains(clamped_64(term)))
        items_[clamped_64(term)] = parts_of(syntax.exprs[field.low]);
    if (!fits_64(term) && fault == nullptr) fault = "a term beyond 64 bits";
    column(id).values.push_back(clamped_64(term));
    pass(id);
    return no_fault(id);
}

}  // namespace gauntlet::specs
