#include <gmock/gmock.h>

#include "base/passage.h"

namespace gauntlet {
namespace {

TEST(Passage, MarksTheTokenAndCountsLines) {
    std::string text;
    for (int line = 1; line <= 1000; ++line) text += std::to_string(line) + " x\n";
    const Passage passage = Passage::of(text, text.find("500 x")).within({9, 80});
    EXPECT_EQ(passage.first_line, 496);
    EXPECT_EQ(passage.before, "496 x\n497 x\n498 x\n499 x\n");
    EXPECT_EQ(passage.marked, "500");
    EXPECT_EQ(passage.after, " x\n501 x\n502 x\n503 x\n504 x\n");
    EXPECT_FALSE(passage.is_whole);
    EXPECT_EQ(passage.within({3, 80}).first_line, 499);
}

TEST(Passage, WhatFitsStaysWholeWhereverThePlaceIs) {
    for (const std::string text : {"1 2", "1\n22\n333\n4444 55555\n", "\n\n\n"}) {
        for (std::size_t offset = 0; offset < text.size(); ++offset) {
            const Passage passage = Passage::of(text, offset).within({4, 10});
            EXPECT_EQ(passage.text(), text) << offset;
            EXPECT_TRUE(passage.is_whole) << offset;
        }
    }
    EXPECT_EQ(Passage::of("1 2", 99).within({}).text(), "1 2");
}

TEST(Passage, IsShortAndPrintableWhereverItIsCut) {
    std::string text;
    while (text.size() < 3000) text += "é€𝄞";
    for (std::size_t offset = 0; offset < 600; ++offset) {
        const std::string shown = Passage::of(text, offset).within({9, 200}).text();
        EXPECT_LT(shown.size(), 220);
        EXPECT_EQ(shown.find('\\'), std::string::npos) << offset;
    }
    EXPECT_EQ(Passage::of(std::string("\0\x1b\xff", 3)).within({}).text(), R"(\x00\x1b\xff)");
    EXPECT_EQ(abridged("1\n2\n3\n4\n5\n6\n7\n8\n9\n", {6, 80}), "1\n2\n…\n7\n8\n9");
}

}  // namespace

}  // namespace gauntlet
