// What a released gauntlet has stored must open in every later one. The folders in data/stored are such
// files: they never change, and a new format adds a folder.
#include "tests/command.h"

namespace gauntlet {
namespace {

struct Release {
    std::string folder;
    int inputs_of_night = 0;
};

class StoredFiles : public CommandTest {
protected:
    explicit StoredFiles(const std::string& release) { copy("stored/" + release, "."); }

    Document result(const Words& arguments, int status) const {
        const Printed printed = gauntlet(arguments + Words{"--json"});
        EXPECT_EQ(printed.status, status) << printed;
        return printed.json();
    }
};

class Stored : public ::testing::WithParamInterface<Release>, public StoredFiles {
protected:
    Stored() : StoredFiles(GetParam().folder) {}
};

INSTANTIATE_TEST_SUITE_P(Releases, Stored, ::testing::Values(Release{"v1", 36}, Release{"v2", 200}),
                         [](const auto& named) { return named.param.folder; });

TEST_P(Stored, ANightIsReportedAndItsFindingReplays) {
    const Document night = result({"report", "out"}, 1);
    EXPECT_EQ(night["cases"], GetParam().inputs_of_night);
    ASSERT_EQ(night["findings"].size(), 2);
    EXPECT_EQ(night["findings"][0]["program"], "fast");
    EXPECT_THAT(shell(night["findings"][0]["replay"]).out, HasSubstr("-2147483648"));
}

// With other fingerprints it would start again.
TEST_P(Stored, ANightKnowsThatItsProblemHasNotChanged) {
    EXPECT_EQ(result({"nightly", "--resume", "--out", "out"}, 1)["cases"], GetParam().inputs_of_night);
    EXPECT_FALSE(is_file(folder() / "out/runs/000002.jsonl"));
}

TEST_P(Stored, TheNextNightKnowsTheFindingsAndTheirAge) {
    const Document night =
        result({"nightly", "sum", "--out", "out", "--skip", "stress,faults,checked,limits,timing,hack"}, 1);
    EXPECT_EQ(night["findings"][0]["check"], "replay");
    EXPECT_EQ(night["findings"][0]["nights"], 2);
}

TEST_P(Stored, ABaselineRuns) {
    const Document timed = result({"time", "-p", "sum", "plain", "--baseline", "out/baselines/787dd835",
                                   "--cases", "5", "--tolerance", "1000%", "--rank-only"},
                                  0);
    EXPECT_EQ(timed["programs"][0]["baseline"]["slower"], false);
}

// What the first release did not store.
class StoredV2 : public StoredFiles {
protected:
    StoredV2() : StoredFiles("v2") {}
};

TEST_F(StoredV2, AGeneratorStillVouchesForItsSavedInput) {
    const Document run = result(
        {"stress", "-p", "generated", "--out", "out", "--cases", "1", "--seed", "2", "--no-checked-builds"},
        1);
    EXPECT_EQ(run["findings"][0]["expected"], "2999999879\n");
}

TEST_F(StoredV2, WrittenTestsAreJudgedAndMayBeReplaced) {
    result({"judge", "-p", "written"}, 0);
    result({"tests", "--into", "written", "--layout", "kattis", "--ref", "sum/skips_last.c", "--input",
            "int n in 1..3; int a[n] in 0..9", "--count", "1", "--cases", "5", "--seed", "1"},
           0);
    EXPECT_FALSE(is_file(folder() / "written/data/secret/02-largest.in"));
}

}  // namespace
}  // namespace gauntlet
