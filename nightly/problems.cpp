#include "nightly/problems.h"

#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "cases/finding_store.h"
#include "problem/formats/archive.h"
#include "problem/formats/problem_folder.h"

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
    if (problem.solvers.empty())
        throw UserError(
            "the problem lists no solver; add a [[solver]] with file = 'sol.cpp' to its problem.toml");
    return problem;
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
