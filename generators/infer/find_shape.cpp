// A depth-first search over items, through all samples in step, for the shape of least cost. The items of
// a case are guessed from each sample's first case, and then tried on the whole.
#include <algorithm>

#include "generators/infer/shape.h"

namespace gauntlet::inference {
namespace {

constexpr std::size_t most_items = 12;
constexpr std::size_t longest_header = 5;  // items before the cases
constexpr std::size_t most_openings = 16;
constexpr std::size_t most_before_tail = 3;
constexpr std::size_t most_variables = 12;
constexpr std::size_t work_of_a_step = 300;

// A shape costs about what it takes to write down, in tenths of a field.
int cost_of(const Count& count) {
    if (count.variables.empty()) return 130;
    return (count.offset < 0 ? 5 : 0) +
           (count.offset > 0 || count.factor > 1 || count.variables.size() > 1 ? 25 : 0);
}

// Any matrix but a[n][m]. Where pairs or triples fit too, their width likely matches a count by chance.
bool is_unusual_matrix(const Item& item) {
    if (!item.repeats || !item.tail || item.singles > 0 || item.tail->variables.empty()) return false;
    return cost_of(*item.tail) > 0 || item.tail->variables <= item.repeats->variables;
}

int cost_of(const Item& item, const Shape& before) {
    int cost = 20 + 10 * static_cast<int>(item.singles) + (item.keyed ? 65 : 0);
    if (item.tail) cost += 12 + cost_of(*item.tail) + (item.singles > 0 ? 5 : 0);
    if (item.repeats) cost += 5 + cost_of(*item.repeats);
    if (item.repeats && item.repeats->factor == 2) cost += 70;  // more likely cases of two lines
    if (item.repeats && item.tail && item.repeats->offset < 0) cost += 30;
    if (is_unusual_matrix(item)) cost += 20;
    // Of two variables with equal values, the one that counts nothing yet is likelier.
    const auto shared = [](const std::optional<Count>& one, const std::optional<Count>& other) {
        return static_cast<int>(one && other && one->variables == other->variables);
    };
    cost += shared(item.repeats, item.tail);
    if (before.cases == Cases::counted)
        cost += 40 * (shared(item.repeats, before.case_count) + shared(item.tail, before.case_count));
    for (const Item& earlier : before.items)
        cost += shared(item.repeats, earlier.repeats) + shared(item.repeats, earlier.tail);
    return cost;
}

// Lines that start now with a number and now with a word are seldom of one kind.
bool mixes_types(const std::vector<Run>& runs) {
    bool numbers = false;
    bool words = false;
    for (const Run& run : runs) {
        for (const Line& line : run.lines) {
            numbers = numbers || !line.tokens[0].is_word();
            words = words || line.tokens[0].text.find_first_not_of("-.0123456789") != std::string_view::npos;
        }
    }
    return numbers && words;
}

std::vector<Count> counts_over(std::size_t first, std::size_t end) {
    std::vector<Count> counts;
    for (std::size_t variable = first; variable < std::min(end, first + most_variables); ++variable) {
        counts.insert(counts.end(), {{{variable}}, {{variable}, 1, -1}, {{variable}, 1, 1}, {{variable}, 2}});
        if (variable > first) counts.push_back({{variable - 1, variable}});
    }
    return counts;
}

// The items that could read the cursor's next line once.
std::vector<Item> readings_of(const Cursor& cursor) {
    std::vector<Item> items;
    const Tokens line = cursor.rest[0].tokens;
    const std::size_t known = cursor.context.size();
    for (std::size_t singles = 0; singles <= std::min(line.size(), most_before_tail); ++singles) {
        for (Count& count : singles == 0 ? counts_over(0, known) : counts_over(known, known + singles)) {
            const std::optional<std::size_t> length = count.in(cursor.context, line);
            if (length == line.size() - singles || (singles == 0 && length == 0U))
                items.push_back({.singles = singles, .tail = std::move(count)});
        }
    }
    if (line.size() <= most_singles) items.push_back({.singles = line.size()});
    items.push_back({.tail = Count{{}, static_cast<std::int64_t>(line.size())}});
    return items;
}

bool is_closing_line(Tokens line) {
    return std::ranges::all_of(
        line, [](const Token& token) { return token.is_word() || token.text == "0" || token.text == "-1"; });
}

class ShapeSearch {
public:
    ShapeSearch(const std::vector<Sample>& samples, bool counted_only)
        : samples_(samples), counted_only_(counted_only) {
        for (const Sample& sample : samples) allowance_ += 30 * sample.lines().size();
    }

    std::optional<Shape> run() {
        std::vector<Cursor> cursors;
        cursors.reserve(samples_.size());
        for (const Sample& sample : samples_) cursors.push_back({sample.lines(), {}});
        search_from({{}, cursors});
        // Each way to open cases has an allowance of its own, so that a wrong one cannot starve the right
        // one.
        std::ranges::stable_sort(openings_, {}, &Step::cost);
        for (std::size_t at = 0; at < std::min(openings_.size(), most_openings); ++at)
            search_from(openings_[at]);
        return best_;
    }

private:
    struct Step {
        Shape shape;
        std::vector<Cursor> cursors;
        int cost = 0;
        std::size_t lines_left = 0;
    };

    std::size_t work() const { return matcher_.work() + steps_ * work_of_a_step; }

    void search_from(const Step& start) {
        budget_ = work() + allowance_;
        extend(start.shape, start.cursors, start.cost);
    }

