#include "nightly/stage.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "judge/packages/check.h"
#include "judge/packages/prepare.h"
#include "nightly/roster.h"
#include "stress/input_shape.h"

namespace gauntlet {

Stage::Stage(const NightPlan& plan, const ShardLog& log, const Assignment& assignment, const NightSite& site,
             NightStep& step)
    : plan_(plan),
      assignment_(assignment),
      site_(site),
      step_(step),
      shard_{log.shard - 1, plan.shards, assignment.first_number},
      problem_(load_planned(plan.problems[assignment.problem])),
      store_(site.out, problem_),
      workshop_(site.workshop_for(problem_)) {
    if (problem_.package) {
        const Clock::time_point start = Clock::now();
        prepare_package(problem_, workshop_);
        settle_time_limit(problem_, workshop_);
        compiling_ += since(start);
    }
    infer_missing_spec(problem_, Guess::if_vouched);  // nobody is there to doubt it
    if (!problem_.generates())
        problem_.notes.emplace_back("there is no input spec or generator, so only the stored tests ran");
    for (const std::string& word : plan.build_options) problem_.options.push_back({word});
    step.result = {.title = printable(problem_.title),
                   .time_limit = problem_.limits.time,
                   .memory_limit = problem_.limits.memory};
    if (assignment.activity == Activity::replay) {
        for (const Solver& solver : problem_.solvers)
            step.result.programs.push_back({.name = printable(solver.source.name),
                                            .expected = solver.expect.sound() ? "" : solver.expect.text(),
                                            .is_reference = solver.reference});
    }

    std::set<std::string> distrusted;
    for (const ProgramRecord& program : progress_of(log, assignment.problem).programs) {
        for (const Score& score : program.scores) {
            // Undefined behaviour that did no harm leaves the plain build in the running.
            const bool is_checked = score.check == name_of(Activity::checked);
            if (!score.is_failure() || (is_checked && assignment.activity != Activity::checked)) continue;
            failed_.insert(program.name);
            if (!is_checked && (score.verdict == Verdict::wa || score.verdict == Verdict::differ ||
                                score.verdict == Verdict::ce || score.verdict == Verdict::re))
                distrusted.insert(program.name);
        }
    }
    // Or else the jury might ask one of them for the right answer.
    std::erase_if(problem_.solvers,
                  [&](const Solver& solver) { return distrusted.contains(printable(solver.source.name)); });
}

std::vector<Solver> Stage::solvers(const std::function<bool(const Solver&)>& wanted) const {
    std::vector<Solver> chosen;
    std::ranges::copy_if(problem_.solvers, std::back_inserter(chosen), [&](const Solver& solver) {
        return wanted(solver) && !failed_.contains(printable(solver.source.name));
    });
    return chosen;
}

std::vector<Solver> Stage::sound_solvers() const {
    return solvers([](const Solver& solver) { return solver.expect.sound(); });
}

JuryOptions Stage::jury_options(bool sanitize) const {
    return {site_.launch, sanitize, !plan_.skipped.contains(Activity::checked)};
}

Jury& Stage::convene(const std::vector<Solver>& programs, bool sanitize) {
    const Clock::time_point start = Clock::now();
    jury_.reset();
    Problem problem = problem_;
    if (sanitize) problem.options.push_back({"--sanitize"});
    jury_ = std::make_unique<Jury>(std::move(problem), programs, workshop_, jury_options(sanitize));
    jury_->prepare_launchers();
    compiling_ += since(start);
    return *jury_;
}

std::uint64_t Stage::activity_seed() const {
    return hash64(plan_.problems[assignment_.problem].name + "/" + name_of(assignment_.activity), plan_.seed);
}

std::uint64_t Stage::step_seed() const {
    return derive_seed(activity_seed(), assignment_.turn * shard_.count + shard_.index);
}

StressOptions Stage::search_options() const {
    return {.budget = assignment_.budget,
            .seed = activity_seed(),
            .shard = shard_,
            .shrink_budget = site_.shrink_budget,
            .replays = false,
            .checked_pass = false};
}

void Stage::add(const ProblemRecord& result, const std::vector<Finding>& findings) {
    step_.result.add(result);
    // A warning with a count in it would come back in new words at every turn.
    std::erase_if(step_.result.warnings, [&](const std::string& warning) {
        return assignment_.turn > 0 && warning.find_first_of("0123456789") != std::string::npos;
    });
    for (const Finding& finding : findings) {
        if (finding.unsaved) throw MachineError("a finding was " + finding.remarks.back());
        step_.is_fatal |= finding.verdict == Verdict::je;
    }
}

}  // namespace gauntlet
