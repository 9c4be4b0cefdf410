// A problem with all its programs built: what the workers share while they judge.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generators/input.h"
#include "judge/arbiter.h"
#include "judge/problem.h"
#include "judge/workshop.h"
#include "runner/linux/launcher.h"

namespace gauntlet {

class Referee;

// Places in Jury::entrants().
using Lineup = std::vector<std::size_t>;

struct Entrant {
    Solver solver;
    Expectation expect;   // the one in force, with or without sanitizers
    bool judged = false;  // the others are only there to give answers
    Build build;
    std::optional<Build> checked;

    const std::string& name() const { return solver.source.name; }
    bool can_answer(const std::vector<FieldRange>& ranges) const { return keeps_to(solver.up_to, ranges); }
};

struct JuryOptions {
    LaunchMode launch = LaunchMode::automatic;
    bool sanitize = false;          // undefined behaviour is a failure
    bool checked_builds = true;     // may be made unasked, to explain and to warn
    bool generates = true;          // build the problem's generators
    bool explains_declared = true;  // a failure that its program declares may get a checked build too
};

class Jury {
public:
    // Compiles. A submission that does not compile is an entrant without a program; one of the jury's
    // own that does not is a JuryError.
    Jury(Problem problem, const std::vector<Solver>& programs, Workshop& workshop, JuryOptions options = {});
    ~Jury();

    const Problem& problem() const { return problem_; }
    const JuryOptions& options() const { return options_; }
    Workshop& workshop() const { return workshop_; }
    Referee& referee(std::size_t worker) { return *referees_[worker]; }

    // The judged programs come first, in the order given.
    const std::vector<Entrant>& entrants() const { return entrants_; }
    Lineup runnable() const;  // judged, and compiled

    // Who is asked for an answer, in order: the references, then the problem's other sound solvers.
    const Lineup& references() const { return references_; }

    // Whether anything could tell a wrong answer of these from a right one, without a stored answer.
    bool can_compare(const Lineup& lineup) const;

    Limits limits_of(std::size_t entrant) const;

    const std::vector<Executable>& validators() const { return validators_; }
    const std::vector<Executable>& generators() const { return generators_; }
    Arbiter* checker() const { return checker_.get(); }
    Arbiter* interactor() const { return interactor_.get(); }

    // Builds those that have a checked build and lack it so far. The workers must be idle.
    void build_checked(const Lineup& lineup);
    const Executable* checked_program(std::size_t entrant) const;  // null if there is none

    // Does what the fast launchers need done once, so that it is not on a search's clock.
    void prepare_launchers();

    // From now on, no worker starts it in a fast way.
    void keep_plain(const Executable& program);
    bool is_kept_plain(const Executable& program) const;

    // For what a worker notices on the way. Each text is kept once.
    void warn(const std::string& text);
    std::vector<std::string> warnings() const;

private:
    void add_entrants(const std::vector<Solver>& programs);
    void build();

    Problem problem_;
    Workshop& workshop_;
    JuryOptions options_;
    std::vector<Entrant> entrants_;
    Lineup references_;
    std::vector<Executable> validators_;
    std::vector<Executable> generators_;
    std::unique_ptr<Arbiter> checker_;
    std::unique_ptr<Arbiter> interactor_;
    std::vector<std::unique_ptr<Referee>> referees_;
    mutable std::mutex mutex_;
    std::vector<std::string> warnings_;
    std::set<const Executable*> kept_plain_;
};

}  // namespace gauntlet
