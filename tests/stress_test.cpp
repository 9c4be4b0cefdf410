// The search: what it finds, what it counts, and whom it blames.
#include <csignal>

#include "base/text.h"
#include "tests/command.h"

namespace gauntlet {
namespace {

#ifdef __x86_64__
constexpr bool has_fast_launch = true;
#else
constexpr bool has_fast_launch = false;
#endif

class Stress : public CommandTest {
protected:
    Stress() {
        for (const fs::path& file : list_folder(data("sum"))) copy("sum" / file.filename());
    }

    Printed stress(const Words& words) const {
        return gauntlet(Words{"stress", "--json", "--seed", "1"} + words);
    }
    std::string input_of(const Document& finding) const {
        return read(finding.at("input").get<std::string>());
    }

    const Words small_ = {"--input", "int n in 1..20; int a[n] in 1..1e9", "--no-checked-builds"};
    const Words large_ = {"--input", "int n in 1..2e5; int a[n] in 1..1e9", "--no-checked-builds"};
    const Words right_ = {"--ref", "right.c"};
    const Words until_found_ = {"--for", "60s"};
};

TEST_F(Stress, AWrongProgramIsCaughtInEveryLaunchModeAndChecker) {
    for (const std::string option : {"--launch=plain", "--launch=fork", "--launch=snapshot",
                                     "--checker=exact", "--checker=nocase", "--checker=float:0.1"}) {
        const Printed run = stress(
            Words{"pair.c", option, "--out", option.substr(2), "--cases", "100000", "--shrink-for", "2s"} +
            right_ + small_);
        EXPECT_EQ(run.status, 1) << run;
        EXPECT_EQ(token_count(input_of(run.json()["findings"][0])), 4) << option;
        if (option.starts_with("--launch=") && has_fast_launch) {
            EXPECT_EQ(run.json()["programs"][0]["launch"], option.substr(option.find('=') + 1)) << run;
        }
    }
}

TEST_F(Stress, AFindingIsShrunkExplainedAndReplayed) {
    Document finding =
        stress(Words{"narrow.c", small_[0], small_[1], "--time-limit", "2s"} + right_).json()["findings"][0];
    EXPECT_EQ(finding["verdict"], "WA");
    EXPECT_EQ(token_count(input_of(finding)), 4);
    EXPECT_THAT(finding["cause"].dump(), HasSubstr("signed integer overflow"));
    EXPECT_THAT(finding["replay"], HasSubstr("--time-limit 2s"));
    EXPECT_EQ(shell("cd / && " + finding["replay"].get<std::string>()).status, 1);
}

TEST_F(Stress, CrashesAndHangsShrinkToTheirExactMinimum) {
    EXPECT_EQ(input_of(stress(Words{"crash.c"} + right_ + small_).json()["findings"][0]), "3\n1 1 6\n");
    Document hang = stress(Words{"hang.c", "--time-limit", "400ms"} + right_ + small_).json()["findings"][0];
    EXPECT_EQ(hang["verdict"], "TLE");
    EXPECT_EQ(input_of(hang), "2\n1 3\n");
}

TEST_F(Stress, ConstantsOfTheSourceAreTried) {
    EXPECT_EQ(input_of(stress(Words{"constant.c"} + right_ + small_ + until_found_).json()["findings"][0]),
              "1\n73915\n");
}

TEST_F(Stress, ExactlyTheCasesAskedForAreCounted) {
    for (const char* jobs : {"1", "3"}) {
        const Printed run = stress(Words{"twin.c", "--cases", "777", "-j", jobs} + right_ + large_);
        EXPECT_EQ(run.status, 0) << run;
        EXPECT_EQ(run.json()["cases"], 777);
        EXPECT_EQ(run.json()["coverage"]["fields"][0]["compared"], nlohmann::json({1, 200000}));
    }
}

TEST_F(Stress, ASeedFixesTheFindingForAnyJobs) {
    std::set<std::string> inputs;
    for (const std::string jobs : {"1", "2", "5"})
        inputs.insert(
            input_of(stress(Words{"narrow.c", "--cases", "5000", "-j", jobs, "--out", jobs} + right_ + small_)
                         .json()["findings"][0]));
    EXPECT_EQ(inputs.size(), 1);
}

TEST_F(Stress, ABruteForceIsKeptToWhatItCopesWithAndTheRestStillRuns) {
    const Words brute = {"--ref", "brute.c", "--time-limit", "300ms"};
    Document clean = stress(Words{"twin.c", "--cases", "500"} + brute + large_).json();
    EXPECT_EQ(clean["status"], 0) << clean;
    EXPECT_EQ(clean["coverage"]["slow_references"][0], "brute.c");
    EXPECT_LT(clean["coverage"]["fields"][0]["compared"][1], 40);
    EXPECT_EQ(clean["coverage"]["fields"][0]["run"][1], 200000);

    const Printed run =
        gauntlet(Words{"stress", "largest.c", "--shrink-for", "500ms"} + brute + large_ + until_found_);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, HasSubstr(" 200000\n"));
    EXPECT_LT(run.out.size(), 1500);
}

TEST_F(Stress, TheJurysFailuresAreNotTheSubmissions) {
    const auto blamed = [&](const Words& words) {
        const Printed run = stress(words);
        EXPECT_EQ(run.status, 3) << run;
        Document finding = run.json()["findings"][0];
        return finding["verdict"] == "JE" ? finding["program"] : finding;
    };
    EXPECT_EQ(blamed(Words{"right.c", "--ref", "crash.c"} + small_), "crash.c");
    EXPECT_EQ(blamed(Words{"/bin/false", "--ref", write("false.sh", "#!/bin/sh\nexit 1")} + small_),
              "false.sh");
    EXPECT_EQ(blamed(Words{"twin.c", "--gen", "false.sh"} + right_), "false.sh");
    EXPECT_EQ(blamed(Words{"twin.c", "--gen", "gen.c", "--gen-args", "{seed} 0", "--validator", "valid.c"} +
                     right_),
              "gen.c");
    EXPECT_EQ(blamed({"right.c", "--ref", "shifty.c", small_[0], small_[1]}), "shifty.c");
    EXPECT_EQ(stress(Words{"right.c", "--ref", write("bad.c", "?")} + small_).status, 3);
}

TEST_F(Stress, ComparingNothingIsNoPass) {
    EXPECT_EQ(stress(Words{"right.c", "--cases", "20"} + small_).status, 2);
    EXPECT_EQ(
        stress(Words{"twin.c", "--cases", "50", "--gen", write("same.sh", "#!/bin/sh\necho 1 5")} + right_)
            .status,
        2);
    EXPECT_EQ(stress(Words{"twin.c", "--for", "300ms", "--validator", "/bin/false"} + right_ + small_).status,
              2);
    EXPECT_EQ(stress({"twin.c", "--ref", "brute.c", "--for", "500ms", "--time-limit", "100ms", "--input",
                      "int n in 50..60; int a[n] in 1..9"})
                  .status,
              2);
    EXPECT_EQ(gauntlet({"judge", "right.c", "--case", write("lonely.in", "1 1")}).status, 2);
    EXPECT_EQ(stress(Words{"crash.c"} + small_).status, 1);
}

TEST_F(Stress, WithoutAReferenceProgramsThatDisagreeAreGrouped) {
    const Printed run = stress(Words{"right.c", "pair.c", "twin.c"} + small_ + until_found_);
    EXPECT_EQ(run.status, 1);
    Document finding = run.json()["findings"][0];
    EXPECT_EQ(finding["verdict"], "DIFFER");
    EXPECT_EQ(finding["answers"][0]["programs"], nlohmann::json({"right.c", "twin.c"}));
    EXPECT_EQ(finding["answers"][1]["programs"], nlohmann::json({"pair.c"}));
    EXPECT_EQ(input_of(finding), "3\n1 6 6\n");
    EXPECT_EQ(shell(finding["replay"]).status, 1);
}

TEST_F(Stress, SeveralFailuresAreGroupedByCause) {
    Document findings =
        stress(Words{"narrow.c", "crash.c", "narrow_too.c", "--cases", "100000"} + right_ + small_)
            .json()["findings"];
    ASSERT_EQ(findings.size(), 3);
    std::map<std::string, int> groups;
    for (const Document& finding : findings) groups[finding["program"]] = finding["group"];
    EXPECT_EQ(groups["narrow.c"], groups["narrow_too.c"]);
    EXPECT_NE(groups["narrow.c"], groups["crash.c"]);
}

TEST_F(Stress, AFailureThatDoesNotRepeatIsFlaky) {
    // One in 4,096 failures repeats four times in a row, so a second try settles it.
    const auto is_flaky = [&] {
        return stress(Words{"flaky.c"} + right_ + small_ + until_found_).json()["findings"][0]["flaky"] ==
               true;
    };
    EXPECT_TRUE(is_flaky() || is_flaky());
}

TEST_F(Stress, FindingsRunFirstNextTimeAndOnlyForTheirOwnProblem) {
    const std::string saved =
        stress(Words{"constant.c"} + right_ + small_ + until_found_).json()["findings"][0]["input"];
    write("hidden.c", "#include \"constant.c\"");
    EXPECT_EQ(stress(Words{"hidden.c", "--cases", "1"} + right_ + small_).json()["findings"][0]["input"],
              saved);
    EXPECT_EQ(gauntlet(Words{"judge", "hidden.c"} + right_ + small_).status, 1);
    EXPECT_EQ(stress(Words{"hidden.c", "--cases", "1"} + right_ + large_).status, 0);
    write(saved, "1\n73915 spoilt\n");
    EXPECT_THAT(stress(Words{"hidden.c", "--cases", "1"} + right_ + small_).out,
                HasSubstr("no longer a valid input"));
}

TEST_F(Stress, AGeneratorsInputsShrinkByAValidatorOrByInference) {
    const Words common = Words{"pair.c", "--gen", "gen.c", "--no-checked-builds"} + right_ + until_found_;
    Document inferred = stress(common + Words{"--out", "a"}).json()["findings"][0];
    EXPECT_EQ(inferred["guess"], "3\n1 6 6\n");
    EXPECT_NE(input_of(inferred), "3\n1 6 6\n");
    Document validated =
        stress(common + Words{"--out", "b", "--validator", "valid.c", "--gen-args", "{seed} [8..12]"})
            .json()["findings"][0];
    EXPECT_EQ(input_of(validated), "3\n1 6 6\n");
    EXPECT_FALSE(validated.contains("guess"));
}

TEST_F(Stress, ShrinkTakesAnInputFromElsewhere) {
    write("big.in", "9\n4 8 8 1 2 30 9 9 7\n");
    const Words common = Words{"shrink", "pair.c", "--case", "big.in", "--json"} + right_;
    EXPECT_EQ(input_of(gauntlet(common + small_).json()["findings"][0]), "3\n1 6 6\n");
    const Document without_spec = gauntlet(common + Words{"--no-checked-builds"}).json()["findings"][0];
    EXPECT_EQ(input_of(without_spec), read("big.in"));
    EXPECT_EQ(token_count(without_spec["guess"].get<std::string>()), 4);
    EXPECT_EQ(gauntlet(Words{"shrink", "twin.c", "--case", "big.in"} + right_ + small_).status, 2);
}

TEST_F(Stress, AnInterruptKeepsTheBestSoFar) {
    write("slow.sh", "#!/bin/sh\nsleep 0.3; read n; read first rest; [ $n -lt 5 ]");
    write("big.in", gauntlet({"gen", "--input", large_[1], "--edge", "largest", "--size", "2000"}).out);
    Process run = start(Words{"shrink", "slow.sh", "--case", "big.in", "--json", "--for", "100s"} + large_);
    ASSERT_TRUE(eventually([&] { return run.errors_so_far().find("shrinking") != std::string::npos; }));
    run.signal(SIGINT);
    const Printed printed = run.wait();
    EXPECT_EQ(printed.status, 130);
    EXPECT_LT(token_count(input_of(printed.json()["findings"][0])), 2001);
}

TEST_F(Stress, AFindingThatCannotBeSavedIsStillShown) {
    write("blocked/findings", "a file where the folder should be");
    const Printed run = gauntlet(Words{"stress", "crash.c", "--out", "blocked"} + right_ + small_);
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr("1 1 6"), HasSubstr("not saved")));
}

