// check_input: the rules of a spec, on columns that anyone may have edited.
#include <algorithm>

#include "generators/edit.h"
#include "generators/read.h"
#include "generators/walk/traversal.h"

namespace gauntlet {
namespace specs {
namespace {

constexpr const char* disagreement = "the columns disagree on how often a field or block occurs";

bool is_well_formed(const Node& node, const Column& column) {
    if (node.rank == 0 && node.kind != Kind::repeat) return column.ends.empty() && column.rows.empty();
    const auto is_odd = [](std::uint32_t end) { return end % 2 != 0; };
    return std::ranges::is_sorted(column.ends) &&
           column.rows.size() == (node.rank == 2 ? column.ends.size() : 0) &&
           column.values.size() == (node.kind == Kind::repeat ? 0 : column.start(column.ends.size())) &&
           (node.kind != Kind::edges || std::ranges::none_of(column.ends, is_odd));
}

class Checker : public Traversal<Checker> {
public:
    Checker(const Syntax& source, bool with_message) : Traversal(source) { explains = with_message; }

    bool check(Input& input) {
        if (input.columns.size() != syntax.nodes.size()) return disagree(0);
        start(input);
        const auto count = static_cast<NodeId>(syntax.nodes.size());
        for (NodeId id = 0; id < count; ++id) {
            if (node(id).hidden) column(id).values.clear();
            if (!is_well_formed(node(id), column(id))) return disagree(id);
        }
        if (!visit_children(0)) return false;
        for (NodeId id = 0; id < count; ++id)
            if (seen(id) != column(id).occurrences()) return disagree(id);
        return true;
    }

    bool scalar(NodeId id) {
        Range bounds;
        return bounds_of(id, bounds) && step(id) && check_scalar(id, bounds);
    }

    bool sequence(NodeId id, const Shape& shape) { return step(id) && check_field(id, shape); }

    bool edges(NodeId id, const Shape& shape) {
        return sequence(id, shape) && visit_repeats(id, shape.length.low);
    }

    bool repeat(NodeId id, const Shape& shape) {
        if (!step(id)) return false;
        const auto count = static_cast<std::int64_t>(column(id).length(seen(id) - 1));
        return check_repeats(id, shape, count) && visit_repeats(id, count);
    }

    bool either(NodeId id) {
        if (!step(id)) return false;
        const auto branch = static_cast<std::size_t>(latest(id)[0]);
        return branch < node(id).children.size() ? visit_branch(id, branch) : disagree(id);
    }

private:
    bool disagree(NodeId id) {
        return fail(id, 0, [] { return disagreement; });
    }

    bool step(NodeId id) {
        if (seen(id) == column(id).occurrences()) return disagree(id);
        pass(id);
        return true;
    }
};

std::optional<std::string> broken_rule(const InputSpec& spec, Input& input, bool with_message) {
    Checker checker(spec.syntax(), with_message);
    if (!checker.check(input)) return checker.violation.message;
    if (!spec.syntax().ambiguous) return std::nullopt;
    const std::string text = print_input(spec, input);
    for (const bool strict : {true, false}) {
        auto again = read_input(spec, text, strict);
        if (const auto* error = std::get_if<ReadError>(&again)) return "once printed, " + error->message;
        if (!strict && input != std::get<Input>(again)) return "once printed, it can be read in two ways";
        input = std::get<Input>(std::move(again));
    }
    return std::nullopt;
}

}  // namespace
}  // namespace specs

std::optional<std::string> check_input(const InputSpec& spec, Input& input) {
    return specs::broken_rule(spec, input, true);
}

bool passes_check(const InputSpec& spec, Input& input) {
    return !specs::broken_rule(spec, input, false);
}

}  // namespace gauntlet
