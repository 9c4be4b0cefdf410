// The programs of a run, built: those that are judged, the references, and the problem's own tools.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/checkers/checker_program.h"
#include "judge/round.h"
#include "problem/problem.h"

namespace gauntlet {

struct Program {
    Solver solver;
    Expectation expect;      // the one in force, with or without sanitizers
    bool is_judged = false;  // the others are only there to give answers
    Build build;

    const std::string& name() const { return solver.source.name; }
    const Executable& executable() const { return *build.executable; }
    bool can_answer(const Case& given) const { return solver.covers(given.ranges); }

    // What it declares for that input.
    const Expectation& expect_on(const Case& given) const {
        return solver.passes && !can_answer(given) ? solver.passes->elsewhere : expect;
    }

    // Whether its source opens a file by its name, and has that text in it.
    bool names_file(std::string_view part = "") const;
    // Copies of one source share a build, and comparing them shows nothing.
    bool is_same_as(const Program& other) const {
        return executable().command.words == other.executable().command.words;
    }
};

struct BuildOptions {
    bool sanitize = false;       // undefined behaviour is a failure
    bool checked_builds = true;  // hardened and checked builds may be made unasked
    bool generators = true;      // build the problem's generators
    bool fast_tools = true;      // validators and generators run often enough to repay a fast launcher
};

// All const members are safe to call from several threads.
class Programs {
public:
    // Compiles. A submission that does not compile has no executable; any other is a JuryError.
    Programs(Problem problem, const std::vector<Solver>& judged, Executor& executor,
             BuildOptions options = {});

    const Problem& problem() const { return problem_; }
    const BuildOptions& options() const { return options_; }
    Executor& executor() const { return executor_; }

    // The judged programs come first, in the order given.
    const std::vector<Program>& all() const { return programs_; }
    const Program& operator[](std::size_t program) const { return programs_[program]; }
    std::size_t size() const { return programs_.size(); }
    Lineup runnable() const;  // judged, and compiled

    // Who is asked for an answer, in order: the references, then the problem's other sound solvers.
    const Lineup& references() const { return references_; }
    std::vector<Patience> asking_no_reference() const { return {size(), {Seconds(0), 0}}; }

    // Whether the reference has said of some input that it is outside the problem.
    bool turns_inputs_down(std::size_t reference) const { return turns_inputs_down_[reference]; }
    void note_input_turned_down(std::size_t reference) const { turns_inputs_down_[reference] = true; }

    // Whether anything could tell a wrong answer of these from a right one, without a stored answer.
    bool can_compare(const Lineup& lineup) const;

    Limits limits_of(std::size_t program) const;
    void settle_time_limit(Seconds limit) { problem_.settle_time_limit(limit); }

    const std::vector<Executable>& validators() const { return validators_; }
    const std::vector<Executable>& generators() const { return generators_; }
    CheckerProgram* checker() const { return checker_.get(); }
    // Who rules on a run as part of it. In a multi-pass problem without a dialogue, that is its checker.
    CheckerProgram* interactor() const { return interactor_.get(); }

    // A variant is built when it is first asked for. Null if the program has none.
    const Executable* variant(std::size_t program, Variant variant, std::size_t worker) const;
    bool has_variants(std::size_t program) const;

    // Builds and links ahead on all workers, which must be idle, so that it is not on a search's clock.
    void prepare(const Lineup& lineup, Variant variant, Notices* of_failed_builds = nullptr) const;
    void prepare_all() const;

private:
    struct LazyBuild {
        std::mutex mutex;
        std::optional<Build> build;
    };

    void add_references(const std::vector<Solver>& judged);
    void build();

    Problem problem_;
    Executor& executor_;
    BuildOptions options_;
    std::vector<Program> programs_;
    Lineup references_;
    mutable std::deque<std::atomic<bool>> turns_inputs_down_;  // by program
    std::vector<Executable> validators_;
    std::vector<Executable> generators_;
    std::unique_ptr<CheckerProgram> checker_;
    std::unique_ptr<CheckerProgram> interactor_;
    // No key is added after the constructor.
    mutable std::map<std::pair<std::size_t, Variant>, LazyBuild> variants_;
};

}  // namespace gauntlet