    void extend(const Shape& shape, const std::vector<Cursor>& cursors, int cost) {
        if (cost >= best_cost_ || work() > budget_) return;
        ++steps_;
        const bool at_end =
            std::ranges::all_of(cursors, [](const Cursor& cursor) { return cursor.rest.empty(); });
        const bool complete = (shape.cases == Cases::none ? at_end && !shape.items.empty()
                                                          : shape.items.size() > shape.first_of_case) &&
                              matcher_.matches(shape, samples_);
        if (complete) keep_if_best(shape, cost);
        if (complete || at_end || shape.items.size() == most_items) return;

        std::vector<Step> steps;
        for (const Item& item : items_at(cursors)) add_step(steps, shape, cursors, cost, item);
        // Whatever explains the most lines comes first, so that a good bound is found early.
        std::ranges::stable_sort(steps, {},
                                 [](const Step& step) { return std::pair(step.lines_left, step.cost); });
        if (shape.cases == Cases::none && shape.items.size() <= longest_header) {
            open_counted_cases(shape, cursors, cost);
            if (shape.items.empty() || !counted_only_) open_uncounted_cases(shape, cursors, cost);
        }
        for (const Step& step : steps) extend(step.shape, step.cursors, step.cost);
    }

    void keep_if_best(const Shape& shape, int cost) {
        // Counted cases of one line are a repeated line, which can say more.
        if (shape.cases == Cases::counted && shape.items.size() == shape.first_of_case + 1) cost += 5;
        std::vector<std::vector<Run>> runs;
        matcher_.matches(shape, samples_, &runs);
        cost += 50 * static_cast<int>(std::ranges::count_if(runs, mixes_types));
        if (cost >= best_cost_) return;
        best_ = shape;
        best_cost_ = cost;
    }

    static std::vector<Item> items_at(const std::vector<Cursor>& cursors) {
        const Cursor& longest =
            *std::ranges::max_element(cursors, {}, [](const Cursor& at) { return at.rest.size(); });
        std::vector<Item> items = readings_of(longest);
        std::vector<Count> counts = counts_over(0, longest.context.size());
        if (longest.rest.size() > 3) counts.push_back({{}, static_cast<std::int64_t>(longest.rest.size())});
        for (const Count& count : counts) {
            const auto witness = std::ranges::find_if(
                cursors, [&](const Cursor& cursor) { return count.in(cursor.context) != 0U; });
            if (witness == cursors.end() ||
                count.in(witness->context).value_or(SIZE_MAX) > witness->rest.size())
                continue;
            for (Item& item : readings_of(*witness)) {
                item.repeats = count;
                items.push_back(std::move(item));
            }
            items.push_back({.repeats = count, .keyed = true});
        }
        return items;
    }

    void add_step(std::vector<Step>& steps, const Shape& shape, const std::vector<Cursor>& cursors, int cost,
                  const Item& item) {
        Step step{.cost = cost + cost_of(item, shape)};
        if (step.cost >= best_cost_) return;
        matcher_.forget_keys();
        bool moved = false;
        for (const Cursor& before : cursors) {
            Cursor& cursor = step.cursors.emplace_back(before);
            if (!matcher_.advance(item, cursor)) return;
            moved = moved || cursor.rest.size() < before.rest.size();
            step.lines_left += cursor.rest.size();
        }
        if (!moved) return;
        step.shape = shape;
        step.shape.items.push_back(item);
        steps.push_back(std::move(step));
    }

    void open_cases(Shape shape, std::vector<Cursor> cursors, int cost, Cases kind) {
        shape.cases = kind;
        shape.first_of_case = shape.items.size();
        const std::size_t trailer = kind == Cases::until_last_line ? 1 : 0;
        std::erase_if(cursors, [&](const Cursor& cursor) { return cursor.rest.size() <= trailer; });
        if (!cursors.empty()) openings_.push_back({std::move(shape), std::move(cursors), cost});
    }

    void open_counted_cases(Shape shape, const std::vector<Cursor>& cursors, int cost) {
        for (std::size_t variable = 0; variable < cursors[0].context.size(); ++variable) {
            shape.case_count = {{variable}};
            const auto possible = [&](const Cursor& cursor) {
                return shape.case_count.in(cursor.context).value_or(SIZE_MAX) <= cursor.rest.size();
            };
            if (std::ranges::all_of(cursors, possible)) open_cases(shape, cursors, cost + 5, Cases::counted);
        }
    }

    void open_uncounted_cases(const Shape& shape, const std::vector<Cursor>& cursors, int cost) {
        const auto closed = [&](const Cursor& cursor) {
            return cursor.rest.size() > 1 && is_closing_line(cursor.rest.back().tokens) &&
                   std::ranges::equal(cursor.rest.back().tokens, cursors[0].rest.back().tokens, {},
                                      &Token::text, &Token::text) &&
                   std::ranges::count_if(cursor.rest, is_closing_line, &Line::tokens) * 2 <=
                       std::ssize(cursor.rest);
        };
        if (std::ranges::all_of(cursors, closed))
            open_cases(shape, cursors, cost + 100, Cases::until_last_line);
        open_cases(shape, cursors, cost + 150, Cases::until_eof);
    }

    const std::vector<Sample>& samples_;
    bool counted_only_;
    Matcher matcher_;
    std::vector<Step> openings_;
    std::size_t allowance_ = 500'000;
    std::size_t budget_ = 0;
    std::size_t steps_ = 0;
    std::optional<Shape> best_;
    int best_cost_ = INT32_MAX;
};

}  // namespace

std::optional<Shape> find_shape(const std::vector<Sample>& samples, bool counted_only) {
    return ShapeSearch(samples, counted_only).run();
}

}  // namespace gauntlet::inference
