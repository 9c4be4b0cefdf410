#include "stress/exhaustion.h"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

TEST(Exhaustion, ClaimsNothingBeyondAStretchThatIsOutOrWasNotCompared) {
    Exhaustion exhaustion;
    exhaustion.add(4, 4, "n <= 2", true);
    EXPECT_EQ(exhaustion.within(), "");
    exhaustion.add(0, 4, "n <= 1", true);
    EXPECT_EQ(exhaustion.within(), "n <= 2");
    exhaustion.add(8, 4, "n <= 3", false);
    exhaustion.add(12, 4, "n <= 4", true);
    EXPECT_EQ(exhaustion.within(), "n <= 2");
}

}  // namespace
}  // namespace gauntlet
