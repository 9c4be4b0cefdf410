// Once the end of a list of edges or queries has been trimmed, its last row is one that matters. What it
// depends on mostly shares vertices or indices with it, directly or through other rows. This pass keeps the
// rows nearest to it, and only the vertices that those name.
#include <algorithm>

#include "generators/shrink/passes.h"

namespace gauntlet::shrinking {
namespace {

constexpr std::uint32_t no_mention = UINT32_MAX;

// The rows of all lists are numbered in one line.
struct RowList {
    NodeId axis;
    std::size_t first;
    std::size_t count;
};

// Which rows name which labels, that is, vertices or indices.
class Mentions {
public:
    Mentions(const Shrinker& shrinker, const Input& input, NodeId label_count)
        : shrinker_(shrinker),
          input_(input),
          label_count_(label_count),
          latest_of_label_(extent_of(input, label_count, 0), no_mention) {
        for (const Axis& axis : shrinker.outline().axes)
            if (axis.node != label_count && input.columns[axis.node].occurrences() == 1) add_list(axis.node);
    }

    const std::vector<RowList>& lists() const { return lists_; }
    std::size_t row_count() const { return row_starts_.size() - 1; }

    // The rows that can be reached from one, nearest first.
    std::vector<std::uint32_t> rows_around(std::size_t start) const {
        std::vector<bool> has_row(row_count());
        std::vector<bool> has_label(latest_of_label_.size());
        std::vector<std::uint32_t> rows{static_cast<std::uint32_t>(start)};
        has_row[start] = true;
        for (std::size_t head = 0; head < rows.size(); ++head) {
            for (const Mention& own : mentions_in(rows[head])) {
                for (std::uint32_t at = has_label[own.label] ? no_mention : latest_of_label_[own.label];
                     at != no_mention; at = mentions_[at].previous) {
                    if (!has_row[mentions_[at].row]) rows.push_back(mentions_[at].row);
                    has_row[mentions_[at].row] = true;
                }
                has_label[own.label] = true;
            }
        }
        return rows;
    }

    Change keeping(std::span<const std::uint32_t> rows) const {
        std::vector<bool> has_row(row_count());
        for (const std::uint32_t row : rows) has_row[row] = true;
        std::vector<bool> has_label(latest_of_label_.size());
        Change change;
        for (const RowList& list : lists_) {
            const auto first = has_row.begin() + list.first;
            change.selections.push_back(selection_of(list.axis, {first, first + list.count}));
            for (const std::uint32_t row : change.selections.back().kept)
                for (const Mention& mention : mentions_in(list.first + row)) has_label[mention.label] = true;
        }
        change.selections.push_back(selection_of(label_count_, has_label));
        return change;
    }

private:
    struct Mention {
        std::uint32_t row;
        std::uint32_t label;
        std::uint32_t previous;  // of the same label
    };

    std::span<const Mention> mentions_in(std::size_t row) const {
        return std::span(mentions_).subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
    }

    // With more positions where the spec demands more.
    Selection selection_of(NodeId axis, const std::vector<bool>& stays) const {
        std::int64_t missing = static_cast<std::int64_t>(least_extent(shrinker_.node(axis))) -
                               std::count(stays.begin(), stays.end(), true);
        Selection selection{axis};
        for (std::uint32_t at = 0; at < stays.size(); ++at)
            if (stays[at] || missing-- > 0) selection.kept.push_back(at);
        return selection;
    }

    // Where the field's values start in each row of the list. Empty unless it holds labels, and is in the
    // list.
    std::vector<std::size_t> row_starts_of(NodeId field, NodeId axis, std::size_t rows) const {
        const Outline& outline = shrinker_.outline();
        const auto follows = [&](NodeId id) {
            return std::ranges::count(outline.length_axes[id], axis) +
                       std::ranges::count(outline.row_axes[id], axis) >
                   0;
        };
        if (outline.index_into[field] != label_count_ &&
            std::ranges::count(outline.vertex_axes[field], label_count_) == 0)
            return {};
        NodeId list = field;
        while (list != absent && !follows(list)) list = shrinker_.node(list).parent;
        std::vector<std::size_t> starts;
        if (list != absent && list != field)
            starts = starts_by_repeat(shrinker_.spec().syntax(), input_, list, field);
        for (std::size_t row = 0; list == field && row <= rows; ++row)
            starts.push_back(row * (input_.columns[field].values.size() / rows));
        if (starts.size() != rows + 1) starts.clear();
        return starts;
    }

    void add_list(NodeId axis) {
        const std::size_t rows = extent_of(input_, axis, 0);
        if (rows == 0) return;
        std::vector<std::pair<NodeId, std::vector<std::size_t>>> fields;
        for (const NodeId field : shrinker_.outline().numbers)
            if (auto starts = row_starts_of(field, axis, rows); !starts.empty())
                fields.emplace_back(field, std::move(starts));
        if (fields.empty()) return;
        lists_.push_back({axis, row_count(), rows});
        for (std::size_t row = 0; row < rows; ++row) {
            for (const auto& [field, starts] : fields)
                for (std::size_t at = starts[row]; at < starts[row + 1]; ++at)
                    add_mention(field, input_.columns[field].values[at]);
            row_starts_.push_back(mentions_.size());
        }
    }

    void add_mention(NodeId field, std::int64_t value) {
        const Node& node = shrinker_.node(field);
        const std::size_t label =
            value - (node.kind == Kind::number ? std::min<std::int64_t>(node.widest.low, 1) : node.base);
        if (label >= latest_of_label_.size()) return;
        mentions_.push_back({static_cast<std::uint32_t>(row_count()), static_cast<std::uint32_t>(label),
                             latest_of_label_[label]});
        latest_of_label_[label] = mentions_.size() - 1;
    }

    const Shrinker& shrinker_;
    const Input& input_;
    NodeId label_count_;
    std::vector<std::uint32_t> latest_of_label_;
    std::vector<Mention> mentions_;  // by row
    std::vector<std::uint32_t> row_starts_{0};
    std::vector<RowList> lists_;
};

void keep_neighbours_by(Shrinker& shrinker, NodeId label_count) {
    const SpecimenPtr base = shrinker.current();
    const Mentions mentions(shrinker, base->input, label_count);
    const auto first_failing = [&](const std::vector<std::uint32_t>& rows,
                                   const std::vector<std::size_t>& counts) {
        const auto candidate = [&](std::size_t at) {
            return shrinker.rebuilt(base->input, mentions.keeping(std::span(rows).first(counts[at])));
        };
        return shrinker.wander(counts.size(), candidate,
                               [&](const Specimen& specimen) { return specimen.simpler_than(*base); });
    };
    for (const RowList& list : mentions.lists()) {
        if (shrinker.trials().stopped()) return;
        const std::vector<std::uint32_t> rows = mentions.rows_around(list.first + list.count - 1);
        std::vector<std::size_t> counts;
        for (std::size_t count = 16; 2 * count < rows.size(); count *= 4) counts.push_back(count);
        counts.push_back(rows.size());
        if (first_failing(rows, counts)) return;
    }
    if (mentions.row_count() > 0) first_failing(all_but(mentions.row_count(), 0, 0), {mentions.row_count()});
}

}  // namespace

void keep_neighbours(Shrinker& shrinker) {
    for (const NodeId label_count : shrinker.outline().label_counts) {
        const bool is_alone = shrinker.input().columns[label_count].occurrences() == 1;
        if (is_alone && shrinker.current()->size >= large_input &&
            extent_of(shrinker.input(), label_count, 0) > 0)
            keep_neighbours_by(shrinker, label_count);
    }
}

}  // namespace gauntlet::shrinking
