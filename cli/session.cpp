#include "cli/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "base/text.h"
#include "cli/setup.h"
#include "problem/formats/package.h"
#include "problem/formats/problem_folder.h"
#include "problem/formats/program_files.h"
#include "problem/formats/submissions.h"
#include "runner/build/package_programs.h"
#include "timing/timing.h"

namespace gauntlet {

Solver program_named(const std::string& typed, const Problem& problem) {
    if (const Solver* own = problem.find_solver(typed); own != nullptr && !is_file(typed)) return *own;
    for (const Skipped& skipped : problem.package ? problem.package->skipped : std::vector<Skipped>()) {
        if (skipped.program == typed && !is_file(typed))
            throw UserError(typed + " is skipped: " + skipped.reason);
    }
    const bool may_be_name =
        !problem.name.empty() && !problem.solvers.empty() && typed.find_first_of("./@") == std::string::npos;
    if (may_be_name && !is_file(typed) && !is_folder(typed)) {
        std::vector<std::string> names;
        for (const Solver& solver : problem.solvers) names.push_back(solver.source.name);
        throw UserError(fmt::format("'{}' is neither a file nor a solver of {}; those are {}", typed,
                                    problem.name, joined(names, ", ")));
    }
    Solver program{source_at(typed, fs::current_path())};
    problem.add_build_settings(program.source);
    // By its path a solver is anyone's submission, which must pass; but what it can answer stays the same.
    for (const Solver& own : problem.solvers) {
        if (!fs::equivalent(own.source.path, program.source.path)) continue;
        program.up_to = own.up_to;
        program.slow = own.slow;
        if (own.passes) program.passes = Passes{own.passes->groups};
    }
    return program;
}

std::vector<fs::path> jury_files(const Problem& problem) {
    std::vector<fs::path> jury;
    for (const Solver& solver : problem.solvers) {
        if (solver.is_named_reference) jury.push_back(solver.source.path);
    }
    for (const Generator& generator : problem.generators) jury.push_back(generator.source.path);
    for (const JuryProgram& validator : problem.validators) jury.push_back(validator.source.path);
    if (problem.checker) jury.push_back(problem.checker->source.path);
    if (problem.interactor) jury.push_back(problem.interactor->source.path);
    return jury;
}

Session::Session(const Arguments& arguments, Problem given, Needs needs, Infer infer)
    : problem(std::move(given)),
      executor(executor_from(arguments, problem)),
      store(out_folder_from(arguments), problem),
      options(build_options_from(arguments)) {
    open_problem(problem, *executor, needs, infer);
}

Solver Session::submitted(const std::string& typed) const {
    Solver program = program_named(typed, problem);
    const bool is_own = problem.find_solver(typed) != nullptr && !is_file(typed);
    return is_own ? program : as_submitted(std::move(program), problem, executor->compiler());
}

void Session::skip(const std::string& program, const std::string& reason) {
    problem.notices.add(fmt::format("{} is skipped: {}", program, reason), Notice::Kind::not_done, program);
    skipped.push_back(program);
}

void Session::add_submissions(const std::string& folder) {
    if (is_problem_folder(folder)) throw UserError(fmt::format("{} is a problem; put -p before it", folder));
    const std::vector<fs::path> jury = jury_files(problem);
    const std::size_t before = solvers.size();
    for (Source& source : submissions_in(folder, executor->compiler().languages(), problem.notices)) {
        if (std::ranges::count(jury, source.path) > 0) continue;
        // One file that cannot be read is no reason to leave the class unjudged.
        try {
            read_text(source.path);
            solvers.push_back(as_submitted({source}, problem, executor->compiler()));
        } catch (const UserError& error) {
            skip(source.name, error.what());
        }
    }
    if (solvers.size() == before) refuse(folder + " is a folder with no program in it", problem.notices);
}

// One program that this machine cannot run is no reason to leave the others unjudged.
void Session::skip_unrunnable() {
    const auto is_unrunnable = [&](const Solver& solver) {
        return why_not_runnable(solver.source, executor->compiler()).has_value();
    };
    if (std::ranges::all_of(solvers, is_unrunnable)) return;
    for (const Solver& solver : solvers) {
        if (const std::optional<std::string> reason = why_not_runnable(solver.source, executor->compiler()))
            skip(solver.source.name, *reason);
    }
    std::erase_if(solvers, is_unrunnable);
}

void Session::take_reference(const Arguments& arguments) {
    arguments.each("ref", [&](const std::string& typed) {
        Solver reference = submitted(typed);
        if (is_file(typed)) reference.source = without_needless_grader(std::move(reference.source));
        reference.reference = true;
        reference.expect = {};
        reference.is_named_reference = !arguments.operands().empty();
        std::erase_if(problem.solvers,
                      [&](const Solver& solver) { return solver.source.name == reference.source.name; });
        for (Solver& solver : problem.solvers) solver.reference = false;
        problem.solvers.push_back(reference);
    });
}

void Session::add_programs_to_problem(const Arguments& arguments) {
    take_reference(arguments);
    std::vector<Solver> all = problem.solvers;
    for (const std::string& typed : arguments.operands()) all.push_back(submitted(typed));
    for (const Solver& solver : all) {
        const auto same = std::ranges::find_if(solvers, [&](const Solver& other) {
            return other.source.path == solver.source.path && other.source.language == solver.source.language;
        });
        if (same == solvers.end()) {
            solvers.push_back(solver);
        } else if (solver.reference) {
            *same = solver;
        }
    }
    skip_unrunnable();
    problem.solvers = solvers;
}

void Session::choose_programs(const Arguments& arguments) {
    take_reference(arguments);
    for (const std::string& typed : arguments.operands()) {
        if (is_folder(typed) && problem.find_solver(typed) == nullptr) {
            add_submissions(typed);
            continue;
        }
        const fs::path extension = fs::path(typed).extension();
        if (extension == ".spec" || extension == ".in")
            throw UserError(fmt::format("{} is not a program; put {} before it", typed,
                                        extension == ".in" ? "--case" : "--input"));
        Solver program = submitted(typed);
        for (const Solver& other : solvers) {
            if (fs::equivalent(other.source.path, program.source.path) &&
                other.source.language == program.source.language && other.source.name != typed)
                problem.notices.add(fmt::format("{} and {} are the same file", other.source.name, typed));
        }
        solvers.push_back(std::move(program));
    }
    skip_unrunnable();
    const bool has_own = problem.solvers.size() > (arguments.has("ref") ? 1U : 0U);
    if (solvers.empty() && has_own)
        solvers = problem.package ? accepted_submissions(problem) : problem.solvers;
    if (solvers.empty())
        throw UserError(
            "there is no program to run; write sol.cpp, or name a file or a problem with solvers: gauntlet "
            "stress -p coin-game");
}

void Session::choose_programs_to_time(const Arguments& arguments) {
    choose_programs(arguments);
    if (arguments.operands().empty()) std::erase_if(solvers, std::not_fn(is_worth_timing));
    if (solvers.empty()) throw UserError("all of the problem's solvers are marked as faulty; name a program");
}

}  // namespace gauntlet
