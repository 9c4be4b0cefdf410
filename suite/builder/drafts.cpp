#include "suite/builder/drafts.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "cases/generator.h"
#include "cases/source.h"
#include "cases/tests.h"
#include "cases/validation.h"
#include "generators/edge_cases.h"
#include "generators/enumerate.h"
#include "generators/split_cases.h"
#include "problem/test_names.h"

namespace gauntlet::building {
namespace {

using enum Candidate::Kind;

// Each kind of draft has its own stream of seeds.
enum Stream : std::uint8_t { of_edges, of_small, of_large, of_many_cases, of_uniform };

constexpr std::uint64_t small_sizes[] = {3, 5, 8, 12, 20, 4, 50, 6, 10, 100, 16, 30, 7, 300, 60, 9, 1000};
constexpr int magnitudes[] = {3, 64, 5, 10, 64, 2, 20};

std::optional<NodeId> case_counter(const std::optional<InputSpec>& spec) {
    for (NodeId id = 0; spec && id < spec->syntax().nodes[0].end; ++id) {
        if (spec->syntax().counts_cases(id)) return id;
    }
    return std::nullopt;
}

bool has_words(const InputSpec& spec) {
    return std::ranges::any_of(spec.syntax().nodes, [](const Node& node) { return !node.alphabet.empty(); });
}

// One field is kept low while the others grow, as in many queries on a few elements.
struct Narrowing {
    std::string field;
    std::int64_t bound = 0;

    std::string text() const { return field.empty() ? "" : fmt::format(", and {} up to {}", field, bound); }

