#include "nightly/problems.h"

#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "cases/finding_store.h"
#include "problem/formats/archive.h"
#include "problem/formats/problem_folder.h"
#include "runner/build/compiler.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

// Links are not followed: a build folder's link to the problems would list each of them twice.
void add_problems_under(const fs::path& folder, std::vector<fs::path>& found) {
    if (access(folder.c_str(), R_OK | X_OK) != 0) return;
    if (is_problem_folder(folder)) {
        found.push_back(folder);
        return;
    }
    for (const fs::path& entry : list_folder(folder)) {
        if (entry.filename().string().starts_with('.')) continue;
        if (is_folder(entry) && !fs::is_symlink(entry)) add_problems_under(entry, found);
        if (entry.extension() == ".zip" && is_zip(entry)) found.push_back(entry);
    }
}

PlannedProblem planned_at(const fs::path& folder) {
    const bool is_below = is_within(folder, fs::current_path()) && folder != fs::current_path();
    return {printable(is_below ? display_path(folder) : folder.filename().string()), folder};
}

void add_named(const std::string& name, std::vector<PlannedProblem>& problems) {
    if (!is_folder(name) && !is_file(name)) {
        const std::vector<std::string> known = built_in_problems();
        if (std::ranges::count(known, name) == 0)
            load_problem(name);  // which says what is wrong with the name
        problems.push_back({name});
        return;
    }
    const fs::path path = absolute_path(name);
    std::vector<fs::path> found;
    if (is_folder(path)) add_problems_under(path, found);
    if (found.empty()) found.push_back(path.filename() == "problem.toml" ? path.parent_path() : path);
    std::ranges::transform(found, std::back_inserter(problems), planned_at);
}

}  // namespace

std::vector<PlannedProblem> problems_named(const std::vector<std::string>& names) {
    std::vector<PlannedProblem> listed;
    for (const std::string& name : names) add_named(name, listed);
    if (names.empty()) {
        std::vector<fs::path> found;
        add_problems_under(fs::current_path(), found);
        std::ranges::transform(found, std::back_inserter(listed), planned_at);
    }
    if (listed.empty()) {
        for (const std::string& name : built_in_problems()) listed.push_back({name});
    }
    std::vector<PlannedProblem> problems;
    for (PlannedProblem& problem : listed) {
        if (std::ranges::any_of(problems, [&](const PlannedProblem& other) {
                return other.name == problem.name && other.folder == problem.folder;
            }))
            continue;
        if (std::ranges::count(problems, problem.name, &PlannedProblem::name) > 0)
            problem.name = problem.folder.empty() ? problem.name : printable(problem.folder.string());
        problems.push_back(std::move(problem));
    }
    return problems;
}

Problem load_planned(const PlannedProblem& planned) {
    Problem problem =
        planned.folder.empty() ? load_built_in_problem(planned.name) : load_problem(planned.folder);
    if (problem.options.empty()) problem.options = {{"-p"}, {"", planned.folder}};
    if (problem.solvers.empty()) throw UserError("the problem lists no solver, so there is nothing to run");
    return problem;
}

static std::vector<fs::path> other_files_of(const Source& source, const Language* language) {
    std::vector<fs::path> files;
    if (language != nullptr) files = imported_neighbours(source.path, language->imports);
    for (const auto& [name, file] : source.companions) files.push_back(file);
    return files;
}

static void take_fingerprint(PlannedProblem& planned, const Compiler& compiler) {
    try {
        const Problem problem = load_planned(planned);
        std::vector<std::string> parts = {problem.spec ? std::string(problem.spec->text()) : "",
                                          duration_argument(problem.limits.time),
                                          bytes_argument(problem.limits.memory)};
        const auto add = [&](const Source& source) {
            if (!is_file(source.path)) return;
            const bool has_includes = source.path.extension().string().starts_with(".c");
            parts.push_back(hash_hex({has_includes ? single_file(source.path) : read_text(source.path)}));
        };
        for (const Solver& solver : problem.solvers) add(solver.source);
        for (const Generator& generator : problem.generators) add(generator.source);
        if (problem.checker) add(problem.checker->source);
        if (problem.interactor) add(problem.interactor->source);
        planned.fingerprint = hash_hex({parts.begin(), parts.end()}).substr(0, 16);

        parts.clear();
        for (const JuryProgram& validator : problem.validators) add(validator.source);
        for (const char* name : {"problem.toml", "problem.yaml", "problem.xml", "info.toml"})
            add({.path = problem.folder / name});
        // What a package generates follows from its generators.
        for (const Test& test : problem.tests) {
            for (const fs::path& file : {test.input, test.answer}) {
                if (is_within(file, problem.folder)) add({.path = file});
            }
        }
        const auto add_parts_of = [&](const Source& source) {
            const Language* language = compiler.languages().for_file(source.path, "");
            for (const fs::path& file : other_files_of(source, language)) add({.path = file});
            if (language != nullptr && language->family == Family::c)
                parts.push_back(hash_hex({single_file(source.path, compiler.include_folders(source))}));
        };
        for (const Solver& solver : problem.solvers) add_parts_of(solver.source);
        for (const Generator& generator : problem.generators) add_parts_of(generator.source);
        if (problem.checker) add_parts_of(problem.checker->source);
        if (problem.interactor) add_parts_of(problem.interactor->source);
        planned.data_fingerprint = hash_hex({parts.begin(), parts.end()}).substr(0, 16);
    } catch (const std::runtime_error&) {
        planned.fingerprint = planned.data_fingerprint = "";  // its first step reports why
    }
}

void take_fingerprints(NightPlan& plan) {
    constexpr std::string_view flags = "--flags=";
    Languages languages;
    for (const std::string& option : plan.build_options) {
        if (option.starts_with(flags)) languages.add_flags(option.substr(flags.size()));
    }
    const Compiler compiler(languages);
    for (PlannedProblem& problem : plan.problems) take_fingerprint(problem, compiler);
}

std::vector<std::string> changed_problems(const NightPlan& plan) {
    NightPlan now = plan;
    take_fingerprints(now);
    std::vector<std::string> names;
    for (std::size_t at = 0; at < plan.problems.size(); ++at) {
        if (!plan.problems[at].is_same_version(now.problems[at])) names.push_back(plan.problems[at].name);
    }
    return names;
}

void assign_keys(std::vector<PlannedProblem>& problems, const fs::path& out) {
    for (PlannedProblem& planned : problems) {
        try {
            planned.key = FindingStore(out, load_planned(planned)).folder().filename();
        } catch (const std::runtime_error&) {
            planned.key = FindingStore(out, {.folder = planned.folder}).folder().filename();
        }
    }
}

}  // namespace gauntlet
