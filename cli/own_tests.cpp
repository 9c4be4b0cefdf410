#include "cli/own_tests.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "cli/setup.h"
#include "problem/formats/load.h"
#include "problem/formats/problem_folder.h"
#include "problem/test_files.h"

namespace gauntlet {
namespace {

// Once there is a problem, what lies beside a program from elsewhere may be anybody's tests.
std::vector<fs::path> programs_in_editor(const Arguments& arguments) {
    const fs::path folder = problem_folder_from(arguments);
    std::vector<fs::path> programs = program_files(arguments);
    if (arguments.has("problem") || is_problem_folder(folder))
        std::erase_if(programs, [&](const fs::path& program) { return program.parent_path() != folder; });
    return programs;
}

std::optional<Limits> limits_in_editor(const Arguments& arguments) {
    for (const fs::path& program : programs_in_editor(arguments)) {
        try {
            Notices of_tests;
            if (const std::optional<CphFile> file = CphFile::of(program, of_tests); file && file->limits)
                return file->limits;
        } catch (const UserError&) {
            continue;  // That is told where its tests are needed.
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<fs::path> program_files(const Arguments& arguments) {
    std::vector<fs::path> files;
    for (const std::string& typed : arguments.operands()) {
        const std::string path = is_file(typed) ? typed : typed.substr(0, typed.rfind('@'));
        if (is_file(path)) files.push_back(absolute_path(path));
    }
    return files;
}

EditorTests editor_tests_from(const Arguments& arguments, Notices& notices) {
    return editor_tests_of(programs_in_editor(arguments), copies_folder_from(arguments), notices);
}

void add_editor_tests(const Arguments& arguments, Problem& problem) {
    const std::vector<fs::path> programs = program_files(arguments);
    drop_tests_of_others(programs, problem.tests);
    Notices notices = notices_on_tests_of_others(programs, problem.tests, "is not used, since it is");
    std::erase_if(problem.tests, [&](const Test& test) { return !other_owner(programs, test).empty(); });
    const EditorTests own = editor_tests_from(arguments, notices);
    const bool lacks_interactor =
        own.cph && own.cph->is_interactive && !problem.interactor && !arguments.has("interactor");
    const bool lacks_checker =
        own.cph && own.cph->has_checker && !problem.checker && !arguments.has("checker");

    if (lacks_interactor || lacks_checker) {
        notices.add(
            fmt::format("the tests in {} are not used, since they need {}", display_path(own.cph->path),
                        lacks_interactor ? "an --interactor" : "a --checker"),
            Notice::Kind::not_done);
    } else {
        problem.tests.insert(problem.tests.end(), own.tests.begin(), own.tests.end());
    }
    // With --case they are not judged.
    if (!arguments.has("case")) problem.notices.add(notices);
}

void take_editor_limits(const Arguments& arguments, Problem& problem) {
    const std::optional<Limits> stated = limits_in_editor(arguments);
    if (!stated) return;
    if (!arguments.has("time-limit") && problem.time_limit_is_default)
        problem.settle_time_limit(stated->time);
    if (arguments.has("memory-limit") || is_file(problem.folder / "problem.toml")) return;
    problem.limits.memory = stated->memory;
    problem.options.insert(problem.options.end(), {{"--memory-limit"}, {bytes_argument(stated->memory)}});
}

}  // namespace gauntlet
