// Interactive runs between servers, against fresh processes.
#include "runner/linux/fast/launching_fixture.h"
#include "runner/linux/process_executor.h"

#ifdef __x86_64__

namespace gauntlet::launching {
namespace {

class Conversing : public Launching {
protected:
    Conversing() {
        use("talker.cpp");
        interactor = program;
    }

    Conversation talk(const std::string& input, Isolation isolation = Isolation::fast) {
        const Job job{"", {"{folder}/input"}, {{"input", input}, {"output", ""}}, {"output"}};
        return executor->converse(0, {program, {}, limits}, {interactor, job, limits}, isolation,
                                  [](const RunResult& run) { return run.succeeded(); });
    }

    void start() {
        executor = make_process_executor(Languages(), 1, automatic, {});
        for (int tries = 0; tries < 100 && talk("right 0").solution.fresh;) ++tries;
    }

    // Returns whether servers held it.
    bool expect_talk_as_fresh(const std::string& input) {
        SCOPED_TRACE(input);
        const Conversation got = talk(input);
        const Conversation truth = talk(input, Isolation::fresh);
        for (const auto side : {&Conversation::solution, &Conversation::interactor}) {
            EXPECT_EQ((got.*side).ending, (truth.*side).ending);
            EXPECT_EQ((got.*side).status, (truth.*side).status);
            EXPECT_EQ((got.*side).files, (truth.*side).files);
        }
        EXPECT_EQ(got.solution.output, truth.solution.output);
        return !got.solution.fresh;
    }

    LaunchMode mode() { return executor->mode(0, program); }

    Executable interactor;
    std::unique_ptr<Executor> executor;
};

TEST_F(Conversing, NothingOfOneConversationReachesTheNext) {
    for (const char* solution : {"talker.cpp", "talker.py"}) {
        use(solution);
        start();
        int fast = 0;
        for (const std::string& input : inputs_for("right farewell", 5))
            fast += expect_talk_as_fresh(input) ? 1 : 0;
        EXPECT_GT(fast, 5) << solution;
        EXPECT_EQ(mode(), snapshot) << solution;
    }
}

TEST_F(Conversing, FailuresAreFreshAndNoReasonToFall) {
    limits.time = Seconds(1);
    for (const char* failure : {"wrong 1", "crash 1", "status 1", "unflushed 1", "trailing 1"}) {
        start();
        const Conversation got = talk(failure);
        EXPECT_TRUE(got.solution.fresh) << failure;
        EXPECT_FALSE(got.solution.succeeded() && got.interactor.succeeded()) << failure;
        EXPECT_NE(got.transcript, "") << failure;
        expect_talk_as_fresh("right 2");
        EXPECT_EQ(mode(), snapshot) << failure;
    }
}

TEST_F(Conversing, WhatASnapshotCannotUndoFallsToPlain) {
    start();
    EXPECT_FALSE(expect_talk_as_fresh("thread 1"));
    EXPECT_EQ(mode(), plain);
}

TEST_F(Conversing, AFailureThatAFreshProcessLacksIsStillTold) {
    start();
    const Conversation got = talk("served 1");
    EXPECT_FALSE(got.solution.fresh);
    EXPECT_EQ(got.interactor.status, 1);
    EXPECT_EQ(mode(), plain);
}

TEST_F(Conversing, TheSampleFindsServersThatAreWrong) {
    start();
    for (int tries = 0; tries < 1'000'000 && talk("unserved 1").interactor.succeeded();) ++tries;
    EXPECT_EQ(mode(), plain);
}

TEST_F(Conversing, RandomTalkIsNoReasonToFall) {
    executor = make_process_executor(Languages(), 1, automatic, {});
    std::set<std::string> said;
    for (int count = 0; count < 50; ++count) said.insert(talk("random 1").solution.output);
    EXPECT_GT(said.size(), 45);
    EXPECT_EQ(mode(), snapshot);
}

}  // namespace
}  // namespace gauntlet::launching

#endif
