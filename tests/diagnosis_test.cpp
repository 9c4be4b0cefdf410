// Saying why: file, line and cause.
#include "base/error.h"
#include "tests/command.h"

namespace gauntlet {
namespace {

class SaysWhy : public CommandTest {
protected:
    void expect_located(const std::string& input, const std::string& marker, const std::string& cause,
                        const Words& options = {}) {
        const std::string source = read(crashes_);
        const std::size_t line = place_of(source, source.find("// " + marker)).line;
        Document finding = judge_one(crashes_, input, "10", options)["findings"][0];
        EXPECT_EQ(finding["location"], (folder() / crashes_).string() + ":" + std::to_string(line))
            << finding;
        EXPECT_THAT(finding["cause"].dump(), HasSubstr(cause));
    }

    const std::string crashes_ = copy("behaviour/crashes.cpp");
};

TEST_F(SaysWhy, ACrashOrAWrongAnswerIsLocatedUnasked) {
    expect_located("1 0", "null", "null pointer");
    expect_located("2 5", "exception", "uncaught std::out_of_range");
    expect_located("3 0", "overflow", "stack overflow", {"--memory-limit", "16MiB"});
    expect_located("4 3", "index", "index out of range");
    expect_located("5 100000", "signed", "signed integer overflow");
    expect_located("6 0", "zero", "division by zero");
}

TEST_F(SaysWhy, HarmlessUndefinedBehaviourFailsOnlyWhenAsked) {
    EXPECT_EQ(verdict(crashes_, "7 10", "10"), "AC");
    EXPECT_EQ(verdict(crashes_, "7 10", "10", {"--sanitize"}), "RE");
    EXPECT_EQ(verdict(crashes_, "7 9", "9", {"--sanitize"}), "AC");
    expect_located("7 10", "harmless", "", {"--sanitize"});
}

TEST_F(SaysWhy, StressWarnsOfUndefinedBehaviourWithoutFailing) {
    const Words command = {"stress",  copy("sum") + "/harmless.c",       "--ref", "sum/right.c",
                           "--input", "int n in 3..9; int a[n] in 1..9", "--json"};
    const Printed run = gauntlet(command + Words{"--for", "2s"});
    EXPECT_EQ(run.status, 0) << run;
    Document suspicion = run.json()["undefined_behaviour"][0];
    EXPECT_THAT(suspicion["location"].dump(), HasSubstr("body.h:"));
    EXPECT_EQ(shell(suspicion["replay"]).status, 1);
    EXPECT_EQ(gauntlet(command + Words{"--sanitize", "--shrink-for", "1s"}).status, 1);
}

}  // namespace
}  // namespace gauntlet
