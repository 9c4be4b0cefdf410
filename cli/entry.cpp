#include "cli/entry.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "cli/problem_options.h"
#include "cli/setup.h"
#include "judge/packages/check.h"
#include "judge/packages/prepare.h"
#include "timing/timing.h"

namespace gauntlet {

Solver program_named(const std::string& typed, const Problem& problem) {
    if (const Solver* own = problem.find_solver(typed); own != nullptr && !is_file(typed)) return *own;
    for (const Skipped& skipped : problem.package ? problem.package->skipped : std::vector<Skipped>()) {
        if (skipped.program == typed && !is_file(typed))
            throw UserError(typed + " is skipped: " + skipped.reason);
    }
    try {
        Solver program{source_at(typed, fs::current_path())};
        // By its path a solver is anyone's submission, which must pass; but what it can answer stays the
        // same.
        for (const Solver& own : problem.solvers) {
            if (!fs::equivalent(own.source.path, program.source.path)) continue;
            program.up_to = own.up_to;
            program.slow = own.slow;
        }
        return program;
    } catch (const UserError&) {
        if (problem.solvers.empty() || typed.find_first_of("./") != std::string::npos) throw;
        std::vector<std::string> names;
        for (const Solver& solver : problem.solvers) names.push_back(solver.source.name);
        throw UserError(fmt::format("'{}' is neither a file nor a solver of {}; those are {}", typed,
                                    problem.name, joined(names, ", ")));
    }
}

Entry entry_from(const Arguments& arguments) {
    return entry_from(arguments, problem_from(arguments));
}

Entry entry_from(const Arguments& arguments, Problem given) {
    Entry entry{std::move(given)};
    Problem& problem = entry.problem;
    if (problem.package) {
        Workshop workshop = workshop_from(arguments, problem);
        prepare_package(problem, workshop);
        settle_time_limit(problem, workshop);
    }
    arguments.each("ref", [&](const std::string& typed) {
        Solver reference = program_named(typed, problem);
        reference.reference = true;
        reference.expect = {};
        reference.is_witness = !arguments.operands().empty();
        std::erase_if(problem.solvers,
                      [&](const Solver& solver) { return solver.source.name == reference.source.name; });
        for (Solver& solver : problem.solvers) solver.reference = false;
        problem.solvers.push_back(reference);
    });
    for (const std::string& typed : arguments.operands()) {
        const fs::path extension = fs::path(typed).extension();
        if (extension == ".spec" || extension == ".in")
            throw UserError(fmt::format("{} is no program; put {} before it", typed,
                                        extension == ".in" ? "--case" : "--input"));
        Solver program = program_named(typed, problem);
        if (arguments.has("ref") && fs::equivalent(program.source.path, problem.solvers.back().source.path))
            problem.notes.push_back(typed + " is also the reference, so it is only compared with itself");
        for (const Solver& other : entry.programs) {
            if (fs::equivalent(other.source.path, program.source.path) &&
                other.source.language == program.source.language && other.source.name != typed)
                problem.notes.push_back(fmt::format("{} and {} are one file", other.source.name, typed));
        }
        entry.programs.push_back(std::move(program));
    }
    const bool has_own = problem.solvers.size() > (arguments.has("ref") ? 1U : 0U);
    if (entry.programs.empty() && has_own)
        entry.programs = problem.package ? accepted_submissions(problem, problem.notes) : problem.solvers;
    if (entry.programs.empty())
        throw UserError(
            "there is no program to run; name a file, or a problem with solvers: gauntlet stress -p "
            "coin-game");
    return entry;
}

Entry entry_for_timing(const Arguments& arguments) {
    Entry entry = entry_from(arguments);
    if (arguments.operands().empty()) std::erase_if(entry.programs, std::not_fn(is_worth_timing));
    if (entry.programs.empty())
        throw UserError("all of the problem's solvers are declared faulty; name a program");
    return entry;
}

}  // namespace gauntlet
