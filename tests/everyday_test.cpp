// Slips in the files that people paste, name and save, and in the options that they leave out.
#include "tests/command.h"

namespace gauntlet {
namespace {

class Everyday : public CommandTest {
protected:
    Everyday() { write("sum.sh", "#!/bin/sh\nread a b\necho $((a + b))\n"); }

    // What is said of sum.sh, or of another program, on one test that it fails.
    std::string failure_on(std::string_view input, std::string_view answer, const Words& more = {"sum.sh"}) {
        write("t.out", answer);
        const Printed run = gauntlet(Words{"judge", "--case", write("t.in", input)} + more);
        EXPECT_EQ(run.status, 1) << run;
        return run.out;
    }

    std::string script(const std::string& name, const std::string& body) {
        return write(name, "#!/bin/sh\n" + body + "\n");
    }
};

TEST_F(Everyday, APastedCharacterIsNamedWithItsPlace) {
    EXPECT_THAT(failure_on("1 2\n", "3\u00a0\n"),
                HasSubstr("stored answer has a no-break space (U+00A0) at line 1, column 2"));
    EXPECT_THAT(failure_on("1 \u22122\n", "-1\n"),
                HasSubstr("input has a typeset minus sign (U+2212) at line 1, column 3"));
    EXPECT_THAT(failure_on("1 2\n", "4\n"), Not(HasSubstr("note")));
    EXPECT_THAT(gauntlet({"judge", "sum.sh", "--checker", "float:1e\u20136"}).err, HasSubstr("an en dash"));
}

TEST_F(Everyday, LinesThatStrayFromTheSpecAreNamed) {
    const Words program = {"sum.sh", "--input", "int a in 1..9, b in 1..9"};
    EXPECT_THAT(failure_on("\n1 2\n", "3\n", program),
                HasSubstr("line 1 of the input has 0 tokens, where the spec has 2"));
    EXPECT_THAT(failure_on("1  2 \n\n", "4\n", program), Not(HasSubstr("note")));
}

TEST_F(Everyday, AFailureThatAnOptionWouldEndNamesIt) {
    EXPECT_THAT(failure_on("1\n", "YES\n", {script("yes.sh", "echo Yes")}), HasSubstr("--checker nocase"));
    EXPECT_THAT(failure_on("1\n", "1 2\n", {script("order.sh", "echo 2 1")}),
                HasSubstr("only the order differs"));
    EXPECT_THAT(failure_on("1\n", "0.3333333\n", {script("third.sh", "echo 0.333333")}),
                HasSubstr("--checker float:1e-6"));
    EXPECT_THAT(failure_on("1\n", "10000000\n", {script("whole.sh", "echo 10000001")}),
                Not(HasSubstr("float")));
    EXPECT_THAT(failure_on("1\n", "1\n", {write("files.py", "open(\"output.txt\", \"w\").write(\"1\")\n")}),
                HasSubstr("--file-io"));
}

TEST_F(Everyday, FilesThatOnlyLookLikeTestsAreNamed) {
    write("p/samples/1.in", "1 2\n");
    write("p/samples/1.ans", "3\n");
    write("p/samples/1.out", "3");
    write("p/samples/README.txt", "");
    const auto judged = [&] { return gauntlet({"judge", "sum.sh", "-p", "p", "--json"}).json(); };
    EXPECT_EQ(judged()["warnings"].dump(), "[]");
    write("p/samples/1.out", "4\n");
    write("p/samples/2.in.txt", "1 2\n");
    write("p/samples/2.out", "9\n");
    write("p/Input.spec", "int a in 1..9, b in 1..9");
    const Document result = judged();
    EXPECT_THAT(result["warnings"].dump(),
                HasSubstr("1.ans is used as the answer, but p/samples/1.out is different"));
    EXPECT_THAT(result["objections"].dump(),
                testing::AllOf(HasSubstr("2.in.txt and 1 more file are not used"),
                               HasSubstr("Input.spec is not used")));
    EXPECT_THAT(gauntlet({"validate", "-p", "p"}).err, HasSubstr("its name must be input.spec"));
}

TEST_F(Everyday, ANightWithNothingToGenerateFromSaysSo) {
    write("p/samples/1.in", "1 2\n");
    write("p/samples/1.out", "3\n");
    write("p/problem.toml", "[[solver]]\nfile = '../sum.sh'\n");
    const Printed night = gauntlet({"nightly", "-p", "p", "--cases", "1", "--skip", "timing"});
    EXPECT_EQ(night.status, 2) << night;
    EXPECT_THAT(night.out, HasSubstr("only the stored tests ran"));
}

TEST_F(Everyday, InitCopiesNoTestTwiceAndSeesDecimals) {
    write("tests/1.in", "1 3\n");
    write("tests/1.out", "0.333333333\n");
    const Printed run = gauntlet({"init", ".", "--tests", "tests"});
    ASSERT_EQ(run.status, 0) << run;
    EXPECT_FALSE(is_folder(folder() / "samples"));
    EXPECT_THAT(read("problem.toml"), HasSubstr("checker = \"tokens\""));
    EXPECT_THAT(run.err, HasSubstr("checker = \"float:1e-6\""));
}

TEST_F(Everyday, InitLosesNoAnswer) {
    for (const std::string known : {"p/tests/1", "q/samples/1"}) {
        const std::string problem = known.substr(0, 1);
        write(known + ".in", "1 2\n");
        write(known + ".out", "3\n");
        write("1.out", "4\n");
        ASSERT_EQ(gauntlet({"init", problem, write("1.in", "1 2\n")}).status, 0);
        EXPECT_EQ(gauntlet({"judge", "sum.sh", "-p", problem}).status, 1) << known;
    }
}

TEST_F(Everyday, EveryCommandThatTakesAFolderOfTestsNamesTheUnusedOnes) {
    const std::vector<Words> commands = {{"validate", "t", "--input", "int a in 1..9, b in 1..9"},
                                         {"init", "p", "--tests", "t"},
                                         {"judge", "sum.sh", "--ref", "sum.sh", "--tests", "t"}};
    write("t/input2.txt", "1 2\n");
    for (const int status : {2, 0}) {
        for (const Words& command : commands) {
            const Printed run = gauntlet(command);
            EXPECT_EQ(run.status, command[0] == "judge" ? 2 : status) << run;
            EXPECT_THAT(run.all(), HasSubstr("input2.txt is not used"));
        }
        write("t/1.in", "1 2\n");
        write("t/1.out", "3\n");
    }
}

TEST_F(Everyday, OptionsThatTheCompilerRefusesAreNoCompileError) {
    write("right.cpp", "int main() {}\n");
    write("wrong.cpp", "int main() { cannot find -l\n");
    for (const Words& options : {Words{"--std", "c++19"},
                                 {"--flags=-fno-such"},
                                 {"--flags=-lno-such"},
                                 {"--flags=-Wl,--stack=268435456"}}) {
        const Printed run = gauntlet(Words{"judge", "right.cpp", "--case", write("1.in", "")} + options);
        EXPECT_EQ(run.status, 2) << run;
        EXPECT_THAT(run.err, HasSubstr("does not accept its options"));
    }
    EXPECT_EQ(verdict("wrong.cpp", "", "", {"--std", "c++17"}), "CE");
    EXPECT_EQ(verdict(write("a.c", "int main() {}\n"), "", "", {"--std", "iso9899:1999"}), "AC");
    if (is_installed("clang")) {
        EXPECT_EQ(verdict("a.c", "", "", {"--lang", "clang", "--flags=-Werror"}), "AC");
    }
}

TEST_F(Everyday, AMissingUnitOrQuoteIsSupplied) {
    const auto refusal = [&](const std::string& line) {
        write("p/problem.toml", line);
        return gauntlet({"list", "-p", "p"}).err;
    };
    EXPECT_THAT(refusal("time_limit = 2s  # as on the judge\n"), HasSubstr("write time_limit = \"2s\""));
    EXPECT_THAT(refusal("checker=tokens"), HasSubstr("write checker = \"tokens\""));
    EXPECT_THAT(refusal("memory_limit = '256'"), HasSubstr("write 256MiB"));
    EXPECT_THAT(refusal("memory_limit = '262144'"), HasSubstr("write 262144KiB"));
    EXPECT_THAT(refusal("memory_limit = '268435456'"), HasSubstr("write 268435456B"));
}

TEST_F(Everyday, ABruteForceThatOutgrowsItsMaskIsNamedFirst) {
    write("right.cpp",
          "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << (1LL << n) / 2; }\n");
    write("mask.cpp",
          "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << (1 << n) / 2; }\n");
    const Words duel = {"right.cpp", "--ref", "mask.cpp", "--input", "int n in 1..50", "--json", "--case"};
    const Document shrunk = gauntlet(Words{"shrink"} + duel + Words{write("50.in", "50\n")}).json();
    EXPECT_EQ(shrunk["status"], 3);
    EXPECT_EQ(shrunk["findings"][0]["verdict"], "JE");
    EXPECT_EQ(shrunk["findings"][0]["program"], "mask.cpp");
    const Document judged = gauntlet(Words{"judge"} + duel + Words{write("31.in", "31\n")}).json();
    EXPECT_THAT(judged["findings"][0]["doubt"].dump(),
                HasSubstr("the reference mask.cpp may be the one that is wrong"));
}

TEST_F(Everyday, AReferenceThatOverflowsHidesNoSmallWrongAnswer) {
    const std::string head = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); ";
    write("square.c", head + "printf(\"%d\", n * n % (1 << 30)); }\n");
    write("double.c", head + "printf(\"%d\", n + n); }\n");
    const Words duel = {"double.c", "--ref", "square.c", "--input", "int n in 1..1e6", "--json", "--case"};
    const Printed run = gauntlet(Words{"shrink"} + duel + Words{write("big.in", "999999\n")});
    EXPECT_EQ(run.status, 3) << run;
    std::map<std::string, std::string> inputs;
    const Document findings = run.json()["findings"];
    for (const Document& finding : findings) inputs[finding["verdict"]] = read_file(finding["input"]);
    EXPECT_EQ(inputs, (decltype(inputs){{"JE", "999999\n"}, {"WA", "1\n"}}));
    EXPECT_THAT(findings.dump(), HasSubstr("check the expected answer by hand"));
    for (int night = 0; night < 2; ++night) {
        const Printed again =
            gauntlet({"stress", "double.c", "--ref", "square.c", "--gen", script("gen.sh", "echo 999999")});
        EXPECT_EQ(again.status, 3) << again;
    }
    EXPECT_THAT(gauntlet(Words{"judge"} + duel + Words{write("31.in", "31\n")}).out,
                Not(HasSubstr("1 << 31")));
}

TEST_F(Everyday, ACheckerThatCrashesNamesWhoseOutputItHadAndPassesNobody) {
    write("check.py", "import sys\nopen(sys.argv[2]).read().split()[0]\n");
    const Printed run =
        gauntlet({"stress", script("same.sh", "echo 1"), script("silent.sh", "true"), "--ref", "sum.sh",
                  "--checker", "testlib:check.py", "--input", "int a in 1..9, b in 1..9", "--json"});
    EXPECT_EQ(run.status, 3) << run;
    EXPECT_THAT(run.json()["findings"][0]["notes"].dump(), HasSubstr("judging silent.sh"));
    EXPECT_EQ(run.json()["programs"][1]["verdict"], nullptr);
}

TEST_F(Everyday, SleepingAndSpinningAreTwoCauses) {
    const std::string said = failure_on("1\n", "1\n",
                                        {script("sleeps.sh", "exec sleep 9"),
                                         script("spins.sh", "while :; do :; done"), "--time-limit", "50ms"});
    EXPECT_THAT(said, testing::AllOf(HasSubstr("TLE  sleeps.sh  on"), HasSubstr("TLE  spins.sh  on"),
                                     HasSubstr("  waiting  ")));
}

TEST_F(Everyday, AForgottenFlushIsNamed) {
    write("ask.py", "print(int(__import__('sys').stdin.readline()), flush=True)\n");
    write("lazy.py", "import sys\nsys.stdout.write('1\\n')\nsys.stdin.readline()\n");
    EXPECT_THAT(failure_on("", "", {"lazy.py", "--interactor", "testlib:ask.py", "--time-limit", "5s"}),
                HasSubstr("does it flush"));
}

}  // namespace
}  // namespace gauntlet
