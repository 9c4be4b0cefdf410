#include "generators/draw/attempts.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "generators/read.h"
#include "generators/spec_limits.h"

namespace gauntlet::specs {
namespace {

constexpr std::uint64_t most_attempts = 100'000;
constexpr std::uint64_t effort_at_scale = 3'000'000;
constexpr std::uint64_t effort_at_any_scale = 10'000'000;
constexpr std::uint64_t fewest_attempts = 40;  // where even the smallest input is large

// Mostly small inputs, which are cheap and often meet a condition by chance; some conditions need large ones.
Scale pick_scale(Rng& rng, Scale asked, std::uint64_t largest, std::uint64_t attempt) {
    if (rng.one_in(2) && asked.size < 64) return asked;
    const std::uint64_t reach = attempt % 1024 == 0 ? largest
                                : attempt % 32 == 0 ? attempt * 8
                                                    : 16 + attempt / 64;
    return {1 + draw_any_scale(rng, std::min(largest, reach)),
            rng.one_in(2) ? asked.bits : static_cast<int>(rng.between(1, 64))};
}

[[noreturn]] void refuse(const Syntax& syntax, const std::vector<std::uint64_t>& blame,
                         std::uint64_t attempts) {
    const Node& node = syntax.nodes[std::ranges::max_element(blame) - blame.begin()];
    const char* advice =
        node.kind == Kind::require
            ? "this condition never holds, or almost never; state it in the fields' ranges if you can"
        : &node == syntax.nodes.data() ? "what is printed reads back as another input, or as none"
                                       : "the fields before this leave it no valid value";
    syntax.fail(node.offset,
                fmt::format("no input was found in {}: {}", counted(attempts, "attempt"), advice));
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

void draw_random(Drawer& drawer, std::uint64_t seed, Scale scale, Input& input) {
    std::uint64_t started = drawer.effort();
    if (draw_readable(drawer, {seed, scale}, input)) return;
    std::vector<std::uint64_t> blame(drawer.syntax.nodes.size());
    Rng rng(derive_seed(seed, 0));
    std::uint64_t attempt = 1;
    const auto succeeds = [&](Scale at) {
        ++blame[drawer.violation.node];
        return draw_readable(drawer, {rng.next(), at}, input);
    };
    for (; attempt < 4 || (attempt < 32 && drawer.effort() - started < effort_at_scale); ++attempt)
        if (succeeds(scale)) return;
    const std::uint64_t largest = std::min(largest_size(drawer.spec()), effort_at_scale);
    const auto has_patience = [&] {
        return drawer.effort() - started < effort_at_any_scale * (attempt < fewest_attempts ? 10 : 1);
    };
    for (started = drawer.effort(); attempt < most_attempts && has_patience(); ++attempt)
        if (succeeds(pick_scale(rng, scale, largest, attempt))) return;
    refuse(drawer.syntax, blame, attempt);
}

}  // namespace gauntlet::specs
