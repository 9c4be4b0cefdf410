#include "generators/infer/shape.h"

#include <algorithm>

#include "generators/spec_limits.h"

namespace gauntlet::inference {
namespace {

constexpr std::size_t most_keys = 12;

}  // namespace

const Token& variable_at(std::size_t variable, const Context& context, Tokens line) {
    return variable < context.size() ? *context[variable] : line[variable - context.size()];
}

std::optional<std::size_t> Count::in(const Context& context, Tokens line) const {
    std::int64_t product = formula ? formula(context, line) : factor;
    for (const std::size_t variable : variables) {
        if (variable >= context.size() + line.size()) return std::nullopt;
        const Token& token = variable_at(variable, context, line);
        if (!token.is_int() || token.value < 0 || token.value > spec_limits::length) return std::nullopt;
        product *= token.value;
    }
    return product + offset < 0 ? std::nullopt : std::optional<std::size_t>(product + offset);
}

bool follow_blanks(const std::vector<Run>& runs) {
    return !runs.empty() && std::ranges::all_of(runs, [](const Run& run) {
        return !run.lines.empty() && run.lines[0].after_blank;
    });
}

bool Matcher::advance_line(const Item& item, Cursor& cursor) {
    ++work_;
    if (item.singles == 0 && item.tail && item.tail->in(cursor.context) == 0U) return !item.repeats;
    if (cursor.rest.empty()) return false;
    const Tokens line = cursor.rest[0].tokens;
    cursor.rest = cursor.rest.subspan(1);
    if (item.keyed) {
        auto& widths = widths_[&item];
        return (line[0].is_word() || line[0].text.size() == 1) && line.size() <= most_singles &&
               widths.emplace(line[0].text, line.size()).first->second == line.size() &&
               widths.size() <= most_keys;
    }
    if (line.size() < item.singles) return false;
    const std::optional<std::size_t> more = item.tail ? item.tail->in(cursor.context, line) : 0U;
    if (!item.is_text && more != line.size() - item.singles) return false;
    if (!item.repeats)
        for (const Token& token : line.first(item.singles)) cursor.context.push_back(&token);
    return true;
}

bool Matcher::advance(const Item& item, Cursor& cursor) {
    if (!item.repeats) return advance_line(item, cursor);
    const std::optional<std::size_t> count = item.repeats->in(cursor.context);
    if (!count || *count > cursor.rest.size()) return false;
    for (std::size_t done = 0; done < *count; ++done)
        if (!advance_line(item, cursor)) return false;
    return true;
}

bool Matcher::matches(const Shape& shape, const std::vector<Sample>& samples,
                      std::vector<std::vector<Run>>* runs) {
    forget_keys();
    if (runs != nullptr) runs->assign(shape.items.size(), {});
    for (std::size_t number = 0; number < samples.size(); ++number)
        if (!matches(shape, samples[number], number, runs)) return false;
    return true;
}

bool Matcher::matches(const Shape& shape, const Sample& sample, std::size_t number,
                      std::vector<std::vector<Run>>* runs) {
    const std::size_t header = shape.cases == Cases::none ? shape.items.size() : shape.first_of_case;
    Cursor cursor{sample.lines(), {}};
    const auto read = [&](std::size_t first, std::size_t end) {
        for (std::size_t item = first; item < end; ++item) {
            Run run{number, runs != nullptr ? cursor.context : Context{}, cursor.rest};
            if (!advance(shape.items[item], cursor)) return false;
            run.lines = run.lines.first(run.lines.size() - cursor.rest.size());
            if (runs != nullptr) (*runs)[item].push_back(std::move(run));
        }
        return true;
    };
    if (!read(0, header)) return false;
    const std::size_t variables = cursor.context.size();
    const std::size_t trailer = shape.cases == Cases::until_last_line ? 1 : 0;
    std::size_t cases = 0;
    for (; shape.cases != Cases::none && cursor.rest.size() > trailer; ++cases) {
        const std::size_t before = cursor.rest.size();
        if (!read(header, shape.items.size()) || cursor.rest.size() == before) return false;
        cursor.context.resize(variables);
    }
    if (cursor.rest.size() != trailer) return false;
    return shape.cases != Cases::counted || shape.case_count.in(cursor.context) == cases;
}

}  // namespace gauntlet::inference
