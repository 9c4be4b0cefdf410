#include "generators/walk/state.h"

#include <algorithm>

#include "base/hash.h"

namespace gauntlet::specs {

std::int64_t key_of(Values word) {
    if (word.size() == 1) return word[0];
    return static_cast<std::int64_t>(hash64({reinterpret_cast<const char*>(word.data()), word.size_bytes()}));
}

int compare_values(Values left, Values right) {
    const auto order =
        std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end());
    return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
}

void clear_input(const Syntax& syntax, Input& input) {
    input.columns.resize(syntax.nodes.size());
    for (Column& column : input.columns) {
        column.values.clear();
        column.ends.clear();
        column.rows.clear();
    }
}

State::State(const Syntax& source)
    : syntax(source),
      progress_(source.nodes.size()),
      windows_(source.windows.size()),
      tallies_(source.tallies.size()) {
    for (std::size_t id = 0; id < syntax.tallies.size(); ++id)
        for (const int window : syntax.tallies[id].windows)
            // The tallies of a bag share the windows and the state of its first.
            if (windows_[window].tally == absent) windows_[window].tally = static_cast<int>(id);
    for (const Tally& tally : syntax.tallies)
        if ((tally.fold == Fold::sorted || tally.fold == Fold::last) && tally.windows.size() > 1)
            stamps_.resize(syntax.nodes.size());
}

void State::start(Input& input) {
    columns_ = input.columns.data();
    std::ranges::fill(progress_, Progress{});
    marks_.clear();
    mazes_.clear();
    graphs_.clear();
    if (!items_.empty()) items_.clear();
    fault = nullptr;
    enter(0);
}

void State::rewind(NodeId block) {
    const std::size_t first = marks_.size() - (node(block).end - block - 1);
    const auto kept = [&](NodeId id) { return marks_[first + (id - block - 1)]; };
    for (std::size_t window = 0; window < windows_.size(); ++window) {
        const NodeId field = syntax.windows[window].field;
        if (field > block && field < node(block).end) unfold(static_cast<int>(window), kept(field));
    }
    for (NodeId id = block + 1; id < node(block).end; ++id) {
        const std::uint32_t count = progress_[id].seen = kept(id);
        Column& data = column(id);
        if (node(id).rank == 0 && node(id).kind != Kind::repeat) {
            data.values.resize(count);
            continue;
        }
        if (node(id).rank > 0) data.values.resize(data.start(count));
        if (node(id).rank == 2) {
            data.rows.resize(count);
            mazes_.clear();
        }
        data.ends.resize(count);
        if (node(id).kind == Kind::edges && !graphs_.empty())
            graphs_[2 * id].seen = graphs_[2 * id + 1].seen = 0;
    }
    fault = nullptr;
}

void State::forget(NodeId field, std::uint32_t occurrence) {
    for (std::size_t window = 0; window < windows_.size(); ++window)
        if (syntax.windows[window].field == field) unfold(static_cast<int>(window), occurrence);
    if (node(field).kind == Kind::edges) graphs_.clear();
    if (node(field).rank == 2) mazes_.clear();
}

}  // namespace gauntlet::specs
