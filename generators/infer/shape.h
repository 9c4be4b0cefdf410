// The layout of an input without its types and bounds: which lines repeat, and which numbers count what.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "generators/infer/sample.h"

namespace gauntlet::inference {

constexpr std::size_t most_singles = 10;  // on one line; more make an array

// The variables so far: the single tokens of the lines that do not repeat. Those of the line at hand follow.
using Context = std::vector<const Token*>;

const Token& variable_at(std::size_t variable, const Context& context, Tokens line);

// factor * (the product of the variables) + offset
struct Count {
    std::vector<std::size_t> variables;
    std::int64_t factor = 1;
    std::int64_t offset = 0;
    std::function<std::int64_t(const Context&, Tokens)> formula;  // instead: as a statement gives it

    std::optional<std::size_t> in(const Context& context, Tokens line = {}) const;
};

// A line, or as many lines as `repeats` says.
struct Item {
    std::optional<Count> repeats;
    std::size_t singles = 0;    // tokens at the start, each a field of its own
    std::optional<Count> tail;  // the length of an array after them
    bool keyed = false;         // instead: the first token says how many follow
    bool is_text = false;       // any number of tokens may follow the single one
};

enum class Cases : std::uint8_t { none, counted, until_eof, until_last_line };

struct Shape {
    std::vector<Item> items;
    Cases cases = Cases::none;
    std::size_t first_of_case = 0;  // the items from this one on repeat together
    Count case_count;
};

// One occurrence of an item.
struct Run {
    std::size_t sample = 0;
    Context context;
    std::span<const Line> lines;
};

// Whether an empty line stands before each of them.
bool follow_blanks(const std::vector<Run>& runs);

struct Cursor {
    std::span<const Line> rest;
    Context context;
};

// Reads samples by a shape, and counts the work.
class Matcher {
public:
    // Moves the cursor past the item, or returns false.
    bool advance(const Item& item, Cursor& cursor);

    // Whether the shape fits all the samples; `runs`, if given, gets those of each item.
    bool matches(const Shape& shape, const std::vector<Sample>& samples,
                 std::vector<std::vector<Run>>* runs = nullptr);

    // Keyed lines learn their widths as they come; this starts that anew.
    void forget_keys() { widths_.clear(); }

    std::size_t work() const { return work_; }

private:
    bool advance_line(const Item& item, Cursor& cursor);
    bool matches(const Shape& shape, const Sample& sample, std::size_t number,
                 std::vector<std::vector<Run>>* runs);

    std::map<const Item*, std::map<std::string_view, std::size_t>> widths_;
    std::size_t work_ = 0;
};

// The plainest shape that fits all the samples. With `counted_only`, cases that nothing counts must make
// up the whole input, since a header might count them in a way that is not known here.
std::optional<Shape> find_shape(const std::vector<Sample>& samples, bool counted_only);

}  // namespace gauntlet::inference
