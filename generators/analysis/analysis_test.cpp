// The analysis rules values out before any is drawn. The reader does not use it, so it can be the judge.
#include <set>

#include "generators/edge_cases.h"
#include "generators/enumerate.h"
#include "generators/fuzz/invariants.h"
#include "generators/fuzz/random_spec.h"
#include "generators/test_support.h"

namespace gauntlet::spec_tests {
namespace {

// The valid ones among all texts of up to four tokens in 0..3.
std::set<std::string> short_inputs(const InputSpec& spec) {
    std::set<std::string> valid;
    std::vector<std::string> texts{""};
    for (std::size_t at = 0; at < texts.size(); ++at) {
        if (const auto read = read_input(spec, texts[at]); std::holds_alternative<Input>(read))
            valid.insert(print_input(spec, std::get<Input>(read)));
        for (const char* token : {"0 ", "1 ", "2 ", "3 "})
            if (texts[at].size() < 8) texts.push_back(texts[at] + token);
    }
    return valid;
}

void expect_generated_are_valid(const InputSpec& spec) {
    for (std::uint64_t seed = 0; seed < 10; ++seed)
        ASSERT_EQ(flaw_of(spec, generate(spec, seed, {1 + seed, static_cast<int>(seed)})), std::nullopt);
    for (const std::string& name : edge_names(spec)) {
        const std::optional<Input> input = edge_case(spec, name, 1);
        ASSERT_EQ(input ? flaw_of(spec, *input) : std::nullopt, std::nullopt) << name;
    }
}

// Returns whether the spec had inputs to compare.
bool expect_nothing_valid_is_ruled_out(const std::string& text) {
    // As a branch, even a spec that has no input can be read.
    const std::string wrapped = "either { " + text + " } or { \"none\" }";
    if (error_of([&] { spec_of(wrapped); }) != "no error") return false;
    std::set<std::string> missing = short_inputs(spec_of(wrapped));
    if (missing.empty()) return false;
    const InputSpec spec = spec_of(text);
    expect_generated_are_valid(spec);
    Enumerator enumerator(spec);
    std::optional<Input> input;
    for (int left = 3000; left > 0 && !missing.empty() && (input = enumerator.next()); --left)
        missing.erase(print_input(spec, *input));
    EXPECT_TRUE(missing.empty() || !enumerator.exhausted()) << *missing.begin();
    return true;
}

TEST(Analysis, RulesOutNothingThatIsValid) {
    constexpr std::uint64_t specs = 300;
    std::uint64_t compared = 0;
    for (std::uint64_t seed = 0; seed < specs; ++seed) {
        const std::string text = SpecComposer(seed).compose();
        SCOPED_TRACE(text);
        EXPECT_EQ(error_of([&] { compared += expect_nothing_valid_is_ruled_out(text) ? 1 : 0; }), "no error");
    }
    EXPECT_GT(compared, specs / 3);
}

TEST(Analysis, LeavesRoomForAllDistinctRepeats) {
    for (const auto& [block, count] : {std::pair{"int x in {i}; distinct x", 3},
                                       {"int a in 1..3, b in {a}; distinct b", 15},
                                       {"int a in 1..2, b in {a}; distinct a, b", 4},
                                       {"int k in 1..2; string s[k] of \"a\"; distinct s", 4},
                                       {"int a[1] in 2..5 prime; distinct a", 15}}) {
        Enumerator enumerator(spec_of(std::string("int n in 1..3; repeat n as i { ") + block + " }"));
        int listed = 0;
        while (enumerator.next()) ++listed;
        EXPECT_EQ(listed, count) << block;
        EXPECT_TRUE(enumerator.exhausted()) << block;
    }
}

}  // namespace
}  // namespace gauntlet::spec_tests
