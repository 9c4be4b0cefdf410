// Conditions on single elements, such as g[1][1] == "." or p[1] == 1, are met by changing those elements.
// Drawing the whole field again would keep the largest inputs, and most edge cases, from ever coming out.
#include <algorithm>

#include "generators/draw/drawer.h"
#include "generators/language/expressions.h"

namespace gauntlet::specs {
namespace {

// Whoever held the value that `place` now has gets the one that it had.
void complete_swap(Slots values, const std::int64_t* place, std::int64_t former) {
    for (std::int64_t& other : values)
        if (other == *place && &other != place) other = former;
}

}  // namespace

bool Drawer::meet_pins(NodeId id, const Shape& shape) {
    const Conditions pins = facts(id).pins;
    if (pins.empty()) return true;
    outlook_.stand_at(id + 1);
    for (std::size_t moves = 0;; ++moves) {
        const Condition* obstacle = outlook_.blocked(pins);
        if (obstacle == nullptr) return true;
        if (moves > 2 * pins.size() || !move_pin(id, shape, *obstacle)) return give_up(obstacle->cause);
    }
}

bool Drawer::move_pin(NodeId id, const Shape& shape, const Condition& pin) {
    const Node& field = node(id);
    const Slots values = Slots(column(id).values).last(latest(id).size());
    Domain domain;
    if (values.empty() || !domain_of(id, shape.values, domain)) return false;
    // What the condition compares with is worth trying first.
    std::vector<std::int64_t*> places;
    std::vector<Wide> candidates;
    any_part(syntax, pin.expr, [&](const Expr& part) {
        const std::optional<Wide> worth =
            outlook_.known_value(static_cast<ExprId>(&part - syntax.exprs.data()));
        if (!worth || !fits_64(*worth)) return false;
        candidates.insert(candidates.end(), {domain.place_of(*worth), domain.place_of(*worth + 1),
                                             domain.place_of(*worth - 1)});
        if (part.op == Op::element && part.node == id && part.window == absent)
            if (const std::optional<Values> element = outlook_.known_element(part))
                places.push_back(&values[element->data() - values.data()]);
        return false;
    });
    for (int left = 8; left > 0; --left)
        candidates.push_back(dice_.rng.between(domain.range.low, domain.range.high));
    dice_.rng.shuffle(candidates);
    dice_.rng.shuffle(places);
    const bool all_differ = field.distinct || field.kind == Kind::permutation;
    for (std::int64_t* place : std::span(places).first(std::min<std::size_t>(places.size(), 4))) {
        const std::int64_t drawn = *place;
        for (const Wide candidate :
             std::span(candidates).first(std::min<std::size_t>(candidates.size(), 64))) {
            if (!domain.range.holds(candidate)) continue;
            *place = domain.value_at(static_cast<std::int64_t>(candidate));
            if (outlook_.blocked({&pin, 1}) != nullptr) continue;
            if (all_differ) complete_swap(values, place, drawn);
            return true;
        }
        *place = drawn;
    }
    return false;
}

}  // namespace gauntlet::specs
