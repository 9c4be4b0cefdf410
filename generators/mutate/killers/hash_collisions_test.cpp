#include "generators/mutate/killers/hash_collisions.h"

#include <set>

#include "generators/fuzz/invariants.h"
#include "generators/test_support.h"

namespace gauntlet::spec_tests {
namespace {

using Words = std::vector<std::string>;

struct WordHash {
    std::uint64_t base;
    Wide modulus;
    bool lowest_first = false;

    Wide of(std::string word) const {
        if (lowest_first) std::ranges::reverse(word);
        Wide hash = 0;
        for (const char letter : word) hash = (hash * base + letter) % modulus;
        return hash;
    }
    bool confuses(const std::string& one, const std::string& other) const {
        return one != other && of(one) == of(other);
    }
};

bool is_broken(std::string_view text, const WordHash& hash, const std::function<bool(const Words&)>& fails) {
    const InputSpec spec = spec_of(text);
    const HashCollisions collisions(spec, {{100, 200'005, static_cast<std::int64_t>(hash.base),
                                            static_cast<std::int64_t>(hash.modulus)}});
    for (std::size_t number = 0; number < collisions.count(); ++number) {
        const std::optional<Input> input = collisions.input(number, number);
        if (input && fails(split_words(print_input(spec, *input)))) return true;
    }
    return false;
}

TEST(HashCollisions, BreakEachKindOfHash) {
    const char* list =
        R"(int n in 1..1e5; repeat n { string w[1..1e5] of "a-z" }; require sum(len(w)) <= 5e5)";
    const char* short_words = R"(int n in 1..1e5; repeat n { string w[1..10] of "a-z" })";
    const std::vector<std::pair<const char*, WordHash>> cases = {
        {list, {1'000'003, Wide{1} << 64U}},
        {list, {256, Wide{1} << 64U}},
        {list, {31, 1'000'000'007}},
        {list, {131, 998'244'353, true}},
        {list, {911'382'323, (Wide{1} << 61U) - 1}},
        {short_words, {257, 1'000'000'009}},
        {short_words, {131, Wide{1} << 32U}},
        {R"(int n in 1..99; repeat n { string w[1..99] of "ACGT"; distinct w })", {37, 1'000'000'007}},
        {R"(int n, m in 1..500; grid g[n][m] of ".#")", {37, 1'000'000'007}}};
    for (const auto& each : cases) {
        const auto fails = [&](const Words& words) {
            return std::ranges::adjacent_find(words, [&](const auto& one, const auto& next) {
                       return each.second.confuses(one, next);
                   }) != words.end();
        };
        EXPECT_TRUE(is_broken(each.first, each.second, fails)) << each.first << ", base " << each.second.base;
    }
}

TEST(HashCollisions, GoWhereProgramsCompareHashes) {
    const WordHash hash{53, 1'000'000'007};
    EXPECT_TRUE(is_broken(
        R"(cases t in 1..9 { int n in 1..1e5, m in 1..n; string s[n] of "a-z"; string p[m] of "a-z" })", hash,
        [&](const Words& words) { return hash.confuses(words[3], words[4]); }));
    const auto confuses_substrings = [&](const Words& words) {
        for (std::size_t at = 2; at < words.size(); at += 4) {
            const auto piece = [&](std::size_t left) {
                return words[0].substr(std::stoi(words[left]) - 1,
                                       std::stoi(words[left + 1]) - std::stoi(words[left]) + 1);
            };
            if (hash.confuses(piece(at), piece(at + 2))) return true;
        }
        return false;
    };
    EXPECT_TRUE(is_broken(
        R"(string s[1..1e5] of "a-z"; int q in 4..1e5; repeat q { int a in 1..len(s), b in a..len(s), c in 1..len(s), d in c..len(s) })",
        hash, confuses_substrings));
    EXPECT_TRUE(
        is_broken("int n in 1..1e5; int a[n] in 1..1e9; int b[n] in 1..1e9", hash, [&](const Words& words) {
            const std::size_t length = std::stoul(words[0]);
            const std::string digits = joined(Words(words.begin() + 1, words.end()), "");
            return hash.confuses(digits.substr(0, length), digits.substr(length));
        }));
}

TEST(HashCollisions, AreValidInputsOfEverySpec) {
    int made = 0;
    for (const std::string& text : sample_specs()) {
        const InputSpec spec = spec_of(text);
        const HashCollisions collisions(spec, {{10'007, 0, INT64_MIN, 31}});
        std::set<std::string> names;
        // The later ones differ only in their words, which take long to find.
        for (std::size_t number = 0; number < std::min<std::size_t>(collisions.count(), 4); ++number) {
            EXPECT_TRUE(names.insert(collisions.name(number)).second);
            const std::optional<Input> input = collisions.input(number, number);
            ASSERT_EQ(input ? flaw_of(spec, *input) : std::nullopt, std::nullopt) << text;
            made += input ? 1 : 0;
        }
    }
    EXPECT_GE(made, 50);
}

}  // namespace
}  // namespace gauntlet::spec_tests
