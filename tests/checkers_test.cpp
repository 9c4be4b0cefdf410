// Checkers, interactors, and what a wrong answer shows.
#include "tests/command.h"

namespace gauntlet {
namespace {

class Checkers : public CommandTest {
protected:
    // The verdict on `output`, for the input 10 and the answer "5 5".
    std::string ruling(const std::string& checker, const std::string& output) const {
        return verdict(write("say.sh", "#!/bin/sh\necho " + output), "10\n", "5 5\n",
                       {"--checker", jury_ + "/" + checker});
    }

    const std::string jury_ = copy("jury");
};

TEST_F(Checkers, ConventionsAreToldApartWithoutAFlag) {
    for (const char* checker : {"testlib_checker.sh", "kattis_checker.sh", "oj_checker.py"}) {
        EXPECT_EQ(ruling(checker, "3 7"), "AC") << checker;
        EXPECT_EQ(ruling(checker, "3 8"), "WA") << checker;
    }
    for (const std::string checker : {"testlib", "kattis"}) {
        const Printed run =
            gauntlet({"judge", "say.sh", "--case", "one.in", "--checker", "jury/" + checker + "_checker.sh"});
        EXPECT_THAT(run.out, HasSubstr("3 + 8 is not 10"));
    }
}

TEST_F(Checkers, TheirOwnFailuresAreNeverTheSubmissions) {
    for (const char* output : {"fail", "crash", "hang", "flood"})
        EXPECT_EQ(ruling("testlib_checker.sh", output), "JE") << output;
    EXPECT_EQ(ruling("kattis_checker.sh", "zero"), "JE");
    EXPECT_EQ(ruling("oj_checker.py", "words"), "JE");
    EXPECT_EQ(gauntlet({"judge", "say.sh", "--case", "one.in", "--checker", "jury/oj_checker.py"}).status, 3);
}

TEST_F(Checkers, OneThatAcceptsAnythingGivesNoPass) {
    EXPECT_THAT(judge_one("/bin/cat", "1", "1", {"--checker", "/bin/true"})["objections"].dump(),
                HasSubstr("nonsense"));
}

TEST_F(Checkers, OneThatPrintsItsVerdictGivesNoPassUntilItIsNamed) {
    // It crashes on nonsense, and so seems to be strict.
    write("cms.sh", "#!/bin/sh\ngrep -q answer $2 $3 && exit 1\ncmp -s $2 $3 && echo 1.0 || echo 0.0");
    write("one.out", "6");
    const Words judge = {"judge", "/bin/cat", "--case", write("one.in", "5"), "--checker"};
    const Printed unnamed = gauntlet(judge + Words{"cms.sh"});
    EXPECT_EQ(unnamed.status, 2);
    EXPECT_THAT(unnamed.out, HasSubstr("cms:cms.sh"));
    EXPECT_EQ(gauntlet(judge + Words{"cms:cms.sh"}).status, 1);
    EXPECT_EQ(verdict("/bin/cat", "5", "5", {"--checker", "cms:cms.sh"}), "AC");
}

TEST_F(Checkers, OneThatNeedsNoAnswerNeedsNoReference) {
    const Words common = {"--input", "int n in 1..50", "--cases",
                          "30",      "--checker",      "jury/testlib_checker.sh"};
    EXPECT_EQ(gauntlet(Words{"stress", write("good.sh", "#!/bin/sh\nread n; echo $n 0")} + common).status, 0);
    EXPECT_EQ(gauntlet(Words{"stress", write("bad.sh", "#!/bin/sh\nread n; echo 1 1")} + common).status, 1);
    write("same.sh", "#!/bin/sh\ncmp -s \"$2\" \"$3\" || exit 1");
    EXPECT_EQ(
        gauntlet({"stress", "good.sh", "--input", "int n in 1..50", "--cases", "5", "--checker", "same.sh"})
            .status,
        2);
}

TEST_F(Checkers, AnswersMayBeSavedInAnyEverydayWay) {
    using namespace std::string_literals;
    for (const std::string& answer : {"1 2\r\n3\r\n"s,
                                      "\xef\xbb\xbf"
                                      "1 2\n3\n"s,
                                      "1 2  \n3"s,
                                      "\xff\xfe"
                                      "1\0 \0"
                                      "2\0\r\0\n\0"
                                      "3\0"s})
        EXPECT_EQ(verdict("/bin/cat", "1 2\n3\n", answer), "AC") << answer;
    EXPECT_EQ(verdict("/bin/cat", "1\n",
                      "\xef\xbb\xbf"
                      "1\r\n",
                      {"--checker", "exact"}),
              "AC");
    EXPECT_EQ(verdict("/bin/cat", "1 \n", "1\r\n", {"--checker", "exact"}), "WA");
}

TEST_F(Checkers, AWrongTokenIsShownInContextHoweverLongTheOutput) {
    std::string answer;
    for (int line = 1; line <= 100000; ++line)
        answer += std::to_string(line) + " " + std::to_string(line) + "\n";
    write("one.out", answer);
    const Printed run = gauntlet({"judge", copy("behaviour/behave.c"), "--case",
                                  write("one.in", "lines 77777"), "--no-checked-builds"});
    EXPECT_THAT(run.out, HasSubstr("line 77777, token 2: expected 77777, got 0"));
    EXPECT_THAT(run.out, HasSubstr("77776| 77776 77776"));
    EXPECT_LT(run.out.size(), 1500);
}

TEST_F(Checkers, OddBytesAreComparedAsBytesAndShownAsText) {
    const std::string bytes("a\0\xff\x1b[2J</script>\n", 17);
    const std::string behave = copy("behaviour/behave.c");
    EXPECT_EQ(verdict(behave, "bytes", bytes), "AC");
    EXPECT_EQ(verdict(behave, "bytes", "a", {"--no-checked-builds"}), "WA");
    const Printed run = gauntlet({"judge", behave, "--case", "one.in", "--no-checked-builds"});
    EXPECT_THAT(run.out, HasSubstr(R"(a\x00\xff\x1b[2J)"));
    EXPECT_THAT(run.all(), Not(HasSubstr("\x1b")));
}

TEST_F(Checkers, InteractiveProblemsAreJudgedAndStressed) {
    write("short.c", "#define HIGH 99\n#include \"jury/guess.c\"");
    for (const std::string interactor : {"jury/testlib_interactor.sh", "jury/kattis_interactor.sh"}) {
        const Words common = {"--interactor",    interactor, "--input",
                              "int n in 1..100", "--json",   "--no-checked-builds"};
        EXPECT_EQ(gauntlet(Words{"judge", "jury/guess.c"} + common).status, 0) << interactor;
        EXPECT_EQ(gauntlet(Words{"stress", "jury/guess.c", "--cases", "40"} + common).json()["cases"], 40);
        Document finding = gauntlet(Words{"stress", "short.c"} + common).json()["findings"][0];
        EXPECT_EQ(finding["verdict"], "WA");
        EXPECT_EQ(read(finding["input"].get<std::string>()), "100\n");
        EXPECT_THAT(finding["transcript"], testing::StartsWith("> 50\n< more\n> 75\n"));
        EXPECT_EQ(shell(finding["replay"]).status, 1);
    }
}

TEST_F(Checkers, AnInteractiveProgramThatAsksAndNeverReadsIsRejected) {
    const Words options = {"--interactor", "jury/testlib_interactor.sh", "--time-limit", "300ms"};
    EXPECT_EQ(verdict(write("asks.sh", "#!/bin/sh\nexec yes 1"), "50\n", "", options), "WA");
    EXPECT_EQ(verdict(write("waits.sh", "#!/bin/sh\nread reply"), "50\n", "", options), "TLE");
    EXPECT_EQ(verdict(write("dies.sh", "#!/bin/sh\necho 1; exit 4"), "50\n", "", options), "RE");
    EXPECT_EQ(
        verdict("waits.sh", "50\n", "", {"--interactor", write("crash.sh", "#!/bin/sh\nkill -SEGV $$")}),
        "JE");
}

TEST_F(Checkers, OneThatAcceptsAnythingWithoutAnAnswerProvesNothing) {
    write("lax.sh", "#!/bin/sh\n[ ! -s \"$3\" ] || cmp -s \"$2\" \"$3\" || exit 1");
    EXPECT_EQ(
        gauntlet({"judge", "/bin/cat", "--checker", "lax.sh", "--case", write("lonely.in", "1")}).status, 2);
}

TEST_F(Checkers, BrokenScriptsOfTheJuryBlameNobodyElse) {
    EXPECT_EQ(verdict("/bin/cat", "1", "1", {"--checker", write("typo.sh", "#!/bin/sh\nif then")}), "JE");
    EXPECT_EQ(gauntlet({"validate", "one.in", "--validator", write("typo.py", "prnit(1)")}).status, 3);
    const Words hangs = {"--interactor", "testlib:" + write("naps.sh", "#!/bin/sh\nsleep 100"),
                         "--time-limit", "100ms"};
    EXPECT_EQ(verdict("/bin/cat", "1", "1", hangs), "JE");
}

TEST_F(Checkers, WhatAnInteractorWritesIsHeldAgainstTheAnswer) {
    // It also closes its output, which the solution waits for.
    const Words options = {"--interactor", write("relay.sh", "#!/bin/sh\ncat \"$1\"; exec >&-; cat >\"$2\"")};
    EXPECT_EQ(verdict("/bin/cat", "7\n", "7", options), "AC");
    EXPECT_EQ(verdict("/bin/cat", "7\n", "8", options), "WA");
    EXPECT_EQ(gauntlet(Words{"stress", write("one.sh", "#!/bin/sh\necho 1"), "--ref", "/bin/cat", "--input",
                             "int n in 1..2"} +
                       options)
                  .status,
              1);
}

TEST_F(Checkers, AKattisInteractorThatCrashesOnTheTrialCallIsStillKnown) {
    write("ask.py", "import sys\nright = 6 * 7\nprint(5, flush=True)\nsys.exit(right + (int(input()) != 5))");
    EXPECT_EQ(verdict(write("echo.sh", "#!/bin/sh\nread n; echo $n"), "", "", {"--interactor", "ask.py"}),
              "AC");
}

}  // namespace
}  // namespace gauntlet
