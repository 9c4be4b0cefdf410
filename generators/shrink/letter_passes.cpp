#include <algorithm>
#include <set>

#include "generators/edit.h"
#include "generators/language/letters.h"
#include "generators/shrink/passes.h"
#include "generators/shrink/value_edits.h"

namespace gauntlet::shrinking {
namespace {

using Letters = std::vector<std::int64_t>;

constexpr std::size_t longest_substring = 8;
constexpr std::size_t most_searched = 500;  // letters of a field, for substrings

// `from` becomes `to` in these fields, and with `swap` the other way round too.
Candidate with_letter(const Shrinker& shrinker, const std::vector<NodeId>& nodes, std::int64_t from,
                      std::int64_t to, bool swap) {
    Input changed = shrinker.input();
    for (const NodeId node : nodes) {
        for (std::int64_t& letter : changed.columns[node].values) {
            if (letter == from)
                letter = to;
            else if (swap && letter == to)
                letter = from;
        }
    }
    return shrinker.rebuilt(changed);
}

// Only a letter in use, or the first that is not, is worth trying in place of a later one.
Letters rivals_of(const Shrinker& shrinker, NodeId node, std::int64_t letter) {
    Letters rivals;
    bool has_unused = false;
    for (const std::int64_t rival : specs::as_letters(shrinker.node(node).alphabet)) {
        if (rival == letter) break;
        const bool used = std::ranges::any_of(shrinker.outline().letters, [&](NodeId other) {
            return std::ranges::find(shrinker.values(other), rival) != shrinker.values(other).end();
        });
        if (used || !std::exchange(has_unused, true)) rivals.push_back(rival);
    }
    return rivals;
}

void replace_everywhere(Shrinker& shrinker, NodeId node) {
    for (const std::int64_t letter : specs::as_letters(shrinker.node(node).alphabet)) {
        if (std::ranges::find(shrinker.values(node), letter) == shrinker.values(node).end()) continue;
        shrinker.refresh();
        const Letters rivals = rivals_of(shrinker, node, letter);
        shrinker.first_simpler(2 * rivals.size(), [&](std::size_t at) {
            return with_letter(shrinker, shrinker.outline().letters, letter, rivals[at % rivals.size()],
                               at >= rivals.size());
        });
    }
}

void replace_one_by_one(Shrinker& shrinker, NodeId node) {
    shrinker.refresh();
    for (std::uint32_t index = 0; index < shrinker.values(node).size() && !shrinker.tired(); ++index) {
        if (shrinker.values(node)[index] == simplest_value(shrinker.node(node))) continue;
        const Letters rivals = rivals_of(shrinker, node, shrinker.values(node)[index]);
        shrinker.first_simpler(rivals.size(), [&](std::size_t at) {
            return filled(shrinker, shrinker.input(), {{node, index}}, rivals[at]);
        });
    }
}

Column with_substring(const Column& column, const Letters& from, Values to) {
    Column changed;
    for (std::size_t occurrence = 0; occurrence < column.ends.size(); ++occurrence) {
        for (Values rest = column.at(occurrence); !rest.empty();) {
            const bool found =
                rest.size() >= from.size() && std::ranges::equal(rest.first(from.size()), from);
            const Values next = found ? to : rest.first(1);
            changed.values.insert(changed.values.end(), next.begin(), next.end());
            rest = rest.subspan(found ? from.size() : 1);
        }
        changed.ends.push_back(changed.values.size());
    }
    return changed;
}

}  // namespace

void replace_letters(Shrinker& shrinker) {
    for (const NodeId node : shrinker.outline().letters) replace_everywhere(shrinker, node);
    for (const NodeId node : shrinker.outline().letters) replace_one_by_one(shrinker, node);
}

// A substring loses its last letter wherever it stands, so that periods and matches survive.
void shorten_substrings(Shrinker& shrinker) {
    shrinker.refresh();
    std::vector<NodeId> strings = shrinker.outline().letters;
    std::erase_if(strings, [&](NodeId node) { return shrinker.node(node).rank != 1; });
    for (std::size_t length = 1; length <= longest_substring && !shrinker.tired(); ++length) {
        std::set<Letters> distinct;
        for (const NodeId node : strings) {
            const Letters& letters = shrinker.values(node);
            for (std::size_t end = length; end <= std::min(letters.size(), most_searched); ++end)
                distinct.emplace(letters.begin() + (end - length), letters.begin() + end);
        }
        const std::vector<Letters> substrings(distinct.begin(), distinct.end());
        shrinker.sweep([&] { return substrings.size(); },
                       [&](std::size_t at) {
                           Input changed = shrinker.input();
                           for (const NodeId node : strings)
                               changed.columns[node] =
                                   with_substring(changed.columns[node], substrings[at],
                                                  Values(substrings[at]).first(length - 1));
                           recount(shrinker.spec(), changed);
                           return shrinker.rebuilt(changed);
                       });
    }
}

void simplify_words(Shrinker& shrinker) {
    for (const NodeId node : shrinker.outline().texts) {
        const std::vector<std::string>& words = shrinker.node(node).words;
        shrinker.refresh();
        shrinker.sweep([&] { return shrinker.input().columns[node].ends.size() * words.size(); },
                       [&](std::size_t at) {
                           Input changed = shrinker.input();
                           replace_values(changed, node, at / words.size(),
                                          specs::as_letters(words[at % words.size()]));
                           return shrinker.rebuilt(changed);
                       });
    }
}

}  // namespace gauntlet::shrinking
