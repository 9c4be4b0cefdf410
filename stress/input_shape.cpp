#include "stress/input_shape.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "generators/infer/infer.h"
#include "generators/read.h"
#include "judge/cases.h"

namespace gauntlet {
namespace {

constexpr std::size_t most_examples = 300;
constexpr std::size_t most_example_bytes = 16 * mebibyte;

class Examples {
public:
    bool is_full() const { return texts.size() >= most_examples || bytes_ > most_example_bytes; }

    void add(std::string text) {
        bytes_ += text.size();
        texts.push_back(std::move(text));
    }

    void add_tests(const Problem& problem) {
        for (const Test& test : problem.tests) {
            if (!is_full()) add(read_text(test.input));
        }
    }

    std::vector<std::string> texts;

private:
    std::size_t bytes_ = 0;
};

void add_generated(Jury& jury, std::uint64_t seed, Examples& examples) {
    constexpr Seconds longest{2};
    const Clock::time_point start = Clock::now();
    for (std::uint64_t number = 0; number < most_examples && !jury.generators().empty(); ++number) {
        if (examples.is_full() || since(start) > longest) return;
        const std::uint64_t own_seed = derive_seed(seed, number) % generator_seed_count;
        for (Case& given :
             run_generator(number % jury.generators().size(), {&own_seed, 1}, jury.referee(0)).cases)
            examples.add(std::move(given.text));
    }
}

bool fits(const InputSpec& spec, const std::string& text) {
    return std::holds_alternative<Input>(read_input(spec, text));
}

std::string inferred_from(std::size_t inputs) {
    return fmt::format("validity was inferred from {}; check this one against the statement, or give --input",
                       counted(inputs, "input"));
}

}  // namespace

InputShape shape_for_shrinking(const std::string& failing, Jury& jury, std::uint64_t seed) {
    const Problem& problem = jury.problem();
    if (problem.spec && !problem.spec_is_inferred)
        return {fits(problem.bounded_spec(), failing) ? problem.bounded_spec() : *problem.spec};
    if (!jury.validators().empty()) return {};

    Examples examples;
    examples.add_tests(problem);
    add_generated(jury, seed, examples);
    // One or two inputs show no range to shrink within, so the bounds are then the round ones around them.
    const Bounds bounds = examples.texts.size() < 3 ? Bounds::rounded : Bounds::as_seen;
    examples.add(failing);
    const std::optional<std::string> text = infer_spec(examples.texts, bounds);
    if (!text)
        return {std::nullopt, "not shrunk: no shape fits the inputs seen; give --input or --validator"};
    return {InputSpec::parse(*text, "the inferred spec"), inferred_from(examples.texts.size())};
}

void infer_missing_spec(Problem& problem, Guess guess) {
    if (problem.validators.empty() && (guess == Guess::if_vouched || problem.has_unrun_validator)) return;
    // A package's generators mostly print large inputs, and its validator can vouch for small inferred ones.
    const bool wants_more =
        !problem.validators.empty() && std::ranges::all_of(problem.generators, &Generator::is_borrowed);
    if (problem.spec || (!problem.generators.empty() && !wants_more) || problem.tests.empty()) return;
    Examples examples;
    examples.add_tests(problem);
    const std::optional<std::string> text = infer_spec(examples.texts, Bounds::as_seen);
    if (!text) return;
    problem.spec = InputSpec::parse(*text, "the inferred spec");
    problem.spec_is_inferred = true;
    problem.notes.push_back(fmt::format(
        "there is no input spec, so inputs {} a shape inferred from {}; `gauntlet init` drafts a spec",
        problem.generators.empty() ? "keep to" : "come from the generators and from",
        counted(examples.texts.size(), "test")));
}

}  // namespace gauntlet
