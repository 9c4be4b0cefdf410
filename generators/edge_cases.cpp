#include "generators/edge_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "generators/draw/attempts.h"
#include "generators/language/expressions.h"

namespace gauntlet {
namespace specs {
namespace {

// What a spec must have for an edge case to apply.
enum Feature : unsigned {
    numbers = 1U << 0U,       // that are no sizes
    free_numbers = 1U << 1U,  // many of them, which may be equal
    loose_values = 1U << 2U,  // many numbers or letters, in any order
    permutations = 1U << 3U,
    letters = 1U << 4U,
    brackets = 1U << 5U,
    trees = 1U << 6U,
    graphs = 1U << 7U,
    cases = 1U << 8U,
    ranges = 1U << 9U,   // a scalar bounds a later one from below
    rivals = 1U << 10U,  // sizes that cannot all be at their maximum
    negatives = 1U << 11U,
    positives = 1U << 12U,
    both_signs = 1U << 13U,  // zero is neither the least of all numbers nor the greatest
    words = 1U << 14U,       // many of them, from a list
    anything = 1U << 15U,
    tides = 1U << 16U,
    mazes = 1U << 17U,
    figures = 1U << 18U,
    free_points = 1U << 19U,    // they may lie on a line, and are no polygon
    free_polygons = 1U << 20U,  // they may have dents, and three points on a line
    nonconvex = 1U << 21U,
};

struct EdgeCase {
    std::string_view name;
    unsigned needs;  // any of these
    Plan plan;
};

const auto edge_cases = std::to_array<EdgeCase>({
    {"smallest",
     anything,
     {.sizes = Sizes::least,
      .spread = Spread::zero,
      .lone_spread = Spread::zero,
      .layout = Layout::sorted,
      .permutation = PermutationShape::sorted,
      .brackets = BracketShape::flat,
      .tree = TreeShape::star}},
    {"largest", anything, {}},
    {"balanced-sizes", rivals, {.balances = true}},
    {"all-equal", free_numbers, {.layout = Layout::equal}},
    {"all-max", numbers, {.spread = Spread::high, .lone_spread = Spread::high}},
    {"all-min", numbers, {.spread = Spread::low, .lone_spread = Spread::low}},
    {"all-zero", both_signs, {.spread = Spread::zero, .lone_spread = Spread::zero}},
    {"sorted",
     loose_values | permutations,
     {.layout = Layout::sorted, .permutation = PermutationShape::sorted}},
    {"reversed",
     loose_values | permutations,
     {.layout = Layout::reversed, .permutation = PermutationShape::reversed}},
    {"alternating",
     loose_values | permutations,
     {.spread = Spread::ends, .layout = Layout::alternating, .permutation = PermutationShape::alternating}},
    {"widest-ranges", ranges, {.spans_ranges = true}},
    {"one-cycle", permutations, {.permutation = PermutationShape::one_cycle}},
    {"all-swaps", permutations, {.permutation = PermutationShape::all_swaps}},
    {"path", trees | graphs, {.tree = TreeShape::path}},
    {"star", trees | graphs, {.tree = TreeShape::star}},
    {"caterpillar", trees | graphs, {.tree = TreeShape::caterpillar}},
    {"binary-tree", trees | graphs, {.tree = TreeShape::binary}},
    {"sparse", graphs, {.edges = EdgeCount::fewest}},
    {"dense", graphs, {.edges = EdgeCount::most}},
    {"one-letter", letters | words, {.letter = 0, .layout = Layout::equal}},
    {"periodic", letters, {.letter_spread = Spread::near_low, .layout = Layout::periodic}},
    {"palindrome", letters, {.layout = Layout::palindrome}},
    {"nested", brackets, {.brackets = BracketShape::nested}},
    {"flat", brackets, {.brackets = BracketShape::flat}},
    {"keeps-growing", tides, {.tide = Tide::growing}},
    {"fill-then-empty", tides, {.tide = Tide::once}},
    {"empty-and-refill", tides, {.tide = Tide::waves}},
    {"winding", mazes, {.maze = MazeShape::winding}},
    {"labyrinth", mazes, {.maze = MazeShape::branching}},
    {"packed", figures, {.figure = FigureShape::packed}},
    {"stretched", figures, {.figure = FigureShape::stretched}},
    {"thin", figures, {.figure = FigureShape::thin}},
    {"nearly-collinear", figures, {.figure = FigureShape::nearly_collinear}},
    {"collinear", free_points, {.figure = FigureShape::collinear}},
    {"convex", nonconvex, {.figure = FigureShape::convex}},
    {"spiral", free_polygons, {.figure = FigureShape::spiral}},
    {"comb", free_polygons, {.figure = FigureShape::comb}},
    {"many-tiny-cases", cases, {.cases = CaseCount::most}},
    {"one-huge-case", cases, {.cases = CaseCount::fewest}},
});

// These lie between the extremes of the others, and so break fewer programs.
constexpr auto milder_edge_cases =
    std::to_array<std::string_view>({"all-equal", "sorted", "reversed", "alternating", "caterpillar",
                                     "binary-tree", "periodic", "palindrome"});

unsigned features_of(const FigureRules& rules) {
    if (rules.convex) return figures;
    return figures | nonconvex | (rules.noncollinear ? 0U : rules.polygon ? free_polygons : free_points);
}

unsigned features_of_values(const InputSpec& spec, NodeId id) {
    const Node& node = spec.syntax().nodes[id];
    const NodeFacts& facts = spec.analysis().nodes[id];
    const Node& rules = facts.across != absent && node.is_scalar() ? spec.syntax().nodes[facts.across] : node;
    const bool is_loose = rules.order == Order::any;
    const bool may_repeat = !rules.all_differ();
    if (!node.alphabet.empty())
        return (is_loose ? loose_values : 0U) | (is_loose && may_repeat ? letters : 0U);
    if (node.kind == Kind::text && node.words.size() > 1)
        return facts.across == absent && enclosing_loop(spec.syntax(), id) != absent ? words : 0U;
    if (node.kind != Kind::number || node.hidden || node.is_size) return 0;
    const unsigned kinds =
        numbers | (node.widest.low < 0 ? negatives : 0U) | (node.widest.high > 0 ? positives : 0U);
    if (node.is_scalar() && !facts.is_column) return kinds | (facts.ends_range ? ranges : 0U);
    return kinds | (is_loose ? loose_values : 0U) | (may_repeat ? free_numbers : 0U);
}

unsigned features_of(const InputSpec& spec, NodeId id) {
    const Node& node = spec.syntax().nodes[id];
    const NodeFacts& facts = spec.analysis().nodes[id];
    if (node.is_cases) return cases;
    if (facts.has_tides) return tides;
    if (node.figure.points) return features_of(node.figure);
    if (node.pattern) return numbers;
    if (node.kind == Kind::permutation) return permutations;
    if (node.kind == Kind::parents || node.graph.tree) return trees;
    if (node.kind == Kind::edges) return graphs;
    return node.balanced ? brackets : features_of_values(spec, id);
}

unsigned features_of(const InputSpec& spec) {
    unsigned features = anything | (spec.analysis().rivals.empty() ? 0U : rivals);
    for (NodeId id = 1; id < spec.syntax().nodes[0].end; ++id) features |= features_of(spec, id);
    for (const NodeFacts& facts : spec.analysis().nodes)
        for (const ExprId path : facts.paths)
            features |= spec.syntax().exprs[path].op == Op::passage ? mazes : 0U;
    return features | ((features & negatives) != 0 && (features & positives) != 0 ? both_signs : 0U);
}

// Places beyond the first: all of a small set of letters or words, and the last of a large one.
std::set<std::size_t> further_letters(const InputSpec& spec) {
    constexpr std::size_t small_set = 6;
    std::set<std::size_t> places;
    for (NodeId id = 1; id < spec.syntax().nodes[0].end; ++id) {
        if ((features_of(spec, id) & (letters | words)) == 0) continue;
        const Node& node = spec.syntax().nodes[id];
        const std::size_t count = std::max(node.alphabet.size(), node.words.size());
        for (std::size_t place = count > small_set ? count - 1 : 1; place < count; ++place)
            places.insert(place);
    }
    return places;
}

std::string name_of_letter(std::size_t place) {
    return fmt::format("one-letter-{}", place + 1);
}

std::string name_favouring(const InputSpec& spec, NodeId rival) {
    return "largest-" + spec.syntax().nodes[rival].name;
}

// What an edge case leaves open is as in the largest input.
Plan completed(Plan plan) {
    plan.is_named = true;
    if (plan.sizes == Sizes::any) plan.sizes = Sizes::most;
    if (plan.tree && plan.sizes == Sizes::most) plan.edges = EdgeCount::spanning;
    plan.spread = plan.spread.value_or(Spread::uniform);
    plan.lone_spread = plan.lone_spread.value_or(Spread::high);
    plan.layout = plan.layout.value_or(Layout::loose);
    plan.permutation = plan.permutation.value_or(PermutationShape::random);
    plan.brackets = plan.brackets.value_or(BracketShape::random);
    plan.tree = plan.tree.value_or(TreeShape::random);
    plan.figure = plan.figure.value_or(FigureShape::random);
    plan.maze = plan.maze.value_or(MazeShape::as_drawn);
    return plan;
}

}  // namespace
}  // namespace specs

std::vector<std::string> edge_names(const InputSpec& spec) {
    const unsigned features = specs::features_of(spec);
    std::vector<std::string> names;
    for (const specs::EdgeCase& edge : specs::edge_cases) {
        if ((edge.needs & features) == 0) continue;
        names.emplace_back(edge.name);
        if (edge.plan.letter)
            std::ranges::transform(specs::further_letters(spec), std::back_inserter(names),
                                   specs::name_of_letter);
    }
    auto place = names.begin() + 2;
    for (const NodeId rival : spec.analysis().rivals) {
        const std::string name = specs::name_favouring(spec, rival);
        if (std::ranges::find(names, name) == names.end()) place = names.insert(place, name) + 1;
    }
    return names;
}

bool is_mild_edge_case(std::string_view name) {
    return std::ranges::count(specs::milder_edge_cases, name) > 0;
}

std::vector<std::string> edge_names_by_promise(const InputSpec& spec) {
    std::vector<std::string> names = edge_names(spec);
    std::rotate(names.begin(), names.begin() + 1, names.end());
    std::stable_partition(names.begin(), names.end() - 1,
                          [](const std::string& name) { return !is_mild_edge_case(name); });
    return names;
}

EdgeDraw draw_edge_case(const InputSpec& spec, std::string_view name, std::uint64_t seed, Scale scale) {
    const Hints none;
    specs::Drawer drawer(spec, none);
    scale.many_cases = false;
    for (const NodeId rival : spec.analysis().rivals)
        if (name == specs::name_favouring(spec, rival))
            return {specs::draw_shaped(drawer, specs::completed({.favoured = rival}), seed, scale)};
    for (const std::size_t place : specs::further_letters(spec)) {
        if (name != specs::name_of_letter(place)) continue;
        const specs::Plan plan = specs::completed({.letter = place, .layout = specs::Layout::equal});
        return {specs::draw_shaped(drawer, plan, seed, scale)};
    }
    const auto* edge = std::ranges::find(specs::edge_cases, name, &specs::EdgeCase::name);
    if (edge == specs::edge_cases.end() || (edge->needs & specs::features_of(spec)) == 0) return {};
    const specs::Plan plan = specs::completed(edge->plan);
    if (edge->needs != specs::anything) return {specs::draw_shaped(drawer, plan, seed, scale)};
    if (plan.sizes == specs::Sizes::least) return {specs::draw_smallest(drawer, plan, seed, scale)};
    return specs::draw_largest(drawer, plan, seed, scale);
}

}  // namespace gauntlet
