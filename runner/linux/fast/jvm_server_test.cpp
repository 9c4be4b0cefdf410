// Java and Kotlin in one JVM, against fresh ones.
#include "runner/linux/fast/launching_fixture.h"
#include "runner/test_tools.h"

namespace gauntlet::launching {
namespace {

class LaunchingJava : public Launching {
protected:
    void SetUp() override {
        if (!is_installed("javac")) GTEST_SKIP() << "not installed";
        use("Awkward.java");
    }
};

TEST_F(LaunchingJava, NothingOfOneRunReachesTheNext) {
    arguments = {"one", "", "two wörds"};
    Inputs inputs = inputs_for(
        "state meddle error closed descriptors unflushed exit initialiser thread leaving dying", 2);
    inputs.insert(inputs.end(), {"exit 2", "exit 3", "unflushed 3"});
    for (const std::string& input : Inputs(inputs)) inputs.insert(inputs.end(), {input, inputs.front()});
    expect_as_fresh_in(snapshot, snapshot, inputs);
}

TEST_F(LaunchingJava, WhatOutlastsARunFallsToPlain) {
    for (const char* behaviour :
         {"daemon", "parallel", "hook", "property", "finaliser", "reflection", "halt"}) {
        launch(automatic);
        warm_up();
        EXPECT_EQ(fast_runs(expect_as_fresh(inputs_for(behaviour, 1))), 0) << behaviour;
        EXPECT_EQ(launcher->mode(), plain) << behaviour;
    }
}

TEST_F(LaunchingJava, FailuresAreAFreshProcesssAndNoReasonToFall) {
    limits = {Seconds(2), 256 * mebibyte, 2 * mebibyte};
    for (const char* failure : {"spin 0", "hog 0", "flood 0"}) {
        launch(automatic);
        warm_up();
        EXPECT_NE(expect_as_fresh({failure}).front().ending, Ending::exited) << failure;
        EXPECT_EQ(launcher->mode(), snapshot) << failure;
    }
}

TEST_F(LaunchingJava, TheArraysOfEarlierRunsDoNotCount) {
    launch(automatic);
    warm_up();
    EXPECT_GT(fast_runs(expect_as_fresh(Inputs(40, "arrays 0"))), 36);
}

TEST_F(LaunchingJava, SeedsAreNotFrozen) {
    launch(automatic);
    EXPECT_EQ(distinct(run(Inputs(30, "random 0")), &RunResult::output), 30);
    EXPECT_EQ(launcher->mode(), snapshot);
}

TEST_F(LaunchingJava, EachRunFindsOnlyItsOwnFiles) {
    has_files = true;
    expect_as_fresh_in(snapshot, snapshot, inputs_for("checker idle", 3));
}

TEST_F(LaunchingJava, AServerIsContained) {
    const TemporaryFolder outside;
    write_file(outside.path() / "secret", "text");
    arguments = {outside.path() / "secret"};
    expect_as_fresh_in(snapshot, snapshot, inputs_for("pry", 3));
}

TEST_F(LaunchingJava, ThereIsNoFork) {
    launch(forked);
    EXPECT_EQ(launcher->mode(), plain);
}

TEST_F(Launching, NothingOfOneKotlinRunReachesTheNext) {
    if (!is_installed("kotlinc")) GTEST_SKIP() << "not installed";
    use("awkward.kt");
    expect_as_fresh_in(snapshot, snapshot, inputs_for("state", 6));
}

}  // namespace
}  // namespace gauntlet::launching
