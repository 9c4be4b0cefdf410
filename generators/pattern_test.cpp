#include "generators/pattern.h"

#include <gtest/gtest.h>

#include <functional>
#include <map>

namespace gauntlet {
namespace {

std::string counting(int first, int last, const std::function<std::string(int)>& item) {
    std::string text;
    for (int at = first; at <= last; ++at) text += item(at);
    return text;
}

std::string times(int count, const std::string& piece) {
    return counting(1, count, [&](int) { return piece; });
}

std::string numbers_up_to(int last) {
    return counting(1, last, [&](int at) { return std::to_string(at) + (at < last ? " " : "\n"); });
}

std::string path_of(int edges) {
    return counting(1, edges,
                    [](int at) { return "+ " + std::to_string(at) + " " + std::to_string(at + 1) + "\n"; });
}

TEST(Pattern, SaysWhatRepeatsOrCounts) {
    EXPECT_EQ(describe_pattern("100005\n" + times(100'004, "1 ") + "1\n"), "100005\n100,005 × 1");
    EXPECT_EQ(describe_pattern(numbers_up_to(200'000)), "1, 2, …, 200,000");
    EXPECT_EQ(describe_pattern(times(50'000, "ab") + "c\n"), R"("ab" × 50,000 + "c")");
    EXPECT_EQ(describe_pattern("9 " + times(500, "1 -2 ") + "7 " + times(90, "x") + "\n"),
              R"(9, then 500 × (1 -2), then 7 ["x" × 90])");
    EXPECT_EQ(describe_pattern(times(1000, times(300, ".") + "\n")), R"(1,000 lines: "." × 300)");
    EXPECT_EQ(describe_pattern(times(450, "1 5\n\n")), "900 lines, these 2 in turn: 1 5 / (empty)");
    EXPECT_EQ(describe_pattern(path_of(99)), R"(99 lines: "+" 1 2 / "+" 2 3 / … / "+" 99 100)");
}

TEST(Pattern, IsEmptyWithoutAShortOne) {
    const std::string squares =
        counting(1, 999, [](int at) { return std::to_string(at * at) + " "; }) + "0\n";
    for (const std::string& text : {std::string(), std::string("3\n1 2 3\n"), squares, times(99, "1 "),
                                    times(99, "1\r\n"), times(99, "é") + "\n"})
        EXPECT_EQ(describe_pattern(text), "") << text;
}

TEST(Pattern, TellsApartTextsThatDifferInOneByte) {
    std::map<std::string, std::string> texts;  // by their pattern
    for (const std::string& regular : {numbers_up_to(120), times(40, "10 2\n3\n"), times(90, "aab") + "\n",
                                       path_of(50), times(99, "7 ") + "7\n"}) {
        for (std::size_t at = 0; at < regular.size(); ++at) {
            for (const char* other : {"", "0", "00", "7", "-", "a", "\"", " ", "\n"}) {
                const std::string text = std::string(regular).replace(at, 1, other);
                const std::string pattern = describe_pattern(text);
                if (pattern.empty()) continue;
                ASSERT_EQ(texts.emplace(pattern, text).first->second, text) << pattern;
            }
        }
    }
    EXPECT_GE(texts.size(), 5000);
}

}  // namespace
}  // namespace gauntlet
