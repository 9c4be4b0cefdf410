#include "judge/packages/prepare.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "judge/referee.h"
#include "runner/build/recipe.h"

namespace gauntlet {
namespace {

const Limits making_limits{Seconds(60), 4096 * mebibyte, 1024 * mebibyte};
constexpr std::size_t longest_complaint = 2000;

std::optional<std::string> why_not_runnable(const Source& source, Workshop& workshop) {
    const Compiler& compiler = workshop.compiler();
    if (!source.language.empty() && compiler.languages().find(source.language) == nullptr)
        return fmt::format("the language {} is not set up", source.language);
    if (const Language* language = compiler.language_of(source)) {
        if (find_toolchain(*language, workshop.sandbox(0))) return std::nullopt;
        return how_to_install(*language);
    }
    const std::string text = read_text(source.path);
    if (text.starts_with("\177ELF")) return std::nullopt;
    if (!text.starts_with("#!"))
        return fmt::format("no language is set up for {}", source.path.has_extension()
                                                               ? source.path.extension().string() + " files"
                                                               : source.path.filename().string());
    const std::vector<std::string> words = split_words(text.substr(2, text.find('\n') - 2));
    if (words.empty()) return "its first line names no interpreter";
    const std::string& tool =
        words.size() > 1 && fs::path(words[0]).filename() == "env" ? words[1] : words[0];
    return tool.starts_with('-') || find_on_path(tool) ? std::nullopt
                                                       : std::optional(tool + " is not installed");
}

// PyPy is a wish, and CPython runs the same source.
void fall_back_on_python(Source& source, Workshop& workshop) {
    if (source.language == "pypy" && why_not_runnable(source, workshop)) source.language = "python";
}

void set_aside_unrunnable(Problem& problem, Package& package, Workshop& workshop) {
    std::erase_if(problem.validators, [&](const JuryProgram& validator) {
        // One that the user has named is not for us to drop.
        const fs::path& path = validator.source.path;
        if (!is_within(path, problem.folder) && !is_within(path, cache_folder())) return false;
        const std::optional<std::string> reason = why_not_runnable(validator.source, workshop);
        if (reason) problem.notes.push_back(fmt::format("{} is not run: {}", validator.source.name, *reason));
        problem.has_unrun_validator |= reason.has_value();
        return reason.has_value();
    });
    if (problem.validators.empty() && !problem.spec)
        problem.notes.emplace_back("no validator checks this package's inputs");
    std::erase_if(problem.solvers, [&](const Solver& solver) {
        const std::optional<std::string> reason = why_not_runnable(solver.source, workshop);
        if (reason) package.skipped.push_back({solver.source.name, *reason});
        return reason.has_value();
    });
    std::erase_if(problem.generators, [&](const Generator& generator) {
        return generator.is_borrowed && why_not_runnable(generator.source, workshop);
    });
    for (const std::optional<JuryProgram>* program : {&problem.checker, &problem.interactor}) {
        if (const auto reason = *program ? why_not_runnable((*program)->source, workshop) : std::nullopt)
            throw UserError(fmt::format("{}: {}", (*program)->source.name, *reason));
    }
}

void run_build_script(const ScriptedBuild& build, Sandbox& sandbox) {
    if (is_folder(build.built)) return;
    show_progress("building " + build.name);
    sandbox.clear();
    fs::copy(build.folder, sandbox.folder(), fs::copy_options::recursive);
    // Archives and copies often lose the right to be run.
    for (const char* name : {"build", "run"}) {
        const fs::path script = sandbox.folder() / name;
        if (!is_file(script)) continue;
        if (const std::string text = read_text(script); text.starts_with("#!")) write_file(script, text);
        fs::permissions(script, fs::perms::owner_all);
    }
    if (is_file(sandbox.folder() / "build")) {
        const RunResult run =
            run_compiler({.words = {"/bin/sh", "-c", "./build"}, .trust = Trust::compiler}, sandbox);
        if (!run.succeeded() || !is_file(sandbox.folder() / "run"))
            throw JuryError(
                fmt::format("{}/build {}\n{}", build.name,
                            run.succeeded() ? "made no file named run" : "failed: " + describe_ending(run),
                            shortened(run.output + run.errors, longest_complaint)));
    }
    const TemporaryFolder draft(build.built.parent_path());
    fs::copy(sandbox.folder(), draft.path(), fs::copy_options::recursive | fs::copy_options::skip_symlinks);
    publish(draft.path(), build.built);
    sandbox.clear();
}

void require_success(const RunResult& run, const std::string& what) {
    if (!run.succeeded())
        throw JuryError(
            fmt::format("{}: {}\n{}", what, describe_ending(run), shortened(run.errors, longest_complaint)));
}

void make_input(const PackageTest& entry, Referee& referee, Sandbox& sandbox) {
    const std::vector<Executable>& generators = referee.jury().generators();
    const Executable& program = *std::ranges::find_if(
        generators, [&](const Executable& other) { return other.source.path == entry.generator->path; });
    RunResult run = referee.launchers().run_fresh(program, {"", entry.arguments}, making_limits);
    const std::string what = fmt::format("{}, given '{}' for the test {}", program.source.name,
                                         joined(entry.arguments, " "), entry.test.name);
    require_success(run, what);
    const std::optional<std::string> text = entry.generated_file.empty()
                                                ? std::move(run.output)
                                                : sandbox.get(entry.generated_file, making_limits.output);
    if (!text) throw JuryError(fmt::format("{}: it wrote no file named {}", what, entry.generated_file));
    write_file(entry.test.input, *text);
}

void make_answer(const Test& test, Referee& referee) {
    const Entrant& main = referee.jury().entrants().front();
    const Case given{.text = read_text(test.input), .settings = test.settings};
    const Judgement judgement = referee.execute(*main.build.executable, given, nullptr, making_limits);
    if (judgement.verdict != Verdict::ac)
        throw JuryError(fmt::format("{} gives no answer for the test {}: {}\n{}", main.name(), test.name,
                                    judgement.message, shortened(judgement.run.errors, longest_complaint)));
    write_file(test.answer, judgement.run.output);
}

void make_tests(const Problem& problem, bool with_answers, Workshop& workshop) {
    Problem makers{.files = problem.files};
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
    Jury jury(makers, {}, workshop, {.launch = LaunchMode::plain});
    parallel_for(wanted.size(), workshop.workers(), [&](std::size_t index, std::size_t worker) {
        const PackageTest& entry = *wanted[index];
        show_progress(fmt::format("making test {} of {}: {}", index + 1, wanted.size(), entry.test.name));
        if (!is_file(entry.test.input)) make_input(entry, jury.referee(worker), workshop.sandbox(worker));
        if (needs_main && !is_file(entry.test.answer)) make_answer(entry.test, jury.referee(worker));
    });
}

void prepare(Problem& problem, bool with_answers, Workshop& workshop) {
    if (!problem.package) return;
    const auto package = std::make_shared<Package>(*problem.package);
    problem.package = package;
    for (const ScriptedBuild& build : package->scripted_builds) run_build_script(build, workshop.sandbox(0));
    for (Solver& solver : problem.solvers) fall_back_on_python(solver.source, workshop);
    set_aside_unrunnable(problem, *package, workshop);
    make_tests(problem, with_answers, workshop);
}

}  // namespace

void prepare_package(Problem& problem, Workshop& workshop) {
    prepare(problem, true, workshop);
}

void prepare_inputs(Problem& problem, Workshop& workshop) {
    prepare(problem, false, workshop);
}

std::vector<Solver> accepted_submissions(const Problem& problem, std::vector<std::string>& notes) {
    for (const Skipped& skipped : problem.package->skipped)
        notes.push_back(fmt::format("{} is skipped: {}", skipped.program, skipped.reason));
    std::vector<Solver> accepted = problem.solvers;
    std::erase_if(accepted, [](const Solver& solver) { return !solver.expect.sound(); });
    return accepted;
}

}  // namespace gauntlet
