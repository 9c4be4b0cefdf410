// The built-in solvers say the same however they are started. The awkward programs are in runner/linux/fast/.
#include <gtest/gtest.h>

#include "base/places.h"
#include "generators/generate.h"
#include "problem/formats/problem_folder.h"
#include "runner/linux/launcher.h"

namespace gauntlet {
namespace {

std::vector<std::string> outputs_of(Launcher& launcher, const std::vector<std::string>& inputs) {
    std::vector<Job> jobs;
    jobs.reserve(inputs.size());
    for (const std::string& input : inputs) jobs.push_back({input});
    std::vector<RunResult> results;
    while (results.size() < jobs.size())
        launcher.run(std::span(jobs).subspan(results.size()), {Seconds(10)}, results);
    std::vector<std::string> outputs;
    for (const RunResult& result : results) {
        EXPECT_TRUE(result.succeeded()) << describe_ending(result);
        outputs.push_back(result.output);
    }
    return outputs;
}

void expect_modes_to_agree(const Source& source, const std::vector<std::string>& inputs) {
    SCOPED_TRACE(source.path);
    const Compiler compiler{Languages()};
    Sandbox sandbox;
    const Build build = compiler.build(source, Variant::plain, sandbox);
    if (!build.executable) FAIL() << build.messages;
    PlainLauncher plain(*build.executable, sandbox);
    const std::vector<std::string> truth = outputs_of(plain, inputs);
    for (const LaunchMode mode : {LaunchMode::fork, LaunchMode::snapshot}) {
        const auto launcher = make_launcher(*build.executable, mode, compiler, sandbox);
        EXPECT_EQ(outputs_of(*launcher, inputs), truth);
#ifdef __x86_64__
        EXPECT_EQ(launcher->mode(), mode);
#endif
    }
}

TEST(LaunchModes, AgreeOnTheBuiltInSolvers) {
    setenv("GAUNTLET_CACHE", (own_executable().parent_path() / "../test-cache").c_str(), 0);
    int solvers = 0;
    for (const fs::path& folder : list_folder(fs::path(GAUNTLET_SOURCE_DIR) / "solvers")) {
        if (!is_file(folder / "problem.toml")) continue;
        const Problem problem = load_problem_folder(folder);
        const InputSpec spec = problem.bounded_spec();
        std::vector<std::string> inputs;
        for (std::uint64_t seed = 0; seed < 40; ++seed)
            inputs.push_back(print_input(spec, generate(spec, seed, {.size = 2 + seed % 4, .bits = 3})));
        for (const Solver& solver : problem.solvers) {
            if (!solver.expect.sound()) continue;
            expect_modes_to_agree(solver.source, inputs);
            ++solvers;
        }
    }
    EXPECT_GE(solvers, 12);
}

}  // namespace
}  // namespace gauntlet
