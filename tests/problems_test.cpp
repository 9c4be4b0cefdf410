// The built-in problems, through the command.
#include "tests/command.h"

namespace gauntlet {
namespace {

Words built_in() {
    Words names;
    for (const fs::path& folder : list_folder(fs::path(GAUNTLET_SOURCE_DIR) / "solvers")) {
        if (is_file(folder / "problem.toml")) names.push_back(folder.filename());
    }
    return names;
}

class BuiltIn : public CommandTest, public ::testing::WithParamInterface<std::string> {
protected:
    Document problem() const { return gauntlet({"list", "-p", GetParam(), "--json"}).json()["problems"][0]; }
};

// The limit is raised so that a slow machine cannot fail a sound solver. The faulty ones need far longer
// still.
TEST_P(BuiltIn, SoundSolversAgreeAndFaultyOnesAreCaught) {
    const Words stress = {
        "stress", "-p", GetParam(), "--seed", "1", "--time-limit", "2s", "--no-checked-builds", "--json"};
    Printed run = gauntlet(stress + Words{"--for", "2s"});
    if (run.status == 2) run = gauntlet(stress);  // a busy machine needs longer for enough cases
    EXPECT_EQ(run.status, 0) << run;
    Document document = run.json();
    for (const Document& program : document["programs"])
        EXPECT_THAT(program["expected"].get<std::string>(), HasSubstr(program["verdict"].get<std::string>()))
            << program;
    for (const Document& finding : document["findings"]) {
        if (finding["verdict"] == "CE") continue;
        EXPECT_EQ(gauntlet({"validate", "-p", GetParam(), finding["input"]}).status, 0) << finding;
    }
}

TEST_P(BuiltIn, TheExportedSolverBuildsAloneAndAnswersTheSamples) {
    const std::string text = gauntlet({"export", "-p", GetParam(), "simd"}).out;
    EXPECT_LT(text.size(), 50'000);
    const Printed build = execute({"g++", "-O2", "-std=c++17", write("alone.cpp", text), "-o", "alone"});
    ASSERT_EQ(build.status, 0) << build;
    const Printed run =
        gauntlet({"judge", "alone", "--tests", problem()["folder"].get<std::string>() + "/samples"});
    EXPECT_EQ(run.status, 0) << run;
}

INSTANTIATE_TEST_SUITE_P(Problems, BuiltIn, ::testing::ValuesIn(built_in()), [](const auto& problem) {
    std::string name = problem.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

using Declared = CommandTest;

TEST_F(Declared, UndefinedBehaviourIsCaughtByACheckedBuild) {
    for (const auto& [problem, solver] : {std::pair("coin-game", "array-one-short"),
                                          {"coin-game", "reads-before-start"},
                                          {"duel", "count-overflows"}}) {
        const Printed run = gauntlet({"stress", "-p", problem, solver, "--sanitize", "--for", "5s",
                                      "--shrink-for", "300ms", "--json"});
        EXPECT_EQ(run.status, 0) << run;
        EXPECT_THAT(run.json()["findings"][0]["location"].dump(), HasSubstr("faulty/")) << run;
    }
}

TEST_F(Declared, AProgramThatDoesNotFailAsDeclaredFailsTheRun) {
    copy("sum", "p");
    write("p/input.spec", "int n in 1..5; int a[n] in 1..9");
    const auto status = [&](const std::string& file, const std::string& expect) {
        write("p/problem.toml", "[[solver]]\nfile = 'right.c'\nreference = true\n[[solver]]\nfile = '" +
                                    file + "'\nexpect = '" + expect + "'");
        return gauntlet({"judge", "-p", "p", "--no-checked-builds"}).status;
    };
    EXPECT_EQ(status("crash.c", "RE"), 0);
    EXPECT_EQ(status("crash.c", "WA"), 1);
    EXPECT_EQ(status("twin.c", "WA"), 1);
    EXPECT_EQ(status("twin.c", "AC"), 0);
}

TEST_F(Declared, BeyondTheReferencesBoundsTheOthersAreComparedWithEachOther) {
    copy("sum", "p");
    write("p/input.spec", "int n in 1..50; int a[n] in 1..1e9");
    write("p/problem.toml",
          "[[solver]]\nfile = 'brute.c'\nreference = true\nup_to = { n = 2 }\n"
          "[[solver]]\nfile = 'right.c'\n[[solver]]\nfile = 'narrow.c'\n");
    EXPECT_EQ(gauntlet({"stress", "-p", "p", "--json", "--no-checked-builds", "--shrink-for", "200ms"})
                  .json()["findings"][0]["verdict"],
              "DIFFER");
    EXPECT_EQ(gauntlet({"stress", "-p", "p", "p/pair.c", "--json", "--no-checked-builds"})
                  .json()["findings"][0]["verdict"],
              "WA");
}

}  // namespace
}  // namespace gauntlet
