// A contestant's folder: no arguments, --watch, editors' tests, --add-test; and a coach's class.
#include <csignal>
#include <thread>

#include "base/text.h"
#include "tests/command.h"

namespace gauntlet {
namespace {

const std::string adds = "#!/bin/sh\nread a b; echo $((a + b))\n";
const std::string fails_at_seven = "#!/bin/sh\nread a b; echo $((a + b + (a == 7)))\n";

class Editors : public CommandTest {
protected:
    Editors() {
        write("input.spec", "int a in 1..9, b in 1..9\n");
        write("sol.sh", fails_at_seven);
        write("brute.sh", adds);
    }

    static std::string first_line(const Printed& run) { return run.err.substr(0, run.err.find('\n')); }
};

TEST_F(Editors, TheUsualNamesStandForACommandThatIsPrinted) {
    write("samples/1.in", "7 5\n");
    write("samples/1.out", "12\n");
    write("check.sh", "while true; do :; done\n");
    for (const std::string command : {"stress", "judge"}) {
        const Printed run = gauntlet({command, "--json"});
        EXPECT_EQ(first_line(run),
                  "gauntlet " + command + " sol.sh --ref brute.sh --input input.spec -p . --json");
        EXPECT_EQ(run.status, 1) << run;
        EXPECT_EQ(shell(first_line(run)).status, 1);
    }
    EXPECT_THAT(gauntlet({"judge"}).out, HasSubstr("on samples/1"));
}

TEST_F(Editors, FilesThatFitOneRoleEquallyWellAreNamed) {
    write("Main.java", "");
    write("naive.py", "");
    const Printed run = gauntlet({"stress"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr("Main.java or sol.sh"), HasSubstr("brute.sh or naive.py")));
    write("round/a.cpp", "");
    write("round/b2.cpp", "");
    EXPECT_THAT(gauntlet({"stress", "-p", "round"}).err, HasSubstr("round/a.cpp or round/b2.cpp"));
}

TEST_F(Editors, AFileGetsNoRoleThatItCannotHave) {
    write("check.py", "import os\nexit(os.system('diff 1.out 2.out') != 0)\n");
    const Printed run = gauntlet({"judge", "--case", write("1.in", "1 2\n")});
    EXPECT_EQ(run.status, 0) << run;
    EXPECT_THAT(run.err, HasSubstr("check.py is not used"));

    write("set/problem.toml", "validator = 'val.py'\n");
    write("set/val.py", "");
    write("set/model.py", "");
    EXPECT_THAT(gauntlet({"judge", "-p", "set", "--ref", "set/model.py@python"}).err,
                HasSubstr("no program to run"));
}

TEST_F(Editors, InAContestsFolderATestStaysWithItsProgram) {
    fs::remove(folder() / "input.spec");
    write("b.sh", "#!/bin/sh\necho other\n");
    const Words add = {"stress",    "sol.sh", "--ref", "brute.sh", "--input", "int a in 7..7, b in 1..2",
                       "--add-test"};
    write("tests/b_input0.txt", "7 2\n");
    write("tests/b_output0.txt", "other\n");
    EXPECT_THAT(gauntlet({"judge", "brute.sh"}).err, HasSubstr("b_input0.txt is not used"));
    EXPECT_THAT(gauntlet({"judge", "brute.sh", "--tests", "tests"}).out, HasSubstr("may be a test of b.sh"));
    EXPECT_THAT(gauntlet(add).out, HasSubstr("added   sol_1.in"));
    EXPECT_EQ(read("sol_1.in") + read("sol_1.ans"), "7 1\n8\n");
    EXPECT_EQ(gauntlet({"judge", "b.sh"}).status, 0);
}

TEST_F(Editors, AFolderWithSolversAndANamedProgramKeepTheirMeaning) {
    EXPECT_EQ(gauntlet({"stress", "sol.sh", "--cases", "20"}).status, 2);
    write("problem.toml", "[[solver]]\nfile = 'brute.sh'\nreference = true\n[[solver]]\nfile = 'good.sh'\n");
    write("good.sh", adds + "true\n");
    const Printed run = gauntlet({"stress", "--cases", "81"});
    EXPECT_EQ(run.status, 0) << run;
    EXPECT_THAT(run.all(), Not(HasSubstr("sol.sh")));
}

TEST_F(Editors, TheFoldersCheckerAlsoJudgesANamedProgramUnlessTheInputsAreOthers) {
    write("sol.sh", "#!/bin/sh\nread a b; echo $b $a\n");
    write("brute.sh", "#!/bin/sh\ncat\n");
    write("check.py",
          "import sys\ngiven, got = (sorted(open(name).read().split()) for name in "
          "sys.argv[1:3])\nexit(given != got)\n");
    write("input.spec", "int a in 1..2, b in 3..4\n");
    for (const std::string command : {"stress", "time", "hack"}) {
        const Printed run = gauntlet({command, "sol.sh", "--ref", "brute.sh", "--cases", "4"});
        EXPECT_EQ(first_line(run),
                  "gauntlet " + command + " --checker check.py sol.sh --ref brute.sh --cases 4");
        EXPECT_EQ(run.status, 0) << run;
    }
    EXPECT_EQ(gauntlet({"stress", "sol.sh", "--ref", "brute.sh", "--checker", "tokens"}).status, 1);
    EXPECT_EQ(
        gauntlet({"stress", "sol.sh", "--ref", "brute.sh", "--input", "int a in 1..2, b in 5..6"}).status, 1);
    EXPECT_EQ(gauntlet({"judge", "sol.sh", "./check.py", "--ref", "brute.sh"}).status, 0);
    EXPECT_EQ(
        gauntlet({"judge", "sol.sh", "--ref", "brute.sh", "-p", ".", "--input", "int a in 1..2, b in 5..6"})
            .status,
        0);
    const Printed from_above =
        shell("mkdir other && cd other && gauntlet judge ../sol.sh --ref ../brute.sh --input ../input.spec");
    EXPECT_EQ(from_above.status, 0) << from_above;
}

TEST_F(Editors, EveryCommandAsksTheFoldersFilesWhichInputsAreValid) {
    write("input.spec", "int a in 1..2, b in 1..2\n");
    write("sol.sh", "#!/bin/sh\nread a b; [ $a != $b ] && echo 1\n");
    write("brute.sh", "#!/bin/sh\nread a b; [ $a != $b ] || exit 43; echo 1\n");
    for (const std::string command : {"time", "hack"}) {
        const Printed run = gauntlet({command, "--cases", "4"});
        EXPECT_THAT(first_line(run), HasSubstr("--ref brute.sh"));
        EXPECT_THAT(run.out, Not(HasSubstr("RE"))) << run;
        EXPECT_EQ(gauntlet({command, "sol.sh", "--cases", "40"}).status, 1);
        fs::remove_all(folder() / ".gauntlet");
    }
    EXPECT_EQ(gauntlet({"validate", write("1.in", "1 1\n")}).status, 0);
    write("validator.sh", "#!/bin/sh\nread a b; [ $a != $b ]\n");
    EXPECT_NE(gauntlet({"validate", "1.in"}).status, 0);
}

TEST_F(Editors, AFindingIsAddedOnceWithItsAnswerAndAGuessNever) {
    write("sol_input0.txt", "1 2\n");
    write("sol_output0.txt", "3\n");
    write("input.spec", "# Drafted from samples\nint a in 1..9, b in 1..9\n");
    EXPECT_THAT(gauntlet({"stress", "--add-test"}).out, HasSubstr("only a guess"));
    EXPECT_FALSE(is_file(folder() / "sol_input1.txt"));
    write("input.spec", "int a in 1..9, b in 1..9\n");
    EXPECT_THAT(gauntlet({"stress", "--add-test"}).out, HasSubstr("added   sol_input1.txt"));
    EXPECT_EQ(read("sol_input1.txt") + read("sol_output1.txt"), "7 1\n8\n");
    EXPECT_EQ(gauntlet({"stress", "--add-test"}).status, 1);
    EXPECT_FALSE(is_file(folder() / "sol_input2.txt"));
    EXPECT_THAT(gauntlet({"stress", "-p", "duel", "--add-test"}).err, HasSubstr("--tests"));
}

TEST_F(Editors, AFailureWithoutAKnownAnswerIsNotAdded) {
    const Printed run = gauntlet({"stress", write("crash.sh", "#!/bin/sh\nexit 1\n"), "sol.sh", "brute.sh",
                                  "--max", "a=6", "--cases", "5", "--add-test"});
    EXPECT_EQ(run.status, 1) << run;
    EXPECT_THAT(run.out, HasSubstr("no test was added"));
    EXPECT_FALSE(is_folder(folder() / "tests"));
}

TEST_F(Editors, APastedTestIsJudgedAndCanBeReplayed) {
    EXPECT_EQ(shell("printf '1 2' | gauntlet judge --case -").status, 0);
    const Printed run = shell("printf '7 2\\r\\n' | gauntlet judge --case - --json");
    EXPECT_EQ(run.status, 1) << run;
    EXPECT_EQ(shell(run.json()["findings"][0]["replay"].get<std::string>()).status, 1);
    EXPECT_THAT(shell("gauntlet judge --case - </dev/null").err, HasSubstr("nothing was pasted"));
}

TEST_F(Editors, CphGivesItsTestsAndTheJudgesLimits) {
    const std::string file = ".cph/.sol.sh_" + std::string(32, '0') + ".prob";
    const std::string rest = R"("timeLimit":2500,"memoryLimit":64,"tests":[{"input":"7 1","output":"8"}]})";
    write(file, "{" + rest);
    const Document result = gauntlet({"judge", "--json"}).json();
    EXPECT_EQ(result["results"][0]["test"], "cph-1");
    EXPECT_EQ(result["results"][0]["verdict"], "WA");
    EXPECT_THAT(gauntlet({"stress", "--input", "int a in 7..7, b in 2..3"}).out,
                HasSubstr("--time-limit 2.5s --memory-limit 64MiB"));
    EXPECT_EQ(gauntlet({"judge", "--time-limit", "4s", "--json"}).json()["time_limit_ms"], 4000);

    write(file, R"({"customCheckerPath":"check.py",)" + rest);
    EXPECT_THAT(gauntlet({"judge", "sol.sh"}).out,
                testing::AllOf(HasSubstr("need a --checker"), Not(HasSubstr("cph-1"))));
}

TEST_F(Editors, APlaceHasALineThatEditorsCanJumpTo) {
    if (!is_installed("python3")) GTEST_SKIP();
    write("1.in", "1 2\n");
    for (const auto& [code, line] :
         {std::pair("\n1 // 0\n", "\na.py:2: error: RE"), {"\n\nif\n", "\na.py:3: error: CE"}})
        EXPECT_THAT(gauntlet({"judge", write("a.py", code), "--case", "1.in"}).out, HasSubstr(line));
}

TEST_F(Editors, AClassIsJudgedIntoATableWhoseTextStaysText) {
    write("tests/=1+1.in", "7 2\n");
    write("tests/=1+1.out", "9\n");
    write("class/ann.sh", adds);
    write("class/bo;=2, \"b\"/sol.sh", fails_at_seven);
    write("class/cy.sh", "\xff\xfe\x01");
    write("class/dee.hs", "main = return ()\n");
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(gauntlet({"judge", "class", "--tests", "tests", "--csv", "marks.csv"}).status, 1);
    EXPECT_THAT(
        split_words(replaced(read("marks.csv"), " ", "_")),
        testing::ElementsAre("program,verdict,passed,tests,points,cpu_ms,memory_kb,failed_test,message,'=1+1",
                             testing::MatchesRegex("class/ann.sh,AC,1,1,,[0-9.]+,[0-9]+,,,AC"),
                             testing::MatchesRegex(R"("class/bo;'=2,_""b""/sol.sh",WA,0,1,.*,'=1\+1,.*,WA)"),
                             testing::MatchesRegex("class/cy.sh,-,0,1,.*UTF-16.*"),
                             testing::MatchesRegex("class/dee.hs,-,0,1,.*is_skipped.*")));

    const std::string marked = replaced(read("marks.csv"), "\n", ",good\n");
    write("marks.csv", marked);
    EXPECT_EQ(gauntlet({"judge", "class", "--tests", "tests", "--csv", "marks.csv"}).status, 2);
    EXPECT_EQ(read("marks.csv"), marked);
}

TEST_F(Editors, AReportWithChangedCellsIsKeptUnderAnotherName) {
    write("tests/1.in", "4 5\n");
    write("tests/1.out", "9\n");
    write("class/ann.sh", adds);
    const Words judge = {"judge", "class", "--tests", "tests", "--csv", "marks.csv"};
    for (int run = 0; run < 2; ++run) EXPECT_THAT(gauntlet(judge).err, Not(HasSubstr("kept")));
    EXPECT_FALSE(is_file(folder() / "marks.csv.bak"));

    for (const std::string copy : {"marks.csv.bak", "marks.csv.bak2"}) {
        const std::string marked = replaced(read("marks.csv"), "AC,1,1,,", "AC,1,1,75,");
        write("marks.csv", marked);
        const Printed printed = gauntlet(judge);
        EXPECT_EQ(printed.status, 0) << printed;
        EXPECT_THAT(printed.err, HasSubstr("kept as " + copy + "\n"));
        EXPECT_EQ(read(copy), marked);
        EXPECT_THAT(read("marks.csv"), HasSubstr("AC,1,1,,"));
    }
}

class Watching : public Editors {
protected:
    void watch(const std::string& command) {
        watcher.emplace(Words{"/bin/sh", "-c", "exec \"$0\" " + command + " --watch >&2", executable()},
                        folder(), environment);
    }

