// One thread's way of running the programs.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "judge/programs.h"

namespace gauntlet {

// Moves the result into the run, with its verdict by the limits. In place, since a Run is large, and moving
// it shows in the rate of a search.
void take_result(Run& run, RunResult& result, const Limits& limits);

struct Worker {
    const Programs& programs;
    std::size_t index = 0;
    Notices notices;  // of what it has met

    // Runs a build of a program on the first cases, at least one, with the interactor if there is one.
    // The verdicts are by the limits and the interactor; no output is checked yet.
    struct Task {
        const Case& given;
        const std::string* answer = nullptr;
    };
    std::vector<Run> run(const Executable& executable, std::span<const Task> tasks, const Limits& limits,
                         Isolation isolation) const;
    Run run_one(const Executable& executable, const Task& task, const Limits& limits,
                Isolation isolation = Isolation::fresh) const {
        return std::move(run(executable, {&task, 1}, limits, isolation).front());
    }

    // Compares the output of a run that ended well with the answer, and makes the verdict WA or JE if need
    // be.
    void check(const Case& given, const std::string& answer, Run& run) const;

    // The same for many runs. A checker program is started as they were.
    struct Check {
        const Case& given;
        const std::string& answer;
        Run& run;
    };
    void check_all(std::span<const Check> checks, Isolation isolation) const;

    // For a generator or a validator. A fast run that is not fine is repeated in a fresh process, whose
    // result stands.
    std::vector<RunResult> run_tool(const Executable& tool, std::span<const Job> jobs,
                                    const std::function<bool(const RunResult&)>& is_fine) const;
};

class Workers {
public:
    explicit Workers(const Programs& programs);

    Worker& first() { return workers_.front(); }
    std::size_t size() const { return workers_.size(); }

    // Calls `body` for each index below `count`, on all workers, started in order.
    void for_each(std::size_t count, const std::function<void(std::size_t, Worker&)>& body);
    void on_all(const std::function<void(Worker&)>& body);

    // Those of the problem, and of each worker.
    Notices notices() const;

private:
    std::vector<Worker> workers_;
};

}  // namespace gauntlet
