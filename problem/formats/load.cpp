#include "problem/formats/load.h"

#include <fmt/core.h>

#include <memory>

#include "base/error.h"
#include "base/hash.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "problem/formats/archive.h"
#include "problem/formats/problem_folder.h"
#include "runner/build/toolchain.h"

namespace gauntlet {
namespace {

using Loader = void (*)(Problem&, Package&);

Loader loader_for(const fs::path& folder) {
    if (is_file(folder / "problem.xml")) return load_polygon;
    if (is_file(folder / "info.toml") && (is_folder(folder / "gen") || is_folder(folder / "sol")))
        return load_library_checker;
    // Every key of a legacy problem.yaml is optional, and some packages leave out the file.
    if (is_file(folder / "problem.yaml") || is_folder(folder / "data/secret")) return load_kattis;
    return nullptr;
}

// `given` is the folder or the archive as the user has it.
void take_spec(const fs::path& given, Problem& problem) {
    const fs::path beside = given.parent_path();
    for (const fs::path& file :
         {problem.folder / "input.spec", beside / (problem.name + ".spec"), beside / "input.spec"}) {
        if (problem.spec || !is_file(file)) continue;
        problem.set_spec(InputSpec::parse(read_text(file), display_path(file)), file.parent_path());
        if (file.parent_path() == beside)
            problem.notices.add(fmt::format("the input spec is {}, beside the package", display_path(file)));
    }
}

// Inputs that gauntlet makes are held to the last test's rules, since subtasks grow more general.
void hold_new_inputs_to(const std::shared_ptr<const TestSettings>& settings, Problem& problem) {
    if (!settings) return;
    for (JuryProgram& validator : problem.validators) validator.settings = settings;
    if (problem.checker) problem.checker->settings = settings;
    if (problem.interactor) problem.interactor->settings = settings;
    problem.comparison = settings->comparison.value_or(Comparison());
}

Problem load_at(const fs::path& folder, const fs::path& given, Package package) {
    Problem problem{.name = is_folder(given) ? given.filename() : given.stem(), .folder = folder};
    take_spec(given, problem);
    problem.least_jury_limits = {Seconds(60), 2048 * mebibyte, problem.least_jury_limits.output};
    loader_for(folder)(problem, package);
    if (package.tests.empty())
        throw UserError(fmt::format("{}: this package has no tests", display_path(given)));
    for (const PackageTest& test : package.tests) problem.tests.push_back(test.test);
    hold_new_inputs_to(package.tests.back().test.settings, problem);
    problem.time_limit_is_default = false;
    problem.time_limit_is_open = !package.timing.is_stated;
    problem.package = std::make_shared<const Package>(std::move(package));
    return problem;
}

fs::path unpacked(const fs::path& file, PackageCache& cache) {
    std::uint64_t most_bytes = 2048 * mebibyte;
    try {
        if (const std::string typed = environment_variable("GAUNTLET_UNPACK_LIMIT"); !typed.empty())
            most_bytes = parse_bytes(typed);
    } catch (const UserError& error) {
        throw UserError(fmt::format("GAUNTLET_UNPACK_LIMIT: {}", error.what()));
    }
    fs::path target = cache.folder(hash_hex({"archive", file.string(), file_stamp(file)})) / file.filename();
    if (is_folder(target)) return target;
    show_progress("unpacking " + display_path(file));
    const TemporaryFolder draft(target.parent_path());
    unpack_zip(file, draft.path(), most_bytes);
    publish(draft.path(), target);
    return target;
}

void find_problems(const fs::path& folder, int depth, std::vector<fs::path>& found) {
    if (is_problem_folder(folder)) {
        found.push_back(folder);
        return;
    }
    for (const fs::path& path : list_folder(folder)) {
        if (depth > 0 && is_folder(path) && path.filename() != "__MACOSX")
            find_problems(path, depth - 1, found);
    }
}

fs::path only_problem_in(const fs::path& folder, const fs::path& file) {
    constexpr int deepest = 3;
    std::vector<fs::path> found;
    find_problems(folder, deepest, found);
    if (found.size() == 1) return found.front();
    throw UserError(fmt::format(
        "{} holds {}", display_path(file),
        found.empty() ? "no problem: no problem.yaml, problem.xml, info.toml, problem.toml or test/X.in"
                      : counted(found.size(), "problem") + "; unpack it, and name one"));
}

}  // namespace

bool is_package(const fs::path& folder) {
    return !is_file(folder / "problem.toml") && loader_for(folder) != nullptr;
}

Problem load_package(const fs::path& folder) {
    return load_at(folder, folder, {});
}

Problem load_archive(const fs::path& file) {
    Package package;
    const fs::path folder = only_problem_in(unpacked(file, package.cache), file);
    const auto cache = std::make_shared<const PackageCache>(package.cache);
    Problem problem =
        is_package(folder) ? load_at(folder, file, std::move(package)) : load_problem_folder(folder);
    problem.name = file.stem();
    if (!problem.package) take_spec(file, problem);
    problem.unpacked = cache;
    problem.identity = "archive " + fs::canonical(file).string();
    problem.options = {{"-p"}, {"", file}};
    return problem;
}

void add_submission(Source source, std::vector<Promise> promises, Problem& problem, Package& package) {
    problem.solvers.push_back({.source = std::move(source), .expect = expectation_of(promises)});
    package.promises[problem.solvers.back().source.name] = std::move(promises);
}

}  // namespace gauntlet
