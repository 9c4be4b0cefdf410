// The fixture of the tests that run on a FakeExecutor: the sum of an array, and programs for it.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "judge/oracles/oracles.h"
#include "runner/exec/fake_executor.h"

namespace gauntlet {

class FakeProblem : public ::testing::Test {
protected:
    using Call = FakeExecutor::Call;
    using Numbers = std::vector<std::int64_t>;

    FakeProblem() { use_spec("int n in 1..50; int a[n] in 1..1e9"); }

    void use_spec(const std::string& text) { problem.set_spec(InputSpec::parse(text, "spec"), {}); }

    static std::int64_t sum_of(const Call& call) {
        const Numbers numbers = call.numbers();
        return std::accumulate(numbers.begin() + 1, numbers.end(), std::int64_t{0});
    }
    static RunResult right(const Call& call) { return FakeExecutor::printing(sum_of(call)); }

    // Right, but for the inputs whose values pass the test.
    static FakeExecutor::Body wrong_if(const std::function<bool(const Numbers&)>& is_hit) {
        return [=](const Call& call) {
            const Numbers numbers = call.numbers();
            return FakeExecutor::printing(sum_of(call) +
                                          (is_hit({numbers.begin() + 1, numbers.end()}) ? 1 : 0));
        };
    }

    // Both return the solver, for the test to say more about it.
    Solver& judged(const std::string& name, FakeExecutor::Body body, Family family = Family::c) {
        return solvers.emplace_back(Solver{executor.add(name, std::move(body), family)});
    }
    Solver& reference(FakeExecutor::Body body = right, Family family = Family::c) {
        return problem.solvers.emplace_back(
            Solver{.source = executor.add("ref", std::move(body), family), .reference = true});
    }

    // Builds them as they are now.
    const Programs& programs() { return programs_.emplace(problem, solvers, executor, options); }

    FakeExecutor executor;
    Problem problem{.identity = "the sum"};
    std::vector<Solver> solvers;
    BuildOptions options;
    TemporaryFolder out;

private:
    std::optional<Programs> programs_;
};

}  // namespace gauntlet
