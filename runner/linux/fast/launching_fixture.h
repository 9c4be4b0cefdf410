// For tests that hold a way of launching against fresh processes, on the programs in data/.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/places.h"
#include "base/text.h"
#include "runner/build/toolchain.h"
#include "runner/linux/launcher.h"

namespace gauntlet::launching {

using enum LaunchMode;
constexpr LaunchMode forked = LaunchMode::fork;  // `fork` is also a function
using Inputs = std::vector<std::string>;

// Each behaviour with the numbers below `count`, in turns, so that each run follows a different kind.
inline Inputs inputs_for(std::string_view behaviours, int count) {
    Inputs inputs;
    for (int number = 0; number < count; ++number) {
        for (const std::string& behaviour : split_words(behaviours))
            inputs.push_back(fmt::format("{} {}\nmore text\n", behaviour, number));
    }
    return inputs;
}

inline std::size_t fast_runs(const std::vector<RunResult>& results) {
    return std::ranges::count(results, false, &RunResult::fresh);
}

inline std::size_t distinct(const std::vector<RunResult>& results, std::string RunResult::*stream) {
    std::set<std::string> texts;
    for (const RunResult& result : results) texts.insert(result.*stream);
    return texts.size();
}

class Launching : public ::testing::Test {
protected:
    static Compiler make_compiler() {
        setenv("GAUNTLET_CACHE", (own_executable().parent_path() / "../test-cache").c_str(), 0);
        return Compiler{Languages()};
    }

    void use(const std::string& file, const std::string& language = "") {
        const Source source{file, fs::path(GAUNTLET_SOURCE_DIR) / "runner/linux/fast/data" / file, language};
        const Build build = compiler.build(source, Variant::plain, sandbox);
        if (!build.executable) throw std::runtime_error(build.messages);
        program = *build.executable;
        program.takes_addresses = false;  // or the first hundreds of runs would meet no server
    }

    void launch(LaunchMode mode) { launcher = make_launcher(program, mode, compiler, sandbox); }

    // With `has_files`, it is called as a checker is.
    Job job_for(const std::string& input) const {
        if (!has_files) return {input, arguments};
        return {
            input, {"{folder}/given", "{folder}/"}, {{"given", input}, {"empty", ""}}, {"message", "empty"}};
    }

    std::vector<RunResult> run(const Inputs& inputs) {
        std::vector<Job> jobs;
        for (const std::string& input : inputs) jobs.push_back(job_for(input));
        std::vector<RunResult> results;
        while (results.size() < jobs.size()) {
            const std::size_t before = results.size();
            launcher->run(std::span(jobs).subspan(before), limits, results);
            if (results.size() == before) throw std::logic_error("a call gave no result");
        }
        return results;
    }

    // A result that is not fresh, so that what follows meets a server.
    void warm_up() {
        for (int tries = 0; tries < 100 && run({"idle 0"}).front().fresh;) ++tries;
    }

    // Returns the launcher's results.
    std::vector<RunResult> expect_as_fresh(const Inputs& inputs) {
        std::vector<RunResult> results = run(inputs);
        for (std::size_t at = 0; at < inputs.size(); ++at) {
            const std::string& input = inputs[at];
            if (!truths_.contains(input))
                truths_[input] = PlainLauncher(program, sandbox).run_one(job_for(input), limits);
            const RunResult& truth = truths_[input];
            SCOPED_TRACE(fmt::format("{} in {}", shortened(input, 40), name_of(launcher->mode())));
            EXPECT_EQ(results[at].ending, truth.ending);
            if (truth.ending == Ending::exited || truth.ending == Ending::signalled) {
                EXPECT_EQ(results[at].status, truth.status);
                EXPECT_EQ(results[at].output, truth.output);
                EXPECT_EQ(results[at].files, truth.files);
                EXPECT_EQ(results[at].thread_died, truth.thread_died);
            }
            EXPECT_TRUE(results[at].fresh || truth.ending == Ending::exited);
        }
        return results;
    }

    // Only the mode in which a program ends up tells that the comparison was with a server.
    void expect_as_fresh_in(LaunchMode asked, LaunchMode kept, const Inputs& inputs) {
        launch(asked);
        warm_up();
        const std::size_t fast = fast_runs(expect_as_fresh(inputs));
        EXPECT_EQ(name_of(launcher->mode()), name_of(kept)) << inputs.front();
        if (asked == kept) {
            EXPECT_GT(fast, inputs.size() / 2) << inputs.front();
        }
    }

    Compiler compiler = make_compiler();
    Sandbox sandbox;
    Executable program;
    std::unique_ptr<Launcher> launcher;
    Limits limits{Seconds(10)};
    std::vector<std::string> arguments;
    bool has_files = false;

private:
    std::map<std::string, RunResult> truths_;
};

}  // namespace gauntlet::launching
