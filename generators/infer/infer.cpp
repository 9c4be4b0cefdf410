#include "generators/infer/infer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <variant>

#include "base/error.h"
#include "base/text.h"
#include "generators/infer/describe.h"
#include "generators/read.h"

namespace gauntlet {
namespace inference {
namespace {

using Runs = std::vector<std::vector<Run>>;

std::set<std::size_t> sizes_of(const Shape& shape) {
    std::set<std::size_t> sizes(shape.case_count.variables.begin(), shape.case_count.variables.end());
    for (const Item& item : shape.items)
        if (const std::optional<Count>& count = item.repeats ? item.repeats : item.tail)
            sizes.insert(count->variables.begin(), count->variables.end());
    std::size_t known = 0;
    for (const Item& item : shape.items) {
        if (!item.repeats) known += item.singles;
        if (item.repeats && item.tail && !item.tail->variables.empty() && item.tail->variables[0] < known)
            sizes.insert(item.tail->variables[0]);
    }
    return sizes;
}

SpecLines describe_items(const Shape& shape, const Runs& runs, std::size_t first, std::size_t end,
                         Scope& scope) {
    SpecLines lines;
    for (std::size_t item = first; item < end; ++item) {
        if (follow_blanks(runs[item])) lines.emplace_back("blank");
        const SpecLines more = describe_item(shape.items[item], runs[item], scope);
        lines.insert(lines.end(), more.begin(), more.end());
    }
    return lines;
}

// How many cases the samples have, as bounds.
std::string case_bounds(const std::vector<Run>& cases, std::size_t samples, Bounds bounds) {
    Sequences counts{std::vector<std::int64_t>(samples)};
    for (const Run& run : cases) ++counts[0][run.sample];
    const Range range = range_of(counts);
    if (bounds == Bounds::as_seen) return fmt::format("{}..{}", range.low, range.high);
    return fmt::format("{}..{}", std::min<std::int64_t>(range.low, 1), rounded_text(range.high));
}

SpecLines describe_shape(const Shape& shape, const std::vector<Sample>& samples, Bounds bounds) {
    Runs runs;
    Matcher().matches(shape, samples, &runs);
    Scope scope{.bounds = bounds, .sizes = sizes_of(shape)};
    if (shape.cases == Cases::none) return describe_items(shape, runs, 0, shape.items.size(), scope);

    const std::string count = case_bounds(runs[shape.first_of_case], samples.size(), bounds);
    SpecLines lines;
    std::string head;
    if (shape.cases == Cases::counted && shape.first_of_case == 1 && shape.items[0].singles == 1 &&
        !shape.items[0].tail) {
        head = fmt::format("cases {} in {}", scope.take_name({"t"}), count);
        // Cases are independent of their number, unless it is their only size.
        const auto counts_by_it = [](const std::optional<Count>& by) {
            return by && std::ranges::count(by->variables, 0) > 0;
        };
        const bool used = std::ranges::any_of(shape.items, [&](const Item& item) {
            return counts_by_it(item.tail) || counts_by_it(item.repeats);
        });
        scope.variables.push_back({used || bounds == Bounds::as_seen ? "t" : ""});
    } else {
        lines = describe_items(shape, runs, 0, shape.first_of_case, scope);
        head = shape.cases == Cases::counted ? "repeat " + scope.text_of(shape.case_count)
                                             : "repeat " + count + " until eof";
    }
    if (shape.cases == Cases::until_last_line) {
        std::vector<std::string> words;
        for (const Token& token : samples[0].lines().back().tokens) words.emplace_back(token.text);
        head = fmt::format("repeat {} until {}", count, spec_quoted(joined(words, " ")));
    }
    const SpecLines block =
        block_of(head, describe_items(shape, runs, shape.first_of_case, shape.items.size(), scope));
    lines.insert(lines.end(), block.begin(), block.end());
    return lines;
}

bool accepts_all(const std::string& text, const std::vector<std::string>& inputs) {
    try {
        const InputSpec spec = InputSpec::parse(text, "inferred spec");
        return std::ranges::all_of(inputs, [&](const std::string& input) {
            return std::holds_alternative<Input>(read_input(spec, input));
        });
    } catch (const UserError&) {
        return false;  // beyond what a spec can say, such as a letter outside ASCII
    }
}

}  // namespace
}  // namespace inference

std::optional<std::string> infer_spec(const std::vector<std::string>& inputs, Bounds bounds) {
    std::vector<inference::Sample> samples;
    samples.reserve(inputs.size());
    for (const std::string& input : inputs) samples.emplace_back(input);
    const std::optional<inference::Shape> shape = find_shape(samples, bounds == Bounds::as_seen);
    if (!shape) return std::nullopt;
    std::string text = joined(inference::describe_shape(*shape, samples, bounds), "\n") + "\n";
    if (bounds == Bounds::rounded)
        text.insert(0, fmt::format("{} {}. Correct it to match the statement, then remove this line.\n",
                                   draft_mark, counted(inputs.size(), "input")));

    return inference::accepts_all(text, inputs) ? std::optional(text) : std::nullopt;
}

}  // namespace gauntlet
