// Mutants: copies of the model solution with one slip each, and the cases that stop them.
//
// Most mutants share one build, which picks one of them by its argument (shared_build.h). Those that change a
// type or a constant are built one by one.
#pragma once

#include <functional>

#include "cases/schedule.h"
#include "judge/worker.h"
#include "suite/mutants/slips.h"

namespace gauntlet {

// The solver that is best to make mutants of: sound, fast at every size, and in C, C++, Python or Java.
// Null if there is none.
const Solver* model_of(const Problem& problem, const Compiler& compiler);

// The model becomes the only solver, and the reference.
Problem with_model_alone(Problem problem, Solver model);

// For a run in which the solvers get one hardened or checked build each, which repays no precompiled header.
Problem without_precompiling(Problem problem);

// Whether nothing can vouch for the inputs that it makes.
bool has_only_guesses(const Problem& problem);

// Places among the Mutants, in rising order.
using MutantList = std::vector<std::size_t>;

// A case that the model passes.
struct Trial {
    Case given;
    std::string answer;
    Seconds model_time{0};
    std::optional<Seconds> shared_time;  // of the shared build with no slip; nothing if that failed
};

// The same model and options give the same mutants. What stops one repeats too, unless it has undefined
// behaviour or runs for about the time limit.
class Mutants {
public:
    struct Options {
        std::size_t most = 300;
        std::function<bool(const Slip&)> is_wanted;  // empty for all
        std::size_t most_alone = SIZE_MAX;           // that need a build of their own
        bool takes_guesses = false;                  // inputs that nothing vouches for make trials too
    };

    // Makes and builds them on all workers. Those that do not compile are left out.
    Mutants(const Problem& problem, const Solver& model, Executor& executor, const Options& options);

    std::size_t size() const { return slips_.size(); }
    const Slip& operator[](std::size_t mutant) const { return slips_[mutant]; }  // in the order of the source
    MutantList all() const;

    const Solver& model() const { return programs_[0].solver; }
    Source source_of(std::size_t mutant) const { return source_with(slips_[mutant]); }

    // In both, the model is the only program, and the reference.
    const Problem& problem() const { return problem_; }
    const Programs& programs() const { return programs_; }  // without the generators

    // Those of `among` that fail on a valid case, with any verdict. Uses all workers, which must be idle. A
    // mutant that hangs costs a second each time, so ask only about those that are still of interest.
    // Empty if the model itself does not pass.
    MutantList stopped_by(const Case& given, const MutantList& among);

    // The place of the first trial that stops each of those that are stopped.
    std::map<std::size_t, std::size_t> first_stops(const MutantList& among, const std::vector<Trial>& trials,
                                                   Workers& workers);

    // The rest is for one worker, whose first program is the model. Several may call it, for different
    // mutants.

    // For cases on which the model is asked as the reference, or judged. Leaves out those that it failed.
    std::vector<Trial> trials_of(std::span<const Case> cases, std::span<const Round> rounds, Worker& worker);

    // The place of the first trial that the mutant fails in a fresh process. `how` gets the verdict. The runs
    // that pass have at least that `isolation`.
    std::optional<std::size_t> first_stop(std::size_t mutant, std::span<const Trial* const> trials,
                                          Worker& worker, Verdict* how = nullptr,
                                          Isolation isolation = Isolation::fast);

    // From now on it runs from its really changed source. False if that does not compile.
    bool build_alone(std::size_t mutant, const Worker& worker);

private:
    struct OwnBuild {
        std::optional<Build> build;
        std::size_t runs = 0;
    };

    Source source_with(const Slip& slip) const;

    Problem problem_;
    bool takes_guesses_;
    Programs programs_;
    std::string text_;
    std::vector<Slip> slips_;
    std::optional<Executable> shared_;
    std::vector<std::string> arguments_;  // that pick each mutant in the shared build
    std::vector<OwnBuild> own_builds_;
};

struct StopperSearch {
    std::uint64_t seed = 0;
    Budget budget;       // with cases alone, the seed fixes the result for any number of workers
    UpperBounds within;  // on top of --max
    Seconds longest{0};  // until then it goes on past its time, while it has tried too few cases
    std::size_t below_bytes = SIZE_MAX;  // the model is too slow for longer inputs
};

struct Stoppers {
    std::map<std::size_t, Case> by_mutant;  // the first input that stopped it; not shrunk
    std::uint64_t cases = 0;                // that the model answered
    Seconds time{0};                        // without compiling
    bool is_exhaustive = false;             // there is no other valid input
    std::optional<Case> fails_model;  // after a timeout the search keeps to shorter inputs; else it ends
    Notices notices;
};

// Draws inputs as `stress` does, and runs all the survivors on each, until each is stopped or the budget is
// used up. Something vouches for each input, unless the mutants take guesses. Uses all workers. On Ctrl-C it
// returns what it has.
Stoppers find_stoppers(Mutants& mutants, const MutantList& survivors, const StopperSearch& search);

}  // namespace gauntlet
