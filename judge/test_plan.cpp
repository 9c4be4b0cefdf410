#include "judge/test_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "generators/edge_cases.h"
#include "judge/cases.h"

namespace gauntlet {
namespace {

void add_edge_cases(const std::string& prefix, const InputSpec& spec, Scale scale, std::uint64_t seed,
                    std::vector<PlannedTest>& tests) {
    scale.size = std::min(scale.size, largest_size(spec));  // a spec may allow more than can be generated
    for (const std::string& name : edge_names(spec)) {
        const auto make = [=](Referee& referee) -> std::optional<Case> {
            // A validator may refuse what the spec allows; another seed may then do better.
            constexpr std::uint64_t attempts = 4;
            for (std::uint64_t attempt = 0; attempt < attempts; ++attempt) {
                const std::optional<Input> input =
                    edge_case(spec, name, attempt == 0 ? seed : derive_seed(seed, attempt), scale);
                if (!input) break;
                Case given = case_of(spec, *input);
                if (!ask_validators({&given, 1}, referee).front()) return given;
            }
            return std::nullopt;
        };
        tests.push_back({.name = prefix + name, .make = make});
    }
}

}  // namespace

std::vector<PlannedTest> stored_tests(const Problem& problem) {
    std::vector<PlannedTest> tests;
    for (const Test& test : problem.tests) {
        tests.push_back({test.name, test.input, true, [test](Referee& referee) {
                             Case given = read_case(test, referee.jury().problem());
                             if (const auto reason = why_invalid(given, display_path(test.input), referee))
                                 throw UserError(*reason);
                             return std::optional(std::move(given));
                         }});
    }
    return tests;
}

std::vector<PlannedTest> saved_findings(const FindingStore& store) {
    std::vector<PlannedTest> tests;
    for (const Test& test : store.saved())
        tests.push_back(
            {test.name, test.input, false, [test](Referee& referee) { return revalidated(test, referee); }});
    return tests;
}

std::vector<PlannedTest> full_size_tests(const Jury& jury, std::uint64_t seed) {
    constexpr std::uint64_t inputs_a_generator = 8;
    const Problem& problem = jury.problem();
    std::vector<PlannedTest> tests;
    if (problem.generates_from_spec()) {
        add_edge_cases("edge/", problem.bounded_spec(), {}, seed, tests);
        std::erase_if(tests, [](const PlannedTest& test) { return test.name == "edge/smallest"; });
    }
    for (std::size_t index = 0; index < jury.generators().size() * inputs_a_generator; ++index) {
        const std::size_t generator = index / inputs_a_generator;
        const auto make = [=](Referee& referee) {
            return generated_case(generator, derive_seed(seed, index), referee);
        };
        const std::string stem = problem.generators[generator].source.path.stem();
        tests.push_back({.name = fmt::format("{}/{}", stem, index % inputs_a_generator + 1),
                         .make = make,
                         .generator = problem.generators[generator].source.name});
    }
    return tests;
}

std::vector<PlannedTest> small_tests(const Jury& jury, std::uint64_t seed) {
    constexpr std::uint64_t brute_force_size = 8;
    std::vector<PlannedTest> tests;
    if (!jury.problem().generates_from_spec()) return tests;
    add_edge_cases("small/", jury.problem().bounded_spec(), {.size = brute_force_size}, seed, tests);
    for (const auto& [name, spec] : bounded_specs(jury))
        add_edge_cases(name + "-bounds/", spec, {}, seed, tests);
    return tests;
}

std::vector<std::pair<std::string, InputSpec>> bounded_specs(const Jury& jury) {
    std::vector<std::pair<std::string, InputSpec>> specs;
    std::set<UpperBounds> seen = {{}};
    for (const Entrant& entrant : jury.entrants()) {
        if (seen.insert(entrant.solver.up_to).second)
            specs.emplace_back(entrant.name(), jury.problem().bounded_spec(entrant.solver.up_to));
    }
    return specs;
}

}  // namespace gauntlet
