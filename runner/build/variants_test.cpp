// Hardened and checked builds, and what hints are made of, with each compiler.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>

#include "base/places.h"
#include "runner/build/compiler_warnings.h"
#include "runner/build/lines_run.h"
#include "runner/linux/launcher.h"
#include "runner/test_tools.h"

namespace gauntlet {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::IsEmpty;
using ::testing::Not;

class Variants : public ::testing::TestWithParam<const char*> {
protected:
    static Compiler compiler_with_test_cache() {
        setenv("GAUNTLET_CACHE", (own_executable().parent_path() / "../test-cache").c_str(), 0);
        return Compiler{Languages()};
    }

    void SetUp() override {
        if (!is_installed(GetParam())) GTEST_SKIP() << "not installed";
    }

    Source written(std::string_view text) const {
        write_file(folder.path() / "own.cpp", text);
        return {"own.cpp", folder.path() / "own.cpp", GetParam()};
    }

    void use(const Source& source, Variant variant) {
        const Build build = compiler.build(source, variant, sandbox);
        if (!build.executable) throw std::runtime_error(build.messages);
        program = *build.executable;
        program.takes_addresses = false;
    }

    void use_faults(Variant variant) {
        use({"faults.cpp", fs::path(GAUNTLET_SOURCE_DIR) / "runner/build/data/faults.cpp", GetParam()},
            variant);
    }

    RunResult fresh(std::string_view input) {
        return PlainLauncher(program, sandbox).run_one({input}, limits);
    }

    // The operands of each comparison, the lesser first.
    std::vector<std::pair<std::int64_t, std::int64_t>> compared(std::string_view input) {
        std::vector<std::pair<std::int64_t, std::int64_t>> pairs;
        for (const Operands& operands : fresh(input).trace.comparisons)
            pairs.emplace_back(std::minmax(operands.left, operands.right));
        return pairs;
    }

    std::set<std::uint32_t> features(std::string_view input, FeatureKind kind) {
        std::set<std::uint32_t> found;
        for (const std::uint32_t feature : fresh(input).trace.features) {
            if (static_cast<FeatureKind>(feature >> feature_hash_bits) == kind) found.insert(feature);
        }
        return found;
    }