    // What it has printed since the last time, once it waits again.
    std::string next_run() {
        std::size_t end = std::string::npos;
        EXPECT_TRUE(eventually([&] {
            return (end = watcher->errors_so_far().find("Waiting for a file", seen)) != std::string::npos;
        }));
        const std::size_t start = std::exchange(seen, end + 1);
        return watcher->errors_so_far().substr(start, end - start);
    }

    std::optional<Process> watcher;
    std::size_t seen = 0;
};

TEST_F(Watching, EachSaveSaysFirstWhetherTheLastFindingIsFixed) {
    fs::remove(folder() / "sol.sh");
    fs::create_symlink(write("real.md", ""), folder() / "link.md");
    watch("stress --add-test --html run.html --markdown link.md");
    EXPECT_THAT(next_run(), HasSubstr("no program to run"));
    write("sol.sh", fails_at_seven);
    EXPECT_THAT(next_run(), HasSubstr("WA  sol.sh"));
    write(".sol.sh.swp", "");
    write("a.out", "");
    std::this_thread::sleep_for(Seconds(0.3));
    EXPECT_THAT(watcher->errors_so_far().substr(seen), Not(HasSubstr("has changed")));

    write("input.spec", "int a in 1..9, b in\n");
    EXPECT_THAT(next_run(), HasSubstr("input.spec:1:"));
    EXPECT_FALSE(is_file(folder() / "run.html"));
    write("input.spec", "int a in 1..9, b in 1..2\n");
    EXPECT_THAT(next_run(), testing::ContainsRegex("still wrong  sol.sh.*WA  sol.sh"));
    write("sol.sh", adds + "true\n");
    EXPECT_THAT(next_run(), testing::ContainsRegex("fixed  sol.sh.*OK"));
    watcher->signal(SIGINT);
    EXPECT_EQ(watcher->wait().status, 130);
}

TEST_F(Watching, AReportThatIsEditedBetweenRunsIsKept) {
    write("tests/1.in", "4 5\n");
    write("tests/1.out", "9\n");
    watch("judge sol.sh --tests tests --csv marks.csv");
    next_run();
    const std::string marked = replaced(read("marks.csv"), "\n", ",good\n");
    write("marks.csv", marked);
    write("sol.sh", adds + "true\n");
    EXPECT_THAT(next_run(), HasSubstr("kept as marks.csv.bak\n"));
    EXPECT_EQ(read("marks.csv.bak"), marked);
    EXPECT_THAT(read("marks.csv"), Not(HasSubstr("good")));
}

TEST_F(Watching, AHeaderThatDoesNotExistYetIsWaitedFor) {
    write("a.c", "#include <stdio.h>\n#include \"lib/answer.h\"\nint main(void) { puts(ANSWER); }\n");
    write("a_1.in", "1 2\n");
    write("a_1.ans", "3\n");
    watch("judge a.c --no-checked-builds");
    EXPECT_THAT(next_run(), HasSubstr("CE  a.c"));
    write("lib/answer.h", "#define ANSWER \"4\"\n");
    EXPECT_THAT(next_run(), HasSubstr("WA  a.c"));
    write("lib/answer.h", "#define ANSWER \"3\"\n");
    EXPECT_THAT(next_run(), HasSubstr("fixed  a.c"));
}

TEST_F(Watching, ARunThatIsOutOfDateIsDropped) {
    write("sol.sh", "#!/bin/sh\nsleep 500\n");
    watch("stress --time-limit 500s");
    ASSERT_TRUE(eventually([&] { return !fs::is_empty(scratch()); }));
    write("sol.sh", fails_at_seven);
    EXPECT_THAT(next_run(), testing::AllOf(HasSubstr("WA  sol.sh"), Not(HasSubstr("interrupted"))));
}

}  // namespace
}  // namespace gauntlet
