#include "generators/draw/attempts.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/hash.h"
#include "base/text.h"
#include "generators/read.h"

namespace gauntlet::specs {
namespace {

constexpr std::uint64_t most_attempts = 100'000;
constexpr std::uint64_t effort_at_scale = 3'000'000;
constexpr std::uint64_t effort_at_any_scale = 10'000'000;
constexpr std::uint64_t fewest_attempts = 40;  // where even the smallest input is large
constexpr std::uint64_t brief_attempts = 500;
constexpr std::uint64_t brief_effort = 50'000;

// Mostly small inputs, which are cheap and often meet a condition by chance; some conditions need large ones.
Scale pick_scale(Rng& rng, Scale asked, std::uint64_t largest, std::uint64_t attempt) {
    if (rng.one_in(2) && asked.size < 64) return asked;
    const std::uint64_t reach = attempt % 1024 == 0 ? largest
                                : attempt % 32 == 0 ? attempt * 8
                                                    : 16 + attempt / 64;
    return {1 + draw_any_scale(rng, std::min(largest, reach)),
            rng.one_in(2) ? asked.bits : static_cast<int>(rng.between(1, 64))};
}

}  // namespace

bool draw_readable(Drawer& drawer, const Attempt& attempt, Input& input) {
    if (!drawer.draw(attempt, input)) return false;
    if (!drawer.syntax.ambiguous) return true;
    const std::string text = print_input(drawer.spec(), input);
    drawer.work += text.size();
    auto strictly = read_input(drawer.spec(), text, true);
    const auto loosely = read_input(drawer.spec(), text, false);
    Input* read = std::get_if<Input>(&strictly);
    drawer.violation.node = 0;
    if (read == nullptr || !std::holds_alternative<Input>(loosely) || *read != std::get<Input>(loosely))
        return false;
    input = std::move(*read);
    return true;
}

std::optional<Input> draw_random(Drawer& drawer, std::uint64_t seed, Scale scale, Persistence persistence,
                                 Failures& failures) {
    Input input;
    std::uint64_t started = drawer.effort();
    const auto succeeds = [&](std::uint64_t with, Scale at) {
        if (draw_readable(drawer, {with, at}, input)) return true;
        failures.resize(drawer.syntax.nodes.size());
        ++failures[drawer.violation.node];
        return false;
    };
    if (succeeds(seed, scale)) return input;
    const bool is_brief = persistence == Persistence::brief;
    const auto has_spent = [&](std::uint64_t effort) {
        return drawer.effort() - started >= (is_brief ? brief_effort : effort);
    };
    Rng rng(derive_seed(seed, 0));
    std::uint64_t attempt = 1;
    for (; attempt < (is_brief ? 2 : 4) || (attempt < 32 && !has_spent(effort_at_scale)); ++attempt)
        if (succeeds(rng.next(), scale)) return input;
    const std::uint64_t largest = std::min(largest_size(drawer.spec()), effort_at_scale);
    if (!is_brief) started = drawer.effort();
    for (; attempt < (is_brief ? brief_attempts : most_attempts) &&
           !has_spent(effort_at_any_scale * (attempt < fewest_attempts ? 10 : 1));
         ++attempt) {
        const Scale other = pick_scale(rng, scale, largest, attempt);
        if (succeeds(rng.next(), other)) return input;
    }
    return std::nullopt;
}

void refuse(const Syntax& syntax, const Failures& failures) {
    const std::uint64_t attempts = std::reduce(failures.begin(), failures.end());
    const Node& node = syntax.nodes[std::ranges::max_element(failures) - failures.begin()];
    const char* advice =
        node.kind == Kind::require
            ? "this condition is never true, or almost never; express it with the fields' ranges if you can"
        : &node == syntax.nodes.data()
            ? "the spec is ambiguous: the printed input cannot be read back with the same values"
            : "the earlier fields leave no valid value for this one";
    syntax.fail(node.offset,
                fmt::format("no input was found in {}: {}", counted(attempts, "attempt"), advice));
}

}  // namespace gauntlet::specs