    InputSpec applied_to(const InputSpec& spec) const {
        return field.empty() ? spec : spec.with_max(field, bound);
    }
};

// Empty where the spec has no choice of fields, or where the bound would leave no input.
Narrowing some_narrowing(const InputSpec& spec, std::uint64_t seed) {
    constexpr std::int64_t rooms[] = {2, 4, 9, 19, 99};
    Rng rng(seed);
    const std::int64_t room = rng.pick(rooms);
    const auto bound_of = [&](const FieldRange& field) {
        return std::max<std::int64_t>(field.low, 0) + room;
    };
    std::vector<FieldRange> fields = field_bounds(spec);
    if (fields.size() < 2) return {};
    std::erase_if(fields, [&](const FieldRange& field) {
        return field.high <= room || field.high - room <= field.low;
    });
    if (fields.empty()) return {};
    const FieldRange field = rng.pick(fields);
    try {
        spec.with_max(field.name, bound_of(field));
    } catch (const UserError&) {
        return {};
    }
    return {field.name, bound_of(field)};
}

auto checked(std::optional<Input> input, const Worker& worker) {
    return input ? if_valid(case_of(worker.programs.problem(), std::move(*input)), worker) : std::nullopt;
}

}  // namespace

Drafts stored_drafts(const Problem& problem, const FindingStore& store,
                     const std::function<bool(const Test&)>& stays) {
    Drafts drafts;
    const Tests tests = stored_tests(problem);
    for (std::size_t at = 0; at < tests.size(); ++at) {
        const Candidate own = is_sample(problem.tests[at].name)
                                  ? Candidate{sample, "sample", "the sample " + tests[at].name}
                                  : Candidate{finding, "stored", "the problem's test " + tests[at].name};
        drafts.push_back({stays(problem.tests[at]) ? Candidate{earlier} : own, tests[at].source});
    }
    std::ranges::stable_sort(drafts, {}, [](const Draft& draft) { return draft.candidate.kind != earlier; });
    for (const PlannedTest& test : saved_findings(store))
        drafts.push_back({{finding, "finding-" + test.file.stem().string(),
                           "the saved finding " + test.file.stem().string()},
                          test.source});
    return drafts;
}

Drafter::Drafter(const Programs& programs, const Scope& scope, std::size_t index, std::uint64_t seed)
    : programs_(programs),
      scope_(scope),
      index_(index),
      seed_(derive_seed(seed, index)),
      hints_(std::make_shared<const Hints>(hints_from(programs))) {}

Drafts Drafter::edges(std::uint64_t size) const {
    if (!scope_.spec) return {};
    const bool is_full = size == UINT64_MAX;
    Drafts drafts;
    for (const PlannedTest& test :
         edge_tests(is_full ? PlannedTest::Kind::full_size : PlannedTest::Kind::small, "", *scope_.spec,
                    {std::min(size, scope_.reach)}, derive_seed(seed_, of_edges))) {
        const std::string what = "the edge case " + test.edge;
        if (is_full) {
            drafts.push_back({{edge, test.edge, what, index_, test.edge != "smallest"}, test.source});
        } else if (test.edge != "smallest") {
            drafts.push_back(
                {{random, fmt::format("{}-{}", test.edge == "largest" ? "size" : test.edge, size),
                  fmt::format("{}, with sizes up to {}", what, size), index_},
                 test.source});
        }
    }
    return drafts;
}

Draft Drafter::drawn(const InputSpec& spec, std::string name, std::string why, std::uint64_t seed,
                     Scale scale) const {
    return {{random, std::move(name), std::move(why), index_},
            [spec, hints = hints_, seed, scale](Worker& worker) {
                return checked(try_generate(spec, seed, scale, *hints), worker);
            }};
}

Draft Drafter::generated(std::uint64_t seed) const {
    const std::size_t generator = seed % programs_.generators().size();
    const Source& source = programs_.problem().generators[generator].source;
    return {{random, "from-" + source.path.stem().string(), "an input from " + source.name},
            [=](Worker& worker) { return generated_case(generator, derive_seed(seed, 0), worker); }};
}

Draft Drafter::small_random(std::uint64_t number) const {
    const std::uint64_t seed = derive_seed(derive_seed(seed_, of_small), number);
    if (!scope_.spec || (!programs_.generators().empty() && number % 16 == 0)) return generated(seed);
    // A brute force is expensive just below its reach.
    const std::uint64_t size = std::min(
        {small_sizes[number % std::size(small_sizes)], largest_size(*scope_.spec), scope_.reach / 2 + 1});
    constexpr std::uint64_t least_for_narrowing = 30;
    const bool fills_sizes = number % 3 == 0 && !case_counter(scope_.spec);
    const Narrowing narrowing =
        size >= least_for_narrowing && number % 2 == 0 ? some_narrowing(*scope_.spec, seed) : Narrowing();
    return drawn(narrowing.applied_to(*scope_.spec), "random-small",
                 fmt::format("a random input with sizes up to {}{}", size, narrowing.text()), seed,
                 {size, magnitudes[number % std::size(magnitudes)], fills_sizes});
}

Draft Drafter::large_random(std::uint64_t number) const {
    const std::uint64_t seed = derive_seed(derive_seed(seed_, of_large), number);
    if (!scope_.spec) {
        Draft draft = generated(seed);
        draft.candidate.is_full_size = true;
        return draft;
    }
    const Scale scale{std::min(largest_size(*scope_.spec), scope_.reach),
                      magnitudes[(number + 1) % std::size(magnitudes)], number % 4 == 0};
    return {{random, "random-large", "a large random input", index_, true},
            [spec = *scope_.spec, hints = hints_, seed, scale](Worker& worker) {
                // A random style often picks small sizes.
                constexpr std::uint64_t most_attempts = 12;
                std::optional<Input> input;
                for (std::uint64_t attempt = 0;
                     attempt < most_attempts && (!input || 2 * size_of(*input) < scale.size); ++attempt) {
                    std::optional<Input> next = try_generate(spec, derive_seed(seed, attempt), scale, *hints);
                    if (next && (!input || size_of(*next) > size_of(*input))) input = std::move(next);
                }
                return checked(std::move(input), worker);
            }};
}

Draft Drafter::uniform_random(std::uint64_t number) const {
    return {{random, "random-uniform", "a uniformly random input of the largest size", index_, true, true},
            [spec = *scope_.spec, seed = derive_seed(derive_seed(seed_, of_uniform), number),
             size = std::min(largest_size(*scope_.spec), scope_.reach)](Worker& worker) {
                return checked(edge_case(spec, "largest", seed, {size}), worker);
            }};
}

Drafts Drafter::slow(hacking::Recipes& recipes, std::size_t count, bool with_variants) const {
    constexpr std::size_t most_collisions = 4;
    constexpr std::size_t most_misses = 100;
    Drafts drafts;
    std::size_t collisions = 0;
    std::set<std::string> ideas;
    for (std::size_t turn = 0, made = 0; made < count && turn < count + most_misses; ++turn) {
        const hacking::Recipe recipe = recipes.next({.seed = derive_seed(seed_, turn)});
        const bool is_known = recipe.mutations.empty() && !recipes.is_varying();
        if (is_known || (recipe.collision && (!has_words(*scope_.spec) || ++collisions > most_collisions)))
            continue;
        if (!with_variants && !recipe.collision && !ideas.insert(recipe.text(programs_.problem())).second)
            continue;
        std::optional<Case> given = recipes.make(recipe);
        if (!given) continue;
        made += recipe.collision ? 0 : 1;
        drafts.push_back({{recipe.collision ? collision : Candidate::Kind::slow,
                           recipe.collision ? "hash-collision" : "slow-input",
                           recipe.text(programs_.problem()), index_, !recipe.collision},
                          [given = std::move(given)](Worker&) { return given; }});
    }
    return drafts;
}

Drafts Drafter::many_cases() const {
    constexpr Scale scales[] = {{3, 3, true},  {4, 64, true},  {6, 2, true},   {8, 5, true},  {10, 64, true},
                                {12, 3, true}, {16, 10, true}, {20, 64, true}, {30, 5, true}, {50, 20, true}};
    constexpr std::size_t most_tiny_blocks = 2000;
    const std::optional<NodeId> counter = case_counter(scope_.spec);
    if (!counter) return {};
    const Node& count = scope_.spec->syntax().nodes[*counter];
    std::vector<Input> tiny;
    if (count.widest.low <= 1 && count.widest.high > 1) {
        Enumerator enumerator(scope_.spec->with_max(count.name, 1));
        for (std::optional<Input> input; tiny.size() < most_tiny_blocks && (input = enumerator.next());)
            std::ranges::move(split_cases(*scope_.spec, *input), std::back_inserter(tiny));
    }
    Drafts drafts = packs_of(tiny, 1, "all-tiny-cases", "the smallest test cases, with none left out");
    for (const Scale& scale : scales) {
        if (scale.size > scope_.reach / 2 + 1) break;
        drafts.push_back(drawn(*scope_.spec, "many-cases",
                               fmt::format("random test cases with sizes up to {}", scale.size),
                               derive_seed(derive_seed(seed_, of_many_cases), scale.size), scale));
        drafts.back().candidate.kind = Candidate::Kind::packed;
    }
    return drafts;
}

Drafts Drafter::packed(const Candidates& parts, std::size_t most) const {
    std::vector<Input> blocks;
    for (const Candidate* part : case_counter(scope_.spec) ? parts : Candidates()) {
        if (part->scope == index_ && part->kind == random && part->is_short() && part->given.input)
            std::ranges::move(split_cases(*scope_.spec, *part->given.input), std::back_inserter(blocks));
    }
    return packs_of(blocks, most, "chosen-cases", "test cases from many small inputs");
}

Drafts Drafter::packs_of(const std::vector<Input>& blocks, std::size_t most, const std::string& name,
                         const std::string& why) const {
    constexpr std::size_t most_values = 20'000;
    Drafts drafts;
    for (std::span<const Input> rest = blocks; !rest.empty() && drafts.size() < most;) {
        std::size_t too_many = 1;
        for (std::size_t values = 0; too_many <= rest.size() && values < most_values; ++too_many)
            values += size_of(rest[too_many - 1]);
        std::size_t fitting = 1;
        while (too_many - fitting > 1) {
            const std::size_t middle = (fitting + too_many) / 2;
            (join_cases(*scope_.spec, rest.first(middle)) ? fitting : too_many) = middle;
        }
        drafts.push_back({{Candidate::Kind::packed, name, why, index_},
                          [input = join_cases(*scope_.spec, rest.first(fitting))](Worker& worker) {
                              return checked(input, worker);
                          }});
        rest = rest.subspan(fitting);
    }
    return drafts;
}

}  // namespace gauntlet::building
