// What a released gauntlet has stored must open in every later one. The folders in data/stored are such
// files: they never change, and a new format adds a folder.
#include "tests/command.h"

namespace gauntlet {
namespace {

class StoredV1 : public CommandTest {
protected:
    StoredV1() { copy("stored/v1", "."); }

    Document result(const Words& arguments, int status) const {
        const Printed printed = gauntlet(arguments + Words{"--json"});
        EXPECT_EQ(printed.status, status) << printed;
        return printed.json();
    }
};

TEST_F(StoredV1, ANightIsReportedAndItsFindingReplays) {
    const Document night = result({"report", "out"}, 1);
    EXPECT_EQ(night["cases"], 36);
    ASSERT_EQ(night["findings"].size(), 2);
    EXPECT_EQ(night["findings"][0]["program"], "fast");
    EXPECT_THAT(shell(night["findings"][0]["replay"]).out, HasSubstr("-2147483648"));
}

TEST_F(StoredV1, TheNextNightKnowsTheFindingsAndTheirAge) {
    const Document night =
        result({"nightly", "sum", "--out", "out", "--skip", "stress,faults,checked,limits,timing,hack"}, 1);
    EXPECT_EQ(night["findings"][0]["check"], "replay");
    EXPECT_EQ(night["findings"][0]["nights"], 2);
}

TEST_F(StoredV1, ABaselineRuns) {
    const Document timed = result({"time", "-p", "sum", "plain", "--baseline", "out/baselines/787dd835",
                                   "--cases", "5", "--tolerance", "1000%", "--rank-only"},
                                  0);
    EXPECT_EQ(timed["programs"][0]["baseline"]["slower"], false);
}

}  // namespace
}  // namespace gauntlet