    Compiler compiler = compiler_with_test_cache();
    TemporaryFolder folder;
    Sandbox sandbox;
    Executable program;
    Limits limits{Seconds(20)};
};

TEST_P(Variants, ACheckedBuildGoesOnAfterArithmeticAndStopsAtMemory) {
    use_faults(Variant::checked);
    for (const char* input : {"overflow 1", "shift 40", "cast 1"}) {
        const RunResult run = fresh(input);
        EXPECT_TRUE(run.succeeded() && run.reported_undefined) << input;
        EXPECT_THAT(run.output, EndsWith("done\n"));
    }
    for (const char* input : {"index 4", "overrun 9", "vector 4"}) {
        const RunResult run = fresh(input);
        EXPECT_TRUE(!run.succeeded() && run.reported_undefined) << input;
    }
    EXPECT_FALSE(fresh("overflow 0").reported_undefined);
    for (const char* input : {"stack 0", "new 10000"})
        EXPECT_LT(std::stoi(fresh(input).output), -1'000'000) << input;
}

TEST_P(Variants, AHardenedBuildStopsAtOverrunsButNotAtARightProgram) {
    use_faults(Variant::hardened);
    EXPECT_LT(std::stoi(fresh("stack 0").output), -1'000'000);
    for (const char* input : {"overrun 40", "vector 4"}) EXPECT_EQ(fresh(input).status, SIGABRT) << input;
    limits.memory = 64 * mebibyte;
    for (const char* input : {"deep 1700000", "reserve 1000"}) {
        const RunResult run = fresh(input);
        EXPECT_TRUE(run.succeeded()) << input << describe_ending(run);
        EXPECT_EQ(run.errors, "");
    }
}

#ifdef __x86_64__

TEST_P(Variants, AHardenedBuildFillsWhatItAllocates) {
    use_faults(Variant::hardened);
    for (const char* input : {"new 1", "new 10000", "malloc 3", "realloc 100"})
        EXPECT_EQ(fresh(input).output, "1515870810\ndone\n") << input;

    write_file(folder.path() / "own.c",
               "#include <stdlib.h>\nint main() { return *(volatile char*)malloc(1); }");
    use({"own.c", folder.path() / "own.c", GetParam() == std::string("g++") ? "gcc" : "clang"},
        Variant::hardened);
    EXPECT_EQ(fresh("").status, 0x5a);
    EXPECT_EQ(make_launcher(program, LaunchMode::automatic, compiler, sandbox)->mode(), LaunchMode::snapshot);
}

TEST_P(Variants, ATraceIsTheSameInEveryMode) {
    use_faults(Variant::hardened);
    std::vector<Job> jobs;
    std::vector<RunResult> truths;
    for (const char* input :
         {"loop 200000", "loop 100", "magic 5", "new 7", "address 0", "switch 7000", "real 3", "lambda 2"}) {
        jobs.push_back({input});
        truths.push_back(fresh(input));
    }
    for (const LaunchMode mode : {LaunchMode::plain, LaunchMode::fork, LaunchMode::snapshot}) {
        const std::unique_ptr<Launcher> launcher = make_launcher(program, mode, compiler, sandbox);
        std::vector<RunResult> results;
        while (results.size() < 5 * jobs.size())
            launcher->run(std::span(jobs).subspan(results.size() % jobs.size()), limits, results);
        for (std::size_t at = 0; at < results.size(); ++at) {
            const RunResult& truth = truths[at % jobs.size()];
            EXPECT_TRUE(results[at].trace == truth.trace) << name_of(mode) << jobs[at % jobs.size()].input;
            EXPECT_EQ(results[at].output, truth.output);
        }
        EXPECT_EQ(std::ranges::all_of(results, &RunResult::fresh), mode == LaunchMode::plain);
        EXPECT_EQ(launcher->mode(), mode);
    }
}

TEST_P(Variants, ATraceTellsWhatARunDid) {
    using enum FeatureKind;
    use_faults(Variant::hardened);
    EXPECT_NE(features("magic 73519004", block), features("magic 73519005", block));
    EXPECT_EQ(features("magic 1", block), features("magic 73519005", block));
    EXPECT_NE(features("magic 1", distance), features("magic 73519005", distance));
    EXPECT_EQ(features("magic 3000001", distance), features("magic 3000002", distance));

    EXPECT_EQ(fresh("deep 1000000").output, "1000000\ndone\n");  // past where calls are silenced

    EXPECT_THAT(compared("magic -3"), Contains(std::pair(-3, 73519004)));
    EXPECT_THAT(compared("switch -4990"), Contains(std::pair(-5000, -4990)));
    EXPECT_THAT(compared("lambda 424000"), Contains(std::pair(424000, 424242)));
    // clang does not trace reals.
    if (GetParam() == std::string("g++")) {
        EXPECT_THAT(compared("real 8"), Contains(std::pair(4, 1'000'000)));
    }
    EXPECT_THAT(fresh("vector 4").trace.features, Not(IsEmpty()));
}

#endif

TEST_P(Variants, TheLinesOfOneRunAreKnown) {
    const Source source = written(R"(#include <cstdio>
int twice(int n) { return 2 * n; }
int main() {
    int n = getchar() - '0';
    if (n > 5)
        n = twice(n);
    else
        n = -n;
    if (n == 0) __builtin_trap();
    return printf("%d", n) < 0;
})");
    const auto lines = [&](std::string_view input) {
        std::set<std::size_t> found = lines_run(compiler, source, {input}, limits, sandbox);
        found.erase(3);  // compilers differ on whether a function's first line runs
        return found;
    };
    EXPECT_THAT(lines("7"), ElementsAre(2, 4, 5, 6, 9, 10));
    EXPECT_THAT(lines("1"), ElementsAre(4, 5, 8, 9, 10));
    EXPECT_THAT(lines("0"), IsEmpty());
}

TEST_P(Variants, WarningsHaveAKindAndALine) {
    const Source source = written(R"(#include <cstdio>
long long wide();
int main() {
    int unused, sum;
    int narrow = wide();
    unsigned sign = narrow;
    sum += narrow;
    return printf("%d %u", sum, sign);
})");
    std::vector<std::pair<WarningKind, std::size_t>> found;
    for (const CompilerWarning& warning : compiler_warnings(compiler, source, sandbox)) {
        found.emplace_back(warning.kind, warning.line);
        EXPECT_THAT(warning.text, ::testing::ContainsRegex("long long|sum"));
    }
    EXPECT_THAT(found,
                ElementsAre(std::pair(WarningKind::narrowing, 5), std::pair(WarningKind::uninitialised, 7)));
}

TEST_P(Variants, IncludeFoldersComeInTheOrderOfSearch) {
    Source source = written("");
    source.flags = {"-isystem", "/c", "-I/a", "-L/other", "-I/usr/include/x"};
    source.include_folders = {"/b"};
    Languages languages;
    languages.add_flags("-iquote here");
    std::vector<fs::path> folders = Compiler(languages).include_folders(source);
    folders.resize(4);  // those of CPATH follow
    EXPECT_THAT(folders, ElementsAre(fs::current_path() / "here", "/a", "/b", "/c"));
}

TEST_P(Variants, AFlagThatTheCompilerLacksIsLeftOut) {
    const std::optional<Toolchain> toolchain =
        find_toolchain(compiler.languages().named(GetParam()), sandbox);
    EXPECT_THAT(
        flags_known_to(toolchain.value_or(Toolchain()), {"-g1", "-fof-next-year", "-fwrapv"}, sandbox),
        ElementsAre("-g1", "-fwrapv"));
}

INSTANTIATE_TEST_SUITE_P(Compilers, Variants, ::testing::Values("g++", "clang++"));

}  // namespace
}  // namespace gauntlet
