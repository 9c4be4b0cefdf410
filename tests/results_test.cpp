// What a run leaves behind and what it says: reports, replays, baselines, and who is named.
#include "base/text.h"
#include "tests/command.h"

namespace gauntlet {
namespace {

class Results : public CommandTest {
protected:
    Results() {
        write("t/1.in", "3\n");
        write("t/1.out", "6\n");
    }

    std::string script(const std::string& name, const std::string& body) const {
        return write(name, "#!/bin/sh\n" + body + "\n");
    }
    Document result(const Words& arguments, int status) const {
        const Printed printed = gauntlet(arguments + Words{"--json"});
        EXPECT_EQ(printed.status, status) << printed;
        return printed.json();
    }

    const std::string twice_ = script("twice.sh", "read n; echo $((2 * n))");
    const std::string added_ = script("added.sh", "read n; echo $((n + n))");
    const std::string wrong_ = script("wrong.sh", "echo 0");
};

TEST_F(Results, NoReportReplacesAFileOfTheUsers) {
    write("input.spec", "int n in 1..9");
    fs::create_symlink(twice_, folder() / "link.html");
    for (const std::string file : {"twice.sh", "added.sh", "t/1.in", "t/1.out", "input.spec", "link.html"}) {
        const std::string before = read(file);
        for (const char* option : {"--html", "--markdown", "--junit"}) {
            EXPECT_EQ(gauntlet({"judge", twice_, "--ref", added_, "--tests", "t", option, file}).status, 2)
                << file;
            EXPECT_EQ(read(file), before);
        }
    }
    EXPECT_EQ(gauntlet({"judge", twice_, "--tests", "t", "--html", write("empty.ans", "")}).status, 2);
    const Words time = {"time", twice_,        "--tests",    "t",       "--cases",
                        "3",    "--rank-only", "--markdown", "notes.md"};
    for (int again = 0; again < 2; ++again) EXPECT_EQ(gauntlet(time).status, 0);
    write("notes.md", read("notes.md") + "\nMy own remark.\n");
    EXPECT_EQ(gauntlet(time).status, 2);
    EXPECT_THAT(read("notes.md"), HasSubstr("My own remark"));
    for (int again = 0; again < 2; ++again)
        EXPECT_EQ(gauntlet({"judge", twice_, "--tests", "t", "--html", "page.html"}).status, 0);
}

TEST_F(Results, AReportCountsTheStoredInputThatFailed) {
    const Words stress = {"stress", wrong_, "--ref", twice_, "--input", "int n in 1..9", "--cases", "5"};
    result(stress, 1);
    result(stress + Words{"--markdown", "r.md", "--html", "r.html"}, 1);
    EXPECT_THAT(read("r.md"), HasSubstr("UTC; 1 stored input; "));
    EXPECT_THAT(read("r.html"), HasSubstr("<b>1</b><span>stored input</span>"));
    EXPECT_THAT(read("r.html"), Not(HasSubstr("<b>0</b>")));
}

TEST_F(Results, NoGreenReportOutlivesARunThatFailed) {
    for (const std::string failing :
         {"judge wrong.sh --tests t --junit r.xml >&-", "judge missing.sh --tests t --junit r.xml",
          "judge twice.sh --junit=r.xml --no-such-option"}) {
        ASSERT_EQ(gauntlet({"judge", twice_, "--tests", "t", "--junit", "r.xml"}).status, 0);
        const std::string green = read("r.xml");
        EXPECT_NE(shell("gauntlet " + failing).status, 0);
        EXPECT_TRUE(!is_file(folder() / "r.xml") || read("r.xml") != green) << failing;
    }
}

TEST_F(Results, AReplayIsPlainTextToAnyShell) {
    write("odd/it's $(touch made)\t.in", "3\n");
    write("odd/it's $(touch made)\t.out", "6\n");
    script("-dash.sh", "echo 0");
    write("problem.toml", "[[solver]]\nfile = '-dash.sh'\n");
    const Printed replayed =
        execute({"sh", "-c", result({"judge", "--tests", "odd"}, 1)["findings"][0]["replay"]});
    EXPECT_EQ(replayed.status, 1) << replayed;
    EXPECT_FALSE(fs::exists(folder() / "made"));
}

TEST_F(Results, AnArchivesFailingTestIsCopiedOutOfTheCache) {
    write("p/problem.yaml", "name: Twice\n");
    write("p/.timelimit", "2\n");
    write("p/data/secret/1.in", "3\n");
    write("p/data/secret/1.ans", "6\n");
    script("p/submissions/accepted/wrong.sh", "echo 0");
    ASSERT_EQ(shell("python3 -m zipfile -c p.zip p").status, 0);
    const fs::path saved = result({"judge", "-p", "p.zip", "--out", "kept"}, 1)["findings"][0]["input"];
    EXPECT_TRUE(is_within(saved, folder() / "kept")) << saved;
    EXPECT_EQ(read(saved), "3\n");
}

TEST_F(Results, AFinishedNightDoesNotPassAnEditedSolver) {
    write("input.spec", "int n in 1..1e9");
    write("problem.toml", "[[solver]]\nfile = 'twice.sh'\nreference = true\n[[solver]]\nfile = 'added.sh'\n");
    const Words night = {"nightly", ".", "--cases", "10", "--skip", "limits,timing,hack", "--resume"};
    ASSERT_EQ(gauntlet(night).status, 0);
    script(added_, "echo 0");
    EXPECT_THAT(gauntlet(night).status, testing::AnyOf(1, 2));
}

TEST_F(Results, ANightNoticesAnEditedHeaderOnTheIncludePath) {
    write("lib/factor.h", "#define FACTOR 2\n");
    write("a.c",
          "#include <stdio.h>\n#include <factor.h>\nint main(void) { int n; scanf(\"%d\", &n); "
          "printf(\"%d\", FACTOR * n); }\n");
    write("input.spec", "int n in 1..999");
    write("problem.toml", "[[solver]]\nfile = 'twice.sh'\nreference = true\n[[solver]]\nfile = 'a.c'\n");
    const Words night = {"nightly",
                         ".",
                         "--cases",
                         "4",
                         "--seed",
                         "1",
                         "--skip",
                         "checked,limits,timing,hack",
                         "--flags=-I" + (folder() / "lib").string()};
    ASSERT_EQ(gauntlet(night + Words{"--shard", "1/2", "--out", "first"}).status, 0);
    write("lib/factor.h", "#define FACTOR (1 + 1)\n");
    ASSERT_EQ(gauntlet(night + Words{"--shard", "2/2", "--out", "second"}).status, 0);
    EXPECT_THAT(result({"merge", "first", "second"}, 2)["objections"].dump(), HasSubstr("another version"));
    write("lib/factor.h", "#define FACTOR 3\n");
    EXPECT_EQ(gauntlet(night + Words{"--shard", "1/2", "--out", "first", "--resume"}).status, 1);
}

TEST_F(Results, AnInputOutsideTheProblemAccusesNobodyInAnyCommand) {
    script("ref.sh", "read n; [ $n -gt 5 -a $n -lt 1000 ] && exit 43; echo 1");
    script("sol.sh", "read n; [ $n -gt 5 -a $n -lt 1000 ] && exit 1; echo 1");
    write("input.spec", "int n in 1..1000");
    write("problem.toml", "[[solver]]\nfile = 'ref.sh'\nreference = true\n");
    EXPECT_TRUE(result({"hack", "sol.sh", "--cases", "20"}, 0)["findings"].empty());
    EXPECT_TRUE(result({"time", "sol.sh", "--for", "1s"}, 0)["findings"].empty());
}

TEST_F(Results, AReferenceThatFailsASampleAccusesNobody) {
    const Document run = result(
        {"stress", twice_, "--ref", wrong_, "--tests", "t", "--input", "int n in 1..999", "--cases", "9"}, 3);
    ASSERT_EQ(run["findings"].size(), 1);
    EXPECT_EQ(run["findings"][0]["program"], wrong_);
}

TEST_F(Results, AnEditedGeneratorsOldInputAccusesNobody) {
    write("problem.toml", "");
    script("positive.sh", "read n; [ $n -gt 0 ] && echo $((2 * n))");
    const Words stress = {
        "stress", "positive.sh", "--ref", twice_, "--gen", script("gen.sh", "echo $(($1 % 2))"), "--cases",
        "5"};
    result(stress, 1);
    script("gen.sh", "echo $(($1 % 999 + 1))");
    result(stress, 0);
}

TEST_F(Results, AComparisonThatCouldNotFailIsNoPassInAnyCommandOrReport) {
    const Words inputs = {"--input", "int n in 1..999", "--cases", "5"};
    script("lax.sh", "cat $1; read reply; exit 0");
    result(Words{"stress", wrong_, "--interactor", "testlib:lax.sh"} + inputs, 2);
    result(Words{"time", wrong_, "--ref", wrong_, "--rank-only", "--csv", "r.csv"} + inputs, 2);
    result(Words{"stress", wrong_, "--ref", twice_, "--checker", "/bin/true", "--markdown", "r.md"} + inputs,
           2);
    for (const char* report : {"r.csv", "r.md"}) EXPECT_THAT(read(report), Not(HasSubstr("AC")));
    result({"hack", twice_, "--gen", script("same.sh", "echo 7"), "--cases", "20"}, 2);
    for (const char* name : {"a.py", "b.py"})
        write(name, std::string("# ") + name +
                        "\ntry: n = open('input.txt').read()\nexcept OSError: n = 0\nprint(n)\n");
    EXPECT_THAT(result(Words{"stress", "a.py", "--ref", "b.py"} + inputs, 2).dump(), HasSubstr("--file-io"));
}

TEST_F(Results, AFindingIsPrintedOnceThoughItsHintComesLater) {
    const Printed run =
        gauntlet({"stress", wrong_, "--ref", twice_, "--input", "int n in 1..9", "--seed", "1"});
    EXPECT_THAT(run.out, testing::MatchesRegex("WA  wrong.sh [^\n]*\n\n  input +1\n  expected +2\n  got "
                                               "+0\n\n  saved [^\n]*\n  replay [^\n]*\n\nseed 1\n"));
}

TEST_F(Results, ABaselineKeepsItsHeadersAndOneThatIsNotComparedIsNoPass) {
    write("lib/twice.h", "#define TWICE(n) (2 * n)\n");
    write("a.c",
          "#include <stdio.h>\n#include <twice.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", "
          "TWICE(n)); }\n");
    const Words time = {"time", "--case", "t/1.in", "--rank-only", "--cases", "3", "--flags=-Ilib"};
    result(time + Words{"a.c", "--save-baseline", "old"}, 0);
    const Words against = time + Words{"--baseline", "old", "--tolerance", "10000%"};
    // The old source would not compile against this header.
    write("lib/twice.h", "#define DOUBLED(n) (n + n)\n");
    write("a.c", replaced(read("a.c"), "TWICE", "DOUBLED"));
    EXPECT_EQ(result(against + Words{"a.c"}, 0)["programs"][0]["baseline"]["slower"], false);
    EXPECT_THAT(result(against + Words{"a.c", twice_}, 2)["objections"].dump(), HasSubstr("twice.sh"));
}

TEST_F(Results, ABaselineKeepsAFolderOfModules) {
    write("lib/numbers.py", "def twice(n):\n    return 2 * n\n");
    write("a.py", "from lib.numbers import twice\nprint(twice(int(input())))\n");
    const Words time = {"time", "a.py", "--case", "t/1.in", "--rank-only", "--cases", "3"};
    result(time + Words{"--save-baseline", "old"}, 0);
    const Document timed = result(time + Words{"--baseline", "old", "--tolerance", "10000%"}, 0);
    EXPECT_EQ(timed["programs"][0]["baseline"]["slower"], false);
}

TEST_F(Results, HackChecksTheAnswersWithAReference) {
    const Words hack = {"hack", wrong_, "--input", "int n in 1..999", "--cases", "15"};
    result(hack, 0);
    EXPECT_EQ(result(hack + Words{"--ref", twice_}, 1)["findings"][0]["verdict"], "WA");
}

TEST_F(Results, ALargestInputThatCannotBeMadeIsNoPass) {
    const Words huge = {"--input", "int n in 1..9e7; string s[n] of \"ab\""};
    const Printed printed = gauntlet(Words{"gen", "--edge", "largest"} + huge);
    EXPECT_EQ(printed.status, 2);
    EXPECT_THAT(printed.err, HasSubstr("--max"));
}

TEST_F(Results, AnInteractorThatDiesIsNamedWithTheTranscriptOfASmallInput) {
    script("ask.sh", "cat $1; read answer || kill -SEGV $$; echo $answer >$2");
    script("quits.sh", "read n; [ $n -gt 40 ] || echo $n");
    const Document finding = result({"stress", "quits.sh", "--interactor", "testlib:ask.sh", "--input",
                                     "int n in 1..1e6", "--cases", "50"},
                                    3)["findings"][0];
    EXPECT_EQ(finding["program"], "ask.sh");
    EXPECT_EQ(read(finding["input"].get<std::string>()), "41\n");
    EXPECT_THAT(finding["transcript"].dump(), HasSubstr("41"));
}

TEST_F(Results, MistakesAreNamedForWhatTheyAre) {
    EXPECT_THAT(gauntlet({"judge", "t", "--tests", "t"}).err, HasSubstr("folder"));
    write("broken.c", "int main(void) {\n  return missing;\n}\n");
    EXPECT_THAT(result({"judge", "broken.c", "--tests", "t"}, 1)["findings"][0]["message"].dump(),
                HasSubstr("missing"));
    script("never.sh", "exit 1");
    EXPECT_THAT(result({"stress", twice_, "--ref", added_, "--input",
                        "int n in 1..1e9; require program \"never.sh\"", "--for", "300ms"},
                       2)
                    .dump(),
                HasSubstr("never.sh"));
}

TEST_F(Results, AHintPointsAtTheLineThatOnlyTheFailingInputRuns) {
    write("rare.c",
          "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  if (n % 10 == 7)\n    "
          "n++;\n  printf(\"%d\", 2 * n);\n}\n");
    EXPECT_THAT(result({"stress", "rare.c", "--ref", twice_, "--input", "int n in 1..999", "--cases", "200"},
                       1)["findings"][0]["hint"]
                    .dump(),
                HasSubstr("rare.c:6"));
}

}  // namespace
}  // namespace gauntlet
