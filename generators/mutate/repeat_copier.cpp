#include "generators/mutate/repeat_copier.h"

#include <algorithm>

namespace gauntlet::mutating {

Input RepeatCopier::emptied() const {
    Input input{std::vector<Column>(source_.columns.size())};
    for (NodeId id = 0; id < syntax_.nodes[0].end; ++id)
        if (id == loop_ || !syntax_.contains(loop_, id)) input.columns[id] = source_.columns[id];
    return input;
}

void RepeatCopier::append(NodeId id, std::size_t first, std::size_t end, Column& to) const {
    const Column& from = source_.columns[id];
    if (!from.rows.empty()) to.rows.insert(to.rows.end(), from.rows.begin() + first, from.rows.begin() + end);
    if (!from.ends.empty()) {
        for (std::size_t at = first; at < end; ++at)
            to.ends.push_back(to.start(to.ends.size()) + from.length(at));
        first = from.start(first);
        end = from.start(end);
    }
    if (!from.values.empty())
        to.values.insert(to.values.end(), from.values.begin() + first, from.values.begin() + end);
}

void RepeatCopier::pass_block(NodeId block, std::size_t times, Input* target) {
    for (const NodeId id : syntax_.nodes[block].children) {
        const Node& node = syntax_.nodes[id];
        const Column& column = source_.columns[id];
        const std::size_t first = passed_[id];
        const std::size_t end = passed_[id] += times;
        if (target != nullptr) append(id, first, end, target->columns[id]);
        if (node.is_loop())
            pass_block(id, (column.start(end) - column.start(first)) / (node.kind == Kind::edges ? 2 : 1),
                       target);
        for (std::int64_t branch = 0; node.kind == Kind::either && branch < std::ssize(node.children);
             ++branch)
            pass_block(node.children[branch],
                       std::count(column.values.begin() + first, column.values.begin() + end, branch),
                       target);
    }
}

}  // namespace gauntlet::mutating
