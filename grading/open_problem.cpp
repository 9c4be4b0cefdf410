#include "grading/open_problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/error.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "grading/package.h"
#include "grading/time_limit.h"
#include "problem/formats/package.h"
#include "runner/build/package_programs.h"

namespace gauntlet {
namespace {

const Limits making_limits{Seconds(60), 4096 * mebibyte, 1024 * mebibyte};
constexpr std::size_t longest_message = 2000;

// PyPy where the judge uses it and this machine has it. CPython runs the same source, but slower.
void choose_python(bool is_wished, const Package& package, const Compiler& compiler, Solver& solver) {
    Source& source = solver.source;
    const Language* usual = source.language.empty() ? compiler.language_of(source) : nullptr;
    if (!is_wished && !(package.judge_runs_pypy && usual != nullptr && usual->name == "python")) return;
    source.language.clear();
    if (compiler.languages().is_chosen("python")) return;
    solver.lacks_pypy = !find_on_path(compiler.languages().named("pypy").tool);
    if (!solver.lacks_pypy) source.language = "pypy";
}

// Under CPython a submission would give a limit that lets too-slow programs pass.
void derive_limit_without_cpython(const Problem& problem, Package& package) {
    if (std::ranges::none_of(problem.solvers, [&](const Solver& solver) {
            return !solver.lacks_pypy && solver.expect.sound() && bounds_limit_below(solver, package);
        }))
        return;
    for (const Solver& solver : problem.solvers) {
        for (Promise& promise : package.promises[solver.source.name])
            promise.bounds_limit_below &= !solver.lacks_pypy;
    }
}

// Precompiling bits/stdc++.h takes as long as it saves on five programs, and a package's are built only once.
void weigh_precompiling(Problem& problem) {
    constexpr std::ptrdiff_t break_even = 5;
    std::vector<Source*> sources;
    for (Solver& solver : problem.solvers) sources.push_back(&solver.source);
    for (JuryProgram& validator : problem.validators) sources.push_back(&validator.source);
    if (problem.checker) sources.push_back(&problem.checker->source);
    if (problem.interactor) sources.push_back(&problem.interactor->source);
    const auto users = std::ranges::count_if(sources, [](const Source* source) {
        return read_file(source->path).find("<bits/stdc++.h>") != std::string::npos;
    });
    for (Source* source : sources) source->repays_precompiling = users >= break_even;
}

// No program is to be blamed for what the package lacks.
void require_means_to_pass(const Problem& problem) {
    if (!problem.missing_checker.empty())
        throw UserError(problem.missing_checker +
                        ": it says `validation: custom`, but the package has no output validator; add it, or "
                        "give --checker");
    if (problem.checker || problem.interactor) return;
    for (const Test& test : problem.tests) {
        if (is_file(test.answer) && fs::file_size(test.answer) > problem.limits.output)
            throw UserError(
                fmt::format("{} is larger than the output limit of {}; raise that in the package, "
                            "or give --output-limit",
                            display_path(test.answer), format_bytes(problem.limits.output)));
    }
}

void set_aside_unrunnable(Problem& problem, Package& package, const Compiler& compiler) {
    for (Solver& solver : problem.solvers)
        choose_python(solver.source.language == "pypy", package, compiler, solver);
    std::erase_if(problem.validators, [&](const JuryProgram& validator) {
        // One that the user has named is not for us to drop.
        const fs::path& path = validator.source.path;
        if (!is_within(path, problem.folder) && !is_within(path, cache_folder())) return false;
        const std::optional<std::string> reason = why_not_runnable(validator.source, compiler);
        if (reason) problem.notices.add(fmt::format("{} is not run: {}", validator.source.name, *reason));
        problem.has_unrun_validator |= reason.has_value();
        return reason.has_value();
    });
    if (problem.validators.empty() && !problem.spec)
        problem.notices.add("no validator checks this package's inputs");
    std::erase_if(problem.solvers, [&](const Solver& solver) {
        const std::optional<std::string> reason = why_not_runnable(solver.source, compiler);
        if (reason) package.skipped.push_back({solver.source.name, *reason});
        return reason.has_value();
    });
    std::erase_if(problem.generators, [&](const Generator& generator) {
        return generator.is_borrowed && why_not_runnable(generator.source, compiler);
    });
    for (const std::optional<JuryProgram>* program : {&problem.checker, &problem.interactor}) {
        if (const auto reason = *program ? why_not_runnable((*program)->source, compiler) : std::nullopt)
            throw UserError(fmt::format("{}: {}", (*program)->source.name, *reason));
    }
}

void make_input(const PackageTest& entry, const Worker& worker) {
    const Executable& generator =
        *std::ranges::find(worker.programs.generators(), entry.generator->path,
                           [](const Executable& other) { return other.source.path; });
    Job job{"", entry.arguments};
    if (!entry.generated_file.empty()) job.wanted_files = {entry.generated_file};
    const RunResult run =
        worker.programs.executor().run(worker.index, generator, {&job, 1}, {making_limits}).front();
    const std::string what = fmt::format("{}, given '{}' for the test {}", generator.source.name,
                                         joined(entry.arguments, " "), entry.test.name);
    if (!run.succeeded())
        throw JuryError(
            fmt::format("{}: {}\n{}", what, describe_ending(run), shortened(run.errors, longest_message)));
    if (run.files.size() < job.wanted_files.size())
        throw JuryError(fmt::format("{}: it wrote no file named {}", what, entry.generated_file));
    write_file(entry.test.input, run.files.empty() ? run.output : run.files.begin()->second);
}

void make_answer(const Test& test, const Worker& worker) {
    const Program& main = worker.programs[0];
    const Case given{.text = read_text(test.input), .settings = test.settings};
    const Run run = worker.run_one(main.executable(), {given}, making_limits);
    if (run.verdict != Verdict::ac || run.result.thread_died)
        throw JuryError(fmt::format("{} gives no answer for the test {}: {}\n{}", main.name(), test.name,
                                    run.message, shortened(run.result.errors, longest_message)));
    write_file(test.answer, run.result.output);
}

void make_tests(const Problem& problem, bool with_answers, Executor& executor) {
    Problem makers{.files = problem.files, .least_jury_limits = problem.least_jury_limits};
    std::vector<const PackageTest*> wanted;
    bool needs_main = false;
    for (const PackageTest& entry : problem.package->tests) {
        const bool lacks_input = !is_file(entry.test.input);
        const bool lacks_answer = with_answers && !is_file(entry.test.answer);
        if (lacks_input || lacks_answer) wanted.push_back(&entry);
        needs_main |= lacks_answer;
        const auto is_same = [&](const Generator& other) {
            return other.source.path == entry.generator->path;
        };
        if (lacks_input && std::ranges::none_of(makers.generators, is_same))
            makers.generators.push_back({*entry.generator});
    }
    if (wanted.empty()) return;
    if (needs_main) {
        const auto main = std::ranges::find_if(problem.solvers, &Solver::reference);
        if (main == problem.solvers.end())
            throw UserError(
                "the answers cannot be made, since the main solution's language is not installed");
        makers.solvers = {*main};
        makers.interactor = problem.interactor;
        makers.limits = making_limits;
    }
    const Programs programs(makers, {}, executor);
    Workers(programs).for_each(wanted.size(), [&](std::size_t index, const Worker& worker) {
        const PackageTest& entry = *wanted[index];
        show_progress(fmt::format("making test {} of {}: {}", index + 1, wanted.size(), entry.test.name));
        if (!is_file(entry.test.input)) make_input(entry, worker);
        if (needs_main && !is_file(entry.test.answer)) make_answer(entry.test, worker);
    });
}

}  // namespace

void open_problem(Problem& problem, Executor& executor, Needs needs, Infer infer) {
    if (problem.package) {
        const auto package = std::make_shared<Package>(*problem.package);
        problem.package = package;
        for (const ScriptedBuild& build : package->scripted_builds) {
            if (is_folder(build.built)) continue;
            const TemporaryFolder draft(build.built.parent_path());
            run_build_script(build.name, build.folder, draft.path());
            publish(draft.path(), build.built);
        }
        set_aside_unrunnable(problem, *package, executor.compiler());
        derive_limit_without_cpython(problem, *package);
        weigh_precompiling(problem);
        if (needs >= Needs::answers) require_means_to_pass(problem);
        make_tests(problem, needs >= Needs::answers, executor);
        if (needs >= Needs::time_limit) settle_time_limit(problem, executor);
    }
    infer_missing_spec(problem, infer);
}

Solver as_submitted(Solver program, const Problem& problem, const Compiler& compiler) {
    if (!problem.package) return program;
    program.source = problem.package->as_submitted(std::move(program.source));
    choose_python(false, *problem.package, compiler, program);
    return program;
}

std::vector<Solver> accepted_submissions(Problem& problem) {
    for (const Skipped& skipped : problem.package->skipped)
        problem.notices.add(fmt::format("{} is skipped: {}", skipped.program, skipped.reason));
    std::vector<Solver> accepted = problem.solvers;
    std::erase_if(accepted, [](const Solver& solver) { return !solver.expect.sound(); });
    return accepted;
}

}  // namespace gauntlet