TEST_F(Stress, ASolverNamedByItsPathIsNotItsOwnReference) {
    write("input.spec", small_[1]);
    write("problem.toml", "[[solver]]\nfile = 'narrow.c'\n[[solver]]\nfile = 'right.c'");
    EXPECT_EQ(stress({"narrow.c", "--no-checked-builds", "--shrink-for", "100ms"}).status, 1);
    write("problem.toml", "[[solver]]\nfile = 'narrow.c'\nreference = true");
    EXPECT_EQ(stress({"narrow.c", "--no-checked-builds", "--cases", "20"}).status, 2);
}

TEST_F(Stress, AReferenceThatIsSlowInAValueDoesNotStallTheSearch) {
    write("loop.c", "#define FAULT for (volatile long long s = 0; s < sum; s++) {}\n#include \"body.h\"");
    write("square.c", "#define FAULT sum += sum == 13 * 13\n#include \"body.h\"");
    const Printed run = stress({"square.c", "--ref", "loop.c", "--input", "\"1\"; int x in 1..1e18",
                                "--time-limit", "100s", "--for", "60s", "--no-checked-builds"});
    EXPECT_EQ(input_of(run.json()["findings"][0]), "1\n169\n");
}

TEST_F(Stress, StoredTestsThatDoNotFitAreNamedAndAStuckGeneratorFailsJudgeToo) {
    for (int test = 0; test < 30; ++test) write("t/" + std::to_string(test) + ".in", "1 1");
    const Words slow = {write("slow.sh", "#!/bin/sh\nsleep 0.1; echo 1"),
                        "--input",
                        "\"1 1\"",
                        "--tests",
                        "t",
                        "--for",
                        "200ms",
                        "-j1"};
    EXPECT_THAT(stress(slow + right_).json()["objections"].dump(), HasSubstr("did not run"));
    EXPECT_EQ(
        gauntlet(Words{"judge", "twin.c", "--gen", write("same.sh", "#!/bin/sh\necho 1 5")} + right_).status,
        2);
}

TEST_F(Stress, FindingsFromOneFolderOfTestsStayWithIt) {
    for (const std::string numbers : {"3\n1 2 3", "4\n9 7 8 2", "5\n4 6 1 9 3"})
        write("a/" + numbers.substr(0, 1) + ".in", numbers);
    ASSERT_EQ(stress(Words{"crash.c", "--tests", "a", "--no-checked-builds"} + right_).status, 1);
    write("b/1.in", "1\n5");
    EXPECT_EQ(stress(Words{"crash.c", "--tests", "b", "--no-checked-builds", "--cases", "5"} + right_).status,
              0);
}

}  // namespace
}  // namespace gauntlet
