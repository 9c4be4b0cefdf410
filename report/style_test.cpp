#include "report/style.h"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

TEST(Style, OnlyATerminalGetsWrappedLinesAndNarrowedTables) {
    const Style pipe{.width = 12};
    const Style terminal{.width = 12, .height = 24};
    EXPECT_EQ(pipe.paragraph("a: ", "one two three"), "a: one two three\n");
    EXPECT_EQ(terminal.paragraph("a: ", "one two three"), "a: one two\n   three\n");

    Table table("llll");
    table.add({"one", "two", "three", "four"});
    table.fit(pipe, {2, 3, 1});
    EXPECT_EQ(table.text(), "one  two  three  four\n");
    table.fit(terminal, {2, 3, 1});
    EXPECT_EQ(table.text(), "one  two\n");
}

}  // namespace
}  // namespace gauntlet
