#include "generators/split_cases.h"

#include <algorithm>

#include "generators/edit.h"
#include "generators/mutate/repeat_copier.h"

namespace gauntlet {
namespace {

NodeId loop_of_cases(const InputSpec& spec, const Input& input) {
    const std::vector<Node>& nodes = spec.syntax().nodes;
    if (std::ranges::count_if(nodes, &Node::is_cases) != 1) return absent;
    const auto loop = static_cast<NodeId>(std::ranges::find_if(nodes, &Node::is_cases) - nodes.begin());
    return input.columns[loop].ends.size() == 1 ? loop : absent;
}

}  // namespace

std::size_t case_count(const InputSpec& spec, const Input& input) {
    const NodeId loop = loop_of_cases(spec, input);
    return loop == absent ? 1 : input.columns[loop].ends[0];
}

std::vector<Input> split_cases(const InputSpec& spec, const Input& input) {
    const NodeId loop = loop_of_cases(spec, input);
    if (loop == absent) return {};
    mutating::RepeatCopier copier(spec.syntax(), input, loop);
    Input frame = copier.emptied();
    frame.columns[loop].ends = {1};
    frame.columns[loop - 1].values = {1};
    std::vector<Input> cases(input.columns[loop].ends[0], frame);
    for (Input& alone : cases) {
        copier.copy(1, alone);
        if (!passes_check(spec, alone)) return {};
    }
    return cases;
}

}  // namespace gauntlet
