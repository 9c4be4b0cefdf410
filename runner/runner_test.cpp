#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "base/places.h"
#include "base/text.h"
#include "runner/build/build_cache.h"
#include "runner/build/compiler.h"
#include "runner/build/language.h"
#include "runner/build/source_text.h"
#include "runner/linux/conversation.h"
#include "runner/linux/process_state.h"
#include "runner/linux/streams.h"
#include "runner/test_tools.h"

namespace gauntlet {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Command shell(const std::string& script) {
    return {.words = {"/bin/sh", "-c", script}};
}

TEST(Sandbox, ReportsOutputErrorsAndStatus) {
    Sandbox sandbox;
    const RunResult run = sandbox.run(shell("cat; echo \"$0\" >&2; exit 3"), {"some input", {"a b"}}, {});
    EXPECT_EQ(run.output, "some input");
    EXPECT_EQ(run.errors, "a b\n");
    EXPECT_EQ(describe_ending(run), "exit status 3");
}

TEST(Sandbox, EachRunReadsItsOwnLargeInputFromTheStart) {
    Sandbox sandbox;
    for (const char last : {'a', 'a', 'b', 'a'}) {
        const std::string input = std::string(200'000, 'x') + last;
        EXPECT_TRUE(sandbox.run(shell("cat"), {input}, {}).output == input) << last;
    }
}

TEST(Sandbox, ATinyProgramStaysTinyBesideALargeParent) {
    const std::string ballast(400 * mebibyte, 'x');
    Sandbox sandbox;
    EXPECT_LT(sandbox.run({.words = {"/bin/true"}}, {}, {}).memory, 5 * mebibyte);
    EXPECT_EQ(ballast.find('y'), std::string::npos);
}

TEST(Sandbox, ClearsFoldersOfAnyDepthAndMode) {
    Sandbox sandbox;
    ASSERT_TRUE(
        sandbox
            .run(shell("mkdir -p $(printf 'd/%.0s' $(seq 300)); umask 477; mkdir shut; : >shut/file"), {}, {})
            .succeeded());
    sandbox.clear();
    EXPECT_TRUE(fs::is_empty(sandbox.folder()));
}

TEST(Sandbox, AProgramThatCannotStartIsTheMachinesFault) {
    Sandbox sandbox;
    EXPECT_THROW(sandbox.run({.words = {"/no/such/program"}}, {}, {}), MachineError);
    EXPECT_TRUE(sandbox.run(shell("true"), {}, {}).succeeded());
}

TEST(Sandbox, BoundsScratchFilesInSum) {
    Sandbox sandbox;
    const auto ending = [&](const std::string& script) {
        sandbox.clear();
        sandbox.put("given", std::string(8 * mebibyte, 'x'));
        const std::string fill = "fill() { head -c 900000 /dev/zero; }; ";
        return sandbox.run(shell(fill + script), {}, {Seconds(10), 256 * mebibyte, mebibyte}).ending;
    };
    EXPECT_EQ(ending("fill >a; fill >b"), Ending::exited);
    EXPECT_EQ(ending("for n in 1 2 3 4 5; do fill >a; rm a; done"), Ending::exited);
    EXPECT_EQ(ending("fill >a; fill >b; mkdir -p c/d; fill >c/d/e"), Ending::too_much_output);
    EXPECT_EQ(ending("exec 3>a 4>b 5>c; rm a b c; fill >&3; fill >&4; fill >&5; sleep 60"),
              Ending::too_much_output);
}

// Or a crash would pass for a hang-up, and the interactor would reject it before it is reported.
TEST(ProcessState, AProcessThatIsGoneIsNotAsleep) {
    Sandbox sandbox;
    const RunResult run = sandbox.run(shell("echo $$"), {}, {});
    EXPECT_FALSE(is_asleep(std::stoi(run.output)));
}

class Conversations : public ::testing::Test {
protected:
    Conversation between(const std::string& solution, const std::string& interactor) {
        const Limits limits{Seconds(0.2)};
        return converse({first_, shell(solution), {}, limits}, {second_, shell(interactor), {}, limits},
                        [](const RunResult& run) { return run.succeeded(); });
    }

private:
    Sandbox first_;
    Sandbox second_;
};

TEST_F(Conversations, KeepATranscript) {
    const Conversation talk = between("read n; echo $((n * 2))", "echo 21; read answer; test $answer = 42");
    EXPECT_TRUE(talk.solution.succeeded() && talk.interactor.succeeded());
    EXPECT_EQ(talk.transcript, "< 21\n> 42\n");
}

TEST_F(Conversations, ARejectionBeatsTheCrashAfterItAThousandTimes) {
    for (int round = 0; round < 1000; ++round) {
        const Conversation talk = between("echo wrong; kill -SEGV $$", "read answer; exit 1");
        ASSERT_EQ(talk.solution.ending, Ending::stopped) << round;
        ASSERT_EQ(describe_ending(talk.interactor), "exit status 1") << round;
    }
}

TEST_F(Conversations, ACrashBeatsTheRejectionThatItWouldCause) {
    for (int round = 0; round < 50; ++round) {
        const Conversation talk = between("exit 7", "read answer || exit 1");
        ASSERT_EQ(describe_ending(talk.solution), "exit status 7") << round;
        ASSERT_EQ(talk.interactor.ending, Ending::stopped) << round;
    }
}

TEST_F(Conversations, ADeadlockIsTheSolutionsTimeout) {
    const Conversation talk = between("read question", "read answer");
    EXPECT_EQ(talk.solution.ending, Ending::stalled);
    EXPECT_EQ(talk.interactor.ending, Ending::stopped);
}

TEST(Conversation, ARuntimeThatIsRefusedMemoryIsOutOfMemory) {
    Sandbox first;
    Sandbox second;
    Command solution = shell("echo MemoryError >&2; exit 1");
    solution.out_of_memory_text = "MemoryError";
    const Conversation talk =
        converse({first, solution}, {second, shell("read answer")}, &RunResult::succeeded);
    EXPECT_EQ(talk.solution.ending, Ending::out_of_memory);
}

TEST(HeadAndTail, KeepsBothEndsInBoundedSpace) {
    HeadAndTail kept;
    kept.add("start");
    for (int block = 0; block < 100; ++block) kept.add(std::string(100'000, '.'));
    kept.add("end");
    EXPECT_TRUE(kept.text().starts_with("start") && kept.text().ends_with("end"));
    EXPECT_LT(kept.text().size(), 300 * kibibyte);
}

TEST(DeadThreads, AreSeenInJavaAndRust) {
    setenv("GAUNTLET_CACHE", (own_executable().parent_path() / "../test-cache").c_str(), 0);
    const Compiler compiler{Languages()};
    const TemporaryFolder folder;
    Sandbox sandbox;
    const std::tuple<const char*, const char*, const char*> programs[] = {
        {"javac", "Main.java",
         "class Main { public static void main(String[] a) { new Thread(() -> a[0].trim()).start(); } }"},
        {"rustc", "main.rs",
         "fn main() { std::thread::spawn(|| std::env::args().nth(1).unwrap()).join().ok(); }"}};
    for (const auto& [tool, name, text] : programs) {
        if (!is_installed(tool)) continue;
        write_file(folder.path() / name, text);
        const Build build = compiler.build({name, folder.path() / name}, Variant::plain, sandbox);
        const Command command = build.executable.value_or(Executable()).command;
        ASSERT_FALSE(command.words.empty()) << build.messages;
        EXPECT_TRUE(sandbox.run(command, {}, {Seconds(20)}).thread_died) << name;
        EXPECT_FALSE(sandbox.run(command, {"", {"word"}}, {Seconds(20)}).thread_died) << name;
    }
}

TEST(BuildCache, EvictsTheOldestThatNobodyHolds) {
    const TemporaryFolder folder;
    write_file(folder.path() / "made/program", std::string(100 * kibibyte, 'x'));
    const BuildCache cache(folder.path() / "cache", 250 * kibibyte);
    const CacheEntry held = cache.store("held", folder.path() / "made");
    auto age = std::chrono::hours(10);
    for (const char* key : {"held", "old", "newer", "newest"})
        fs::last_write_time(cache.store(key, folder.path() / "made").folder,
                            fs::file_time_type::clock::now() - age--);
    EXPECT_TRUE(cache.find("held"));
    EXPECT_FALSE(cache.find("old"));
    EXPECT_TRUE(cache.find("newest"));
}

TEST(SourceText, TellsQuotesFromDigitSeparators) {
    EXPECT_EQ(without_comments("case'{': 0xAB'CD'EF + 1'000 // no"), "case   : 0xAB'CD'EF + 1'000      ");
}

class SingleFile : public ::testing::Test {
protected:
    void add(const std::string& name, std::string_view text) const {
        write_file(folder_.path() / name, text);
    }

    // Joins main.c, which must then preprocess to the same with each of A and B set or not.
    std::string joined_faithfully(std::string_view main) {
        add("main.c", main);
        std::string text = single_file(folder_.path() / "main.c");
        add("alone/main.c", text);
        for (const char* macros : {"", "-DA", "-DB", "-DA -DB"})
            EXPECT_EQ(preprocessed("alone/main.c", macros), preprocessed("main.c", macros)) << macros << text;
        return text;
    }

private:
    std::vector<std::string> preprocessed(const std::string& name, const std::string& macros) {
        Command command = shell("gcc -E -P " + macros + " \"$0\"");
        command.trust = Trust::tool;
        const RunResult run = sandbox_.run(command, {"", {folder_.path() / name}}, {Seconds(20)});
        EXPECT_TRUE(run.succeeded()) << run.errors;
        return split_words(run.output);
    }

    TemporaryFolder folder_;
    Sandbox sandbox_;
};

TEST_F(SingleFile, MeansTheSameWhicheverBranchesAreTaken) {
    add("inner.h", "#pragma once\ninner\n#include \"outer.h\"\n");
    for (const char* outer : {"#pragma once\n#include \"inner.h\"\nouter\n",
                              "#ifndef G\n#define G\n#include \"inner.h\"\nouter\n#endif\n",
                              "#pragma once\n#ifdef B\n#include \"inner.h\"\n#endif\nouter\n"}) {
        add("outer.h", outer);
        joined_faithfully(
            "#ifdef A\n#include \"outer.h\"\n#endif\n1\n#include \"outer.h\"\n2\n"
            "#include \"inner.h\"\n");
        joined_faithfully(
            "#if A\n#include \"outer.h\"\n#elif B\n#include \"inner.h\"\n#else\n1\n"
            "#include \"outer.h\"\n#endif\n2\n#include \"inner.h\"\n");
    }
}

TEST_F(SingleFile, RepeatsAHeaderThatHasNoGuard) {
    add("table.h", "row\n");
    add("halves.h", "#ifndef G\n#define G\nfirst\n#else\nlater\n#endif\n");
    add("tail.h", "#ifndef T\n#define T\n#endif\ntail\n");
    const std::string all = "#include \"table.h\"\n#include \"halves.h\"\n#include \"tail.h\"\n";
    joined_faithfully(all + all);
}

TEST_F(SingleFile, WritesOnceWhatIsSureToHaveBeenRead) {
    add("base.h", "#pragma once\nbase\n");
    add("left.h", "#if !defined(L)\n#define L 1\n#include \"base.h\"\n#endif // L\n");
    EXPECT_EQ(joined_faithfully("#include \"left.h\"\n#ifdef A\n#include \"base.h\"\n#endif\n"
                                "#include \"left.h\"\n"),
              "#if !defined(L)\n#define L 1\nbase\n#endif // L\n#ifdef A\n#endif\n");
}

TEST(SingleFileWithFolders, FollowsBothKindsOfInclude) {
    const TemporaryFolder top;
    write_file(top.path() / "main.c",
               "#include <a.h>\n#include \"b.h\"\n#include \"c.h\"\n#include <stdio.h>\n");
    for (const char* name : {"a.h", "c.h", "one/a.h", "one/c.h", "two/a.h", "two/b.h"})
        write_file(top.path() / name, name);
    EXPECT_EQ(single_file(top.path() / "main.c", {top.path() / "one", top.path() / "two"}),
              "one/a.h\ntwo/b.h\nc.h\n#include <stdio.h>\n");
}

TEST(SourceText, SeesAnAddressTakenAsANumber) {
    for (const char* code :
         {"mt19937 r((size_t)new char >> 12);", "srand((unsigned long)&x);", "x = uint64_t(&y);",
          "void f(); x = (long long)f;", "int a[9]; x = (ull)a >> 12;", "x = (uintptr_t)p;",
          "char* p = f(); x = (ll)p;", "x = reinterpret_cast<long>(p);", "x = (long)(void*)p;"})
        EXPECT_TRUE(takes_addresses(code)) << code;
    for (const char* code :
         {"x = (long long)a[i] * (ll)f(n) + (int)v.size();", "void f(vector<int>& a, int& b);",
          "vector<int> a(n); x = (int)a.size(); // (size_t)&x", "x = (long)n & m;", "x = sizeof(int) & 3;",
          "vector<int> a(n); f(vector<int>(a));", "int f(int), g(void);"})
        EXPECT_FALSE(takes_addresses(code)) << code;
}

TEST(SourceText, ReadsEscapedDependencies) {
    EXPECT_THAT(parse_dependencies("a.o: a.cpp /my\\ folder/x$$\\#.h \\\n /b.h\n"),
                ElementsAre("a.cpp", "/my folder/x$#.h", "/b.h"));
}

TEST(SourceText, FoldsConstants) {
    EXPECT_THAT(
        constants_in("int a[100'005], m = 1e9 + 7, k = 1 << 17, inf = 0x3f3f3f3f; p = 10**12; x2 = 3;"),
        ElementsAre(10, 100005, 131072, 1000000000, 1000000007, 0x3f3f3f3f, 1000000000000));
}

TEST(Executable, ShowsTheUsersPathInMessages) {
    const Executable program{
        .source = {.path = "/my/sol.cpp"}, .entry = {"/cache/key"}, .built_name = "submission.cpp"};
    EXPECT_EQ(program.with_own_paths(
                  "submission.cpp:1 \"/cache/key/submission.cpp\" in /tmp/gauntlet-AbCdEf/submission.cpp:3"),
              "/my/sol.cpp:1 \"/my/sol.cpp\" in /my/sol.cpp:3");
    EXPECT_EQ(program.with_own_paths("/lib/my_submission.cpp"), "/lib/my_submission.cpp");
}

TEST(Executable, ShowsTheUsersPathThoughTheBuildFailed) {
    const Executable program{.source = {.path = "/my/sol.go"}, .built_name = "submission.go"};
    EXPECT_EQ(program.with_own_paths("./submission.go:1\n/tmp/gauntlet-AbCdEf/submission.go:2"),
              "/my/sol.go:1\n/my/sol.go:2");
}

TEST(Languages, AConfigAddsAndOverridesRows) {
    const TemporaryFolder folder;
    write_file(folder.path() / "config.toml", R"(
        [language.cpp]
        standard = "c++17"
        [language.a]
        like = "cpp"
        extensions = ["fast"]
        flags = "-O3 '-DNAME=a b'")");
    Languages languages;
    languages.read_config(folder.path() / "config.toml");
    const Language& row = *languages.for_file("x.fast", "");
    EXPECT_EQ(row.standard, "c++17");
    EXPECT_THAT(row.flags, ElementsAre("-O3", "-DNAME=a b"));
}

TEST(Languages, AMisspeltKeyIsPlaced) {
    const TemporaryFolder folder;
    write_file(folder.path() / "config.toml", "[language.cpp]\nstandrad = 'c++17'\n");
    EXPECT_THAT([&] { Languages().read_config(folder.path() / "config.toml"); },
                ThrowsMessage<UserError>(
                    HasSubstr("config.toml:2:1: unknown key 'standrad'; did you mean 'standard'?")));
}

TEST(Languages, AFirstLineCanChoosePyPy) {
    Languages languages;
    EXPECT_EQ(languages.for_file("x.py", "#!/usr/bin/env pypy3")->name, "pypy");
    EXPECT_EQ(languages.for_file("x", "#!/usr/bin/python3")->name, "python");
    EXPECT_EQ(languages.for_file("x", "#!/bin/sh"), nullptr);
    languages.prefer("pypy");
    EXPECT_EQ(languages.for_file("x.py", "#!/usr/bin/env python3")->name, "pypy");
}

TEST(QuotedWords, AreThoseOfStringsAndThoseSpelledOnOneLine) {
    EXPECT_EQ(
        quoted_words_in(
            "#include \"own.h\"\nputs(\"two words\"); // \"not this\"\nif (a == 'n' && b == 'o') c = ' ';\n"),
        (std::vector<std::string>{"no", "two", "words"}));
}

}  // namespace
}  // namespace gauntlet
